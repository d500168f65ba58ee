import type { ComponentChildren, VNode } from 'preact';

export const OUTLINE = '#26212e';
export const WHITE = '#fffdf8';
export const RED = '#c9372c';
export const GOLD = '#f6bd3b';
export const GREEN = '#1c7a52';
export const BLUE = '#2560b8';

/** The frame of every drawing: flat colours in an ink outline. Without a `label` it is decoration. */
export function Picture(props: {
  box: string;
  class?: string;
  label?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <svg
      class={`picture ${props.class ?? ''}`}
      viewBox={props.box}
      role={props.label ? 'img' : undefined}
      aria-label={props.label}
      aria-hidden={!props.label}
    >
      {props.children}
    </svg>
  );
}
