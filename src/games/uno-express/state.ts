import { at } from '../../engine/at';
import { matches } from './cards';
import type { UnoExpressCard as Card, UnoExpressColor as Color, UnoExpressView } from './types';

export interface State {
  hands: Card[][];
  /** The top card is first. */
  drawPile: Card[];
  /** The top card is last. */
  discards: Card[];
  color: Color;
  current: number;
  /** Whether the current seat has drawn in this turn. */
  drew: boolean;
  withdrawn: number[];
  round: number;
  moves: number;
  winner: number | null;
}

export function topOf({ discards }: State): Card {
  return at(discards, discards.length - 1);
}

/** Each card that the seat could play now, once, in hand order. */
export function playableCards(state: State, seat: number): Card[] {
  const top = topOf(state);
  return [...new Set(at(state.hands, seat))].filter((card) => matches(card, top, state.color));
}

export function view(state: State, viewer: number | null, ended: boolean): UnoExpressView {
  return {
    hand: viewer === null ? null : at(state.hands, viewer),
    handSizes: state.hands.map((hand) => hand.length),
    top: topOf(state),
    color: state.color,
    drawPile: state.drawPile.length,
    discards: state.discards,
    current: state.current,
    drew: state.drew,
    withdrawn: state.withdrawn,
    hands: ended ? state.hands : null,
  };
}
