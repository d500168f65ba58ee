import type { VNode } from 'preact';
import { GOLD, WHITE } from '../../ui/picture';

/** 76 by 100. Face down without a number. */
export function NumberTile({ number, color }: { number: number | undefined; color: string }): VNode {
  return (
    <>
      <rect x="2" y="2" width="72" height="96" rx="10" fill={color} />
      <path d="M38 9l5 6-5 6-5-6zM38 79l5 6-5 6-5-6z" fill={GOLD} stroke="none" />
      <circle cx="38" cy="50" r="25" fill={WHITE} />
      <text x="38" y="60" font-size="28">
        {number ?? '?'}
      </text>
    </>
  );
}
