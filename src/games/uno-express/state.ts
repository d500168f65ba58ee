import { at } from '../../engine/at';
import type { Random } from '../../engine/random';
import { matching } from './cards';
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

/** The next seat round the table that is still in play. */
export function seatAfter(seat: number, seats: number, withdrawn: readonly number[]): number {
  const next = (seat + 1) % seats;
  return withdrawn.includes(next) ? seatAfter(next, seats, withdrawn) : next;
}

/** The other seats that are still in play, in the order of their turns after this one. */
export function seatsAfter(seat: number, { handSizes, withdrawn }: UnoExpressView): number[] {
  return handSizes
    .map((_, distance) => (seat + distance) % handSizes.length)
    .filter((other) => other !== seat && !withdrawn.includes(other));
}

/** Each card that the seat could play now, once, in hand order. */
export function playableCards(state: State, seat: number): Card[] {
  return matching(at(state.hands, seat), topOf(state), state.color);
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

/** Deals anew all the cards that the viewer cannot see. */
export function disguise(state: State, viewer: number | null, random: Random): State {
  const others = state.hands.filter((_, seat) => seat !== viewer);
  const unseen = random.shuffle([...others.flat(), ...state.drawPile]);
  const hands = state.hands.map((hand, seat) => (seat === viewer ? hand : unseen.splice(0, hand.length)));
  return { ...state, hands, drawPile: unseen };
}
