import { at } from '../../engine/at';
import type { GameText, Scene } from '../../engine/game';
import { counted, padded, widthOf } from '../../engine/prose';
import type { FieldError } from '../../engine/shapes';
import { cardName, isWild, matching } from './cards';
import { CARDS, COLORS, type UnoExpressMove, type UnoExpressTypes, type UnoExpressView } from './types';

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

function position({ view, labels, viewer, over }: Scene<UnoExpressTypes>): string {
  const width = Math.max(...labels.map(widthOf));
  const lines = [
    `Top card: ${cardName(view.top)}. Colour: ${view.color}. Draw pile: ${counted(view.drawPile, 'card')}.`,
    ...labels.map((label, seat) => `  ${padded(label, width)}  ${holding(view, seat)}`),
  ];
  if (view.hand?.length && !over) {
    lines.push(`Your hand: ${view.hand.join(' ')}`);
    if (viewer === view.current) lines.push(prompt(view));
  }
  return lines.join('\n');
}

function holding({ withdrawn, handSizes, hands }: UnoExpressView, seat: number): string {
  if (withdrawn.includes(seat)) return 'has left';
  const size = counted(at(handSizes, seat), 'card');
  const shown = hands?.[seat]?.join(' ');
  return shown ? `${size}: ${shown}` : size;
}

function prompt({ hand, top, color, drew }: UnoExpressView): string {
  const playable = matching(hand ?? [], top, color);
  if (playable.length === 0) return `Nothing to play. Type ${drew ? 'E to pass' : 'N to draw a card'}.`;

  const sentences = [`Type a card to play it: ${playable.join(' ')}.`];
  const wild = playable.find(isWild);
  if (wild) sentences.push(`A wild takes a colour (R, Y, G or B), as in ${wild} B.`);
  if (drew) sentences.push('Or type E to pass.');
  return sentences.join(' ');
}

export const text: GameText<UnoExpressTypes> = { position };
