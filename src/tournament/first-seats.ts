import type { PairingRecord } from './record';
import { wasPlayed } from './tally';

// With an odd number of matches to a pairing, one of the two has the first seat once more. These share that out.

/** Oldest first: whether the player had it, in each pairing that was played. */
export type SeatHistory = readonly boolean[];

/** The weight of a claim that outweighs differences in points. */
const STRONG = 1000;

export function seatHistoryOf(
  playerId: string,
  pairings: readonly PairingRecord[],
  matchesPerPairing: number,
): SeatHistory {
  return matchesPerPairing % 2 === 0
    ? []
    : pairings.filter(wasPlayed).map(({ players }) => players[0] === playerId);
}

/**
 * Above 0 if the player is due the first seat, and below if the second. Not having the same three times running
 * weighs most, then the balance so far, then not having the same twice.
 */
export function claimOf(history: SeatHistory): number {
  const due = (first: boolean | undefined): number => (first === undefined ? 0 : first ? -1 : 1);
  const [last, before] = [due(history.at(-1)), due(history.at(-2))];
  const balance = history.reduce((sum, first) => sum + due(first), 0);
  return (
    (last === before ? 3 * STRONG * last : 0) +
    (Math.abs(balance) > 1 ? STRONG * Math.sign(balance) : 0) +
    2 * balance +
    last
  );
}

/** What it costs to pair two such claims: one gives way, and with `strong` has a seat a third time running, or three times more than the other. */
export function clashOf(one: number, other: number): 'none' | 'mild' | 'strong' {
  if (one * other <= 0) return 'none';
  return Math.min(Math.abs(one), Math.abs(other)) >= STRONG ? 'strong' : 'mild';
}

/** The two, with the better claim to the first seat first. Of equals, as they were given. */
export function inSeatOrder<T extends { claim: number }>(pair: readonly T[]): T[] {
  return pair.toSorted((a, b) => b.claim - a.claim);
}
