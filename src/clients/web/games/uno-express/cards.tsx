import type { VNode } from 'preact';
import type { Schemas } from '../../../sdk/types';
import { capitalized } from '../../../sdk/wording';
import { BLUE, GOLD, GREEN, OUTLINE, Picture, RED, WHITE } from '../../ui/picture';

export type Card = Schemas['UnoExpressCard'];
export type Color = Schemas['UnoExpressColor'];

export const COLORS: Color[] = ['red', 'yellow', 'green', 'blue'];

/** Each colour has a shape of its own around the origin, for those who can't tell the colours apart. */
const SUITS: Record<Color, { paint: string; shape: string }> = {
  red: { paint: RED, shape: 'M0-23a23 23 0 1 0 .1 0z' },
  yellow: { paint: GOLD, shape: 'M0-28L27 0 0 28-27 0z' },
  green: { paint: GREEN, shape: 'M-21-21h42v42h-42z' },
  blue: { paint: BLUE, shape: 'M0-26l23 13v26L0 26l-23-13v-26z' },
};

const ACTIONS: Record<string, { name: string; sign: string }> = {
  S: { name: 'Skip', sign: '»' },
  O: { name: 'Draw One', sign: '+1' },
  W: { name: 'Wild', sign: 'W' },
  T: { name: 'Wild Draw Two', sign: '+2' },
};

/** A wild has no colour. */
export function colorOf(card: Card): Color | undefined {
  return COLORS.find((color) => color.charAt(0) === card.charAt(0).toLowerCase());
}

export function faceName(card: Card): string {
  return ACTIONS[card.charAt(1)]?.name ?? card.charAt(1);
}

export function cardName(card: Card): string {
  return capitalized(`${colorOf(card) ?? ''} ${faceName(card)}`.trim());
}

/** 68 by 100. */
export function CardFace({ card }: { card: Card }): VNode {
  const color = colorOf(card);
  const sign = ACTIONS[card.charAt(1)]?.sign ?? card.charAt(1);
  const lettering = { fill: color === 'yellow' ? OUTLINE : WHITE };
  return (
    <>
      <rect x="1.5" y="1.5" width="65" height="97" rx="9" fill={color ? SUITS[color].paint : OUTLINE} />
      <g transform="translate(34 49)" stroke-width="2">
        {!color &&
          COLORS.map((each, place) => (
            <path
              d="M0 0v-28a28 28 0 0 1 28 28z"
              fill={SUITS[each].paint}
              transform={`rotate(${place * 90})`}
            />
          ))}
        {color ? <path d={SUITS[color].shape} fill={WHITE} /> : <circle r="17" fill={WHITE} />}
        <text y={color ? 9 : 7} font-size={color ? 26 : 19}>
          {sign}
        </text>
      </g>
      <text x="8" y="18" font-size="13" style={{ ...lettering, textAnchor: 'start' }}>
        {card.charAt(1) === 'S' ? 'Skip' : sign}
      </text>
      <text x="34" y="91" font-size="11" style={lettering}>
        {(color ?? 'wild').toUpperCase()}
      </text>
    </>
  );
}

export function CardPicture({ card, label }: { card: Card; label?: string }): VNode {
  return (
    <Picture box="0 0 68 100" class="card" label={label}>
      <CardFace card={card} />
    </Picture>
  );
}

export function CardBack(): VNode {
  return (
    <Picture box="0 0 68 100" class="card">
      <rect x="1.5" y="1.5" width="65" height="97" rx="9" fill="#17604f" />
      <rect x="9" y="9" width="50" height="82" rx="4" fill="none" stroke={GOLD} stroke-width="1.5" />
      <path d="M22 36l13 14-13 14M35 36l13 14-13 14" fill="none" stroke={GOLD} stroke-width="5" />
    </Picture>
  );
}

export function Suit({ color }: { color: Color }): VNode {
  return (
    <Picture box="-32 -32 64 64" class="suit">
      <path d={SUITS[color].shape} fill={SUITS[color].paint} />
    </Picture>
  );
}
