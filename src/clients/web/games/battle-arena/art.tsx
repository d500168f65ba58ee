import type { VNode } from 'preact';
import { GOLD, WHITE } from '../../ui/picture';

const EMBLEMS = [
  'M23 9L12 25h7l-2 11 11-17h-7z',
  'M20 10l3.3 7.5 8 .8-6 5.4 1.7 8-7-4.2-7 4.2 1.7-8-6-5.4 8-.8z',
  'M25 11a11 11 0 1 0 4 17 9 9 0 0 1-4-17z',
  'M10 29V15l6 6 4-9 4 9 6-6v14z',
  'M20 9l9 13-9 13-9-13z',
];
const CROSSED_OUT = 'M13 15l14 14m0-14L13 29';

/** 40 by 46. Any whole number picks an emblem; `null` is for the fallen. */
export function Shield({ color, emblem }: { color: string; emblem: number | null }): VNode {
  return (
    <g stroke-width="2">
      <path d="M20 2l17 5v15c0 11-8 18-17 22C11 40 3 33 3 22V7z" fill={color} />
      {emblem === null ? (
        <path d={CROSSED_OUT} stroke={WHITE} stroke-width="4" />
      ) : (
        <path d={EMBLEMS[emblem % EMBLEMS.length]} fill={GOLD} stroke="none" />
      )}
    </g>
  );
}

/** 100 by 100. */
export function Swords(): VNode {
  return (
    <>
      {[-36, 36].map((angle) => (
        <g transform={`rotate(${angle} 50 50)`}>
          <path d="M50-4l8 12v66H42V8z" fill={WHITE} />
          <path d="M50 12v56" stroke-width="1.5" />
          <path d="M46 80h8v20h-8z" fill="#8a5a3a" />
          <rect x="33" y="73" width="34" height="8" rx="4" fill={GOLD} />
          <circle cx="50" cy="102" r="5" fill={GOLD} />
        </g>
      ))}
    </>
  );
}
