import { at } from '../../engine/at';
import type { Illegal } from '../../engine/game';
import { listed } from '../../engine/prose';
import { cardName, colorOf, faceName, faceOf, isWild, matches } from './cards';
import { playableCards, type State, topOf } from './state';
import type { UnoExpressCard as Card, UnoExpressMove } from './types';

/** The first rule that the move breaks, if it breaks any. */
export function refusalOf(state: State, seat: number, move: UnoExpressMove): Illegal | null {
  const refuse = (reason: string, mistake: string): Illegal => ({
    reason,
    detail: `${mistake} ${advice(state, seat)}`,
  });

  if (move.type === 'pass')
    return state.drew ? null : refuse('must-draw-first', 'You may pass only after drawing.');
  if (move.type === 'draw') {
    if (state.drew) return refuse('already-drew', 'You have already drawn in this turn.');
    if (playableCards(state, seat).length === 0) return null;
    return refuse('must-play', 'You may not draw while you hold a card that can be played.');
  }

  const { card, color } = move;
  const hand = at(state.hands, seat);
  if (!hand.includes(card)) return refuse('card-not-held', notHeld(card, hand));
  if (isWild(card) && !color) {
    const detail = `A wild must name a colour: red, yellow, green or blue. For example, type ${card} B for blue.`;
    return { reason: 'color-required', detail };
  }
  const top = topOf(state);
  if (matches(card, top, state.color)) return null;
  const wanted = isWild(top) ? `not ${state.color}` : `neither ${state.color} nor another ${faceName(top)}`;
  return refuse('card-does-not-match', `${cardName(card)} does not go on ${cardName(top)}: it is ${wanted}.`);
}

function notHeld(card: Card, hand: readonly Card[]): string {
  const lookalike = hand.find((held) => looksAlike(held, card));
  if (!lookalike) return `You do not hold ${cardName(card)}.`;
  const difference = faceOf(lookalike) === 'O' ? 'the letter O, not a zero' : 'a zero, not the letter O';
  return `You do not hold ${cardName(card)}, but you do hold ${cardName(lookalike)}, typed with ${difference}.`;
}

function looksAlike(one: Card, other: Card): boolean {
  return colorOf(one) === colorOf(other) && ['0O', 'O0'].includes(faceOf(one) + faceOf(other));
}

/** What the seat can do now, as a sentence. */
function advice(state: State, seat: number): string {
  const cards = listed(playableCards(state, seat), 'or');
  if (state.drew) return cards ? `Play ${cards}, or pass (E).` : 'Pass (E) to end your turn.';
  return cards ? `Play ${cards}.` : 'You have nothing to play, so draw a card (N).';
}
