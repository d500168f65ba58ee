import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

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
