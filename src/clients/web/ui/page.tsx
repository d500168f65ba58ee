import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { turns } from '../api/turns';

/**
 * The tab's title also says that a match awaits the player. With `alone`, it speaks for its own page only, so that
 * among the tabs of several matches the right one stands out.
 */
export function useTitle(title: string, alone = false): void {
  const waiting = turns.value;
  const moves = waiting.filter(({ invited }) => !invited).length;
  const call = moves > 0 ? `Your turn (${moves})` : waiting.length > 0 && `Invited (${waiting.length})`;
  const text = [!alone && call, title, 'Parlor'].filter(Boolean).join(' · ');
  // A plain effect waits for a frame or a timer, and a tab in the background has neither.
  useLayoutEffect(() => {
    document.title = text;
  }, [text]);
}

/** The top of a page. `children` are its buttons. */
export function Heading(
  props: ({ title: string; tab?: string } | { title: VNode; tab: string }) & {
    alone?: boolean;
    note?: string;
    children?: ComponentChildren;
  },
): VNode {
  useTitle(props.tab ?? String(props.title), props.alone);
  return (
    <div class="heading">
      <div>
        <h1>{props.title}</h1>
        {props.note && <p class="muted">{props.note}</p>}
      </div>
      {props.children && <div class="actions">{props.children}</div>}
    </div>
  );
}

export function Panel(props: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="panel stack" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** `reveal` scrolls to it, for where it may appear beyond the edge of a phone's screen. */
export function Warning({
  text,
  reveal,
}: {
  text: string | null | undefined;
  reveal?: boolean;
}): VNode | null {
  const box = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (reveal) box.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  if (!text) return null;
  return (
    <p ref={box} class="warning" role="alert">
      {text}
    </p>
  );
}

const DONE_MS = 6000;

/** Says for a few seconds what has just been done. Each new `report` is shown, even if its text is the same. */
export function Done({ report }: { report?: { text: string } }): VNode {
  const [expired, setExpired] = useState<typeof report>();
  useEffect(() => {
    const timer = setTimeout(() => setExpired(report), DONE_MS);
    return () => clearTimeout(timer);
  }, [report]);
  return <div role="status">{report && report !== expired && <p class="toast done">{report.text}</p>}</div>;
}

export function NoticePage({ title, text }: { title: string; text: string }): VNode {
  return (
    <Heading title={title} note={text}>
      <a class="button primary" href="#/">
        Back to the games
      </a>
    </Heading>
  );
}

/** Figures under their names, in a row. */
export function Figures({ items }: { items: [name: string, value: string | number][] }): VNode {
  return (
    <dl class="figures">
      {items.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A box that the keyboard can scroll. It goes to its end whenever `length` changes. */
export function Scroller(props: { label: string; length: number; children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollTo(0, box.current.scrollHeight);
  }, [props.length]);
  return (
    <div ref={box} class="scroller" role="group" aria-label={props.label} tabIndex={0}>
      {props.children}
    </div>
  );
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** Goes beside an address that is meant for others, in case they cannot reach it. */
export function LocalOnly(): VNode | null {
  if (!LOOPBACK.includes(location.hostname)) return null;
  return (
    <p class="muted">
      This address works only on this computer. For friends on your network, start Parlor with{' '}
      <code>HOST=0.0.0.0</code> and share the computer's own address.
    </p>
  );
}
