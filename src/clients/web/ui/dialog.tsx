import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Open for as long as it is rendered. The browser traps the focus, and closes it on Escape. */
export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => {
      // Closing before removal gives the focus back to whatever opened it, unless the page has promised
      // Enter to a button.
      element?.close();
      document.querySelector<HTMLElement>('[aria-keyshortcuts="Enter"]')?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={props.onClose}>
      <div class="stack">
        <h2 id={id}>{props.title}</h2>
        {props.children}
      </div>
      <button type="button" class="close" aria-label="Close" onClick={props.onClose}>
        ×
      </button>
    </dialog>
  );
}

/** A button that asks before it acts. `children` are further questions. */
export function ConfirmButton(props: {
  label: string;
  question: string;
  consequence: string;
  onConfirm(): void;
  children?: ComponentChildren;
}): VNode {
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const confirm = (): void => {
    close();
    props.onConfirm();
  };
  return (
    <>
      <button type="button" class="button small" onClick={() => setAsking(true)}>
        {props.label}
      </button>
      {asking && (
        <Dialog title={props.question} onClose={close}>
          {props.children}
          <p>{props.consequence}</p>
          <div class="actions">
            <button type="button" class="button" onClick={close}>
              No, go back
            </button>
            <button type="button" class="button danger" onClick={confirm}>
              Yes, {props.label.toLowerCase()}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
