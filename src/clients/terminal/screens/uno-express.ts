import type { Schemas } from '../../sdk/types';
import { counted } from '../../sdk/wording';
import { type Line, type Span, type Style, styled } from '../ansi';
import { labelOf, type Screen, type Started } from './screen';

type UnoMatch = Started<Schemas['UnoExpressMatch']>;

const SUITS: Record<string, Style> = { R: 'red', Y: 'yellow', G: 'green', B: 'blue' };

function cards(codes: readonly string[]): Span[] {
  return codes.flatMap((code) => [' ', styled(SUITS[code.charAt(0)] ?? 'magenta', code)]);
}

function holding(match: UnoMatch, seat: number): Line {
  const { withdrawn, handSizes, hands } = match.view;
  const label = labelOf(match, seat);
  if (withdrawn.includes(seat)) return `${label} has left.`;
  const shown = hands?.[seat];
  if (shown?.length) return [`${label} is left with`, ...cards(shown)];
  return `${label} has ${counted(handSizes[seat] ?? 0, 'card')}.`;
}

export const unoExpress: Screen<Schemas['UnoExpressMatch']> = {
  askOptions: async () => ({}),
  draw(match) {
    const { top, color, drawPile, hand } = match.view;
    const others = match.seats.filter(({ seat }) => seat !== match.you);
    return [
      ['Top card:', ...cards([top]), '   Colour: ', styled(color, color), `   Draw pile: ${drawPile}`],
      ...others.map(({ seat }) => holding(match, seat)),
      ...(hand?.length ? [['Your hand:', ...cards(hand)]] : []),
    ];
  },
  notationOf(move) {
    if (move.type === 'play') return move.color ? `${move.card} ${move.color}` : move.card;
    return { draw: 'N', pass: 'E' }[move.type];
  },
  prompt({ legalMoves }) {
    const choices = legalMoves.map((move) => {
      if (move.type === 'play') return move.color ? `${move.card} with R/Y/G/B` : move.card;
      return { draw: 'N to draw', pass: 'E to pass' }[move.type];
    });
    return `Type ${[...new Set(choices)].join(' or ')}`;
  },
};
