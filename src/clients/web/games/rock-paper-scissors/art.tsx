import type { VNode } from 'preact';
import type { Schemas } from '../../../sdk/types';
import { capitalized } from '../../../sdk/wording';
import { BLUE, OUTLINE, Picture, RED, WHITE } from '../../ui/picture';

export type Shape = Schemas['RockPaperScissorsShape'];

export const SHAPES: Shape[] = ['rock', 'paper', 'scissors'];

/** Each is 100 by 100. */
export const SHAPE_ART: Record<Shape, () => VNode> = {
  rock: () => (
    <>
      <path d="M8 62l11-30 28-15 30 10 16 31-11 24-46 4z" fill="#a8a4b3" />
      <path d="M19 32l28-15 30 10-17 18-24 4z" fill="#d3d0db" />
      <path d="M60 45l17-18 16 31-11 24-15-14z" fill="#847f92" />
      <path d="M36 49L24 68M44 72l7 2" fill="none" />
    </>
  ),
  paper: () => (
    <g transform="rotate(-5 50 50)">
      <path d="M20 9h42l20 20v62H20z" fill={WHITE} />
      <path d="M62 9v20h20z" fill="#e5dcc5" />
      <path d="M31 32h18M31 46h39M31 60h39M31 74h26" stroke={BLUE} />
    </g>
  ),
  scissors: () => (
    <>
      <path d="M25 6c-2 20 12 42 30 62l8-7z" fill="#d3d0db" />
      <path d="M75 6c2 20-12 42-30 62l-8-7z" fill="#edebf1" />
      {[31, 69].map((x) => (
        <path d={`M${x} 61a16 16 0 1 0 .1 0zm0 8a8 8 0 1 1-.1 0z`} fill={RED} fill-rule="evenodd" />
      ))}
      <circle cx="50" cy="51" r="1.5" fill={OUTLINE} />
    </>
  ),
};

export function ShapePicture({ shape, named }: { shape: Shape; named?: boolean }): VNode {
  return (
    <Picture box="0 0 100 100" class={named ? 'dealt' : ''} label={named ? capitalized(shape) : undefined}>
      {SHAPE_ART[shape]?.()}
    </Picture>
  );
}

export function HiddenThrow({ thrown }: { thrown: boolean }): VNode {
  return (
    <Picture box="0 0 100 100" label={thrown ? 'Has thrown' : 'Has not thrown yet'}>
      <circle cx="50" cy="50" r="38" fill={WHITE} stroke-dasharray={thrown ? undefined : '6 8'} />
      <text x="50" y="63" font-size="38">
        {thrown ? '✓' : '?'}
      </text>
    </Picture>
  );
}

export function Legend(): VNode {
  const victims: Record<Shape, Shape> = { rock: 'scissors', paper: 'rock', scissors: 'paper' };
  return (
    <ul class="legend" aria-label="Legend">
      {SHAPES.map((shape) => (
        <li>
          <ShapePicture shape={shape} />
          <span>
            <b>{capitalized(shape)}</b> beats {capitalized(victims[shape])}
          </span>
        </li>
      ))}
    </ul>
  );
}
