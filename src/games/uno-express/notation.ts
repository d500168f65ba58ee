import type { FieldError } from '../../engine/shapes';
import { isWild } from './cards';
import { CARDS, COLORS, type UnoExpressMove } from './types';

export const notation =
  'Type a card to play it (R3, GS, BO), and a wild with a colour (AW B, AT red). N draws a card; E then passes.';

export function parse(typed: string): UnoExpressMove | null {
  if (typed === 'n') return { type: 'draw' };
  if (typed === 'e') return { type: 'pass' };

  const [code, named, ...extra] = typed.split(/\s+/);
  const card = CARDS.find((known) => known.toLowerCase() === code);
  if (!card || extra.length > 0) return null;
  if (named === undefined) return { type: 'play', card };
  const color = COLORS.find((known) => named === known || named === known[0]);
  return color && isWild(card) ? { type: 'play', card, color } : null;
}

export function format(move: UnoExpressMove): string {
  if (move.type !== 'play') return move.type === 'draw' ? 'N' : 'E';
  return move.color ? `${move.card} ${move.color}` : move.card;
}

export function checkMove(move: UnoExpressMove): FieldError | null {
  if (move.type !== 'play' || move.color === undefined || isWild(move.card)) return null;
  return { field: 'color', message: `must be left out for ${move.card}: only AW and AT name a colour` };
}
