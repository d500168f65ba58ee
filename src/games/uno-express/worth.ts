import { at } from '../../engine/at';
import type { Sight } from '../../engine/game';
import { MEASURES, type Prospects } from './prospects';
import { seatsAfter } from './state';
import type { UnoExpressTypes, UnoExpressView } from './types';

export const SEATS = [2, 3, 4] as const;
export type Seats = (typeof SEATS)[number];

/** How near the match is to its end, in the ways that shift the expert's priorities. See `pressuresOf`. */
export type Pressures = readonly [number, number, number, number, number];

/** What each measure of a plan is worth under each pressure. */
export type Weights = Record<keyof Prospects, Pressures>;

/** A table that has lost a seat is played as the smaller table. */
export function seatsInPlay({ handSizes, withdrawn }: UnoExpressView): Seats {
  return at(SEATS, handSizes.length - withdrawn.length - 2);
}

/**
 * A constant, and then one over: the size of the bot's hand, that of the next seat's, their product, and the
 * smallest hand of any other seat.
 */
export function pressuresOf({ seat, view }: Sight<UnoExpressTypes>): Pressures {
  const mine = at(view.handSizes, seat);
  const others = seatsAfter(seat, view).map((other) => at(view.handSizes, other));
  const next = at(others, 0);
  return [1, 1 / mine, 1 / next, 1 / (mine * next), 1 / Math.min(...others.slice(1))];
}

/** What each of the `MEASURES` is worth under these pressures. */
export function ratesOf(weights: Weights, pressures: Pressures): number[] {
  return MEASURES.map((measure) =>
    weights[measure].reduce((sum, weight, index) => sum + weight * (pressures[index] ?? 0), 0),
  );
}

export function worthOf(prospects: Prospects, rates: readonly number[]): number {
  return MEASURES.reduce((sum, measure, index) => sum + prospects[measure] * (rates[index] ?? 0), 0);
}
