import {
  CARDS,
  COLORS,
  type UnoExpressCard as Card,
  type UnoExpressColor as Color,
  type UnoExpressPlayMove as PlayMove,
} from './types';

const COLOR_BY_INITIAL: Record<string, Color> = { R: 'red', Y: 'yellow', G: 'green', B: 'blue' };
const ACTION_NAMES: Record<string, string> = { S: 'Skip', O: 'Draw One', W: 'Wild', T: 'Wild Draw Two' };

/** All 52 cards before shuffling. */
export const DECK: readonly Card[] = CARDS.flatMap((card) => (isWild(card) ? [card, card] : [card]));

/** `null` for a wild. */
export function colorOf(card: Card): Color | null {
  return COLOR_BY_INITIAL[card.charAt(0)] ?? null;
}

/** The card's number or symbol. */
export function faceOf(card: Card): string {
  return card.charAt(1);
}

export function isWild(card: Card): boolean {
  return card.startsWith('A');
}

export function isNumber(card: Card): boolean {
  return faceOf(card) <= '9';
}

/** Whether the next seat loses its turn to this card. */
export function skips(card: Card): boolean {
  return !isNumber(card) && card !== 'AW';
}

/** How many cards the next seat must draw for this card. */
export function penaltyOf(card: Card): number {
  if (card === 'AT') return 2;
  return faceOf(card) === 'O' ? 1 : 0;
}

/** Whether `card` may go on `top` while `color` is in play. */
export function matches(card: Card, top: Card, color: Color): boolean {
  return isWild(card) || colorOf(card) === color || faceOf(card) === faceOf(top);
}

/** Each kind of card in the hand that matches, in hand order. */
export function matching(hand: readonly Card[], top: Card, color: Color): Card[] {
  return hand.filter((card, place) => matches(card, top, color) && hand.indexOf(card) === place);
}

/** The ways to play these cards: a wild has one for each colour. */
export function playsOf(cards: readonly Card[]): PlayMove[] {
  return cards.flatMap((card): PlayMove[] =>
    isWild(card) ? COLORS.map((color) => ({ type: 'play', card, color })) : [{ type: 'play', card }],
  );
}

/** The colour in play after a legal move. */
export function colorAfter({ card, color }: PlayMove): Color {
  const next = colorOf(card) ?? color;
  if (!next) throw new Error(`${card} was played without a colour.`);
  return next;
}

/** `3`, `Skip`, `Wild Draw Two`. */
export function faceName(card: Card): string {
  return ACTION_NAMES[faceOf(card)] ?? faceOf(card);
}

/** `R3 (red 3)`, `AW (Wild)`. */
export function cardName(card: Card): string {
  return isWild(card) ? `${card} (${faceName(card)})` : `${card} (${colorOf(card)} ${faceName(card)})`;
}
