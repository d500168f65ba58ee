import { keyOf, Random } from '../engine/random';
import { claimOf, inSeatOrder, seatHistoryOf } from './first-seats';
import { type Draw, type PairingRecord, pairingsByPlayer, type TournamentRecord } from './record';

/** A level pairing plays on, two matches at a time, for at most so many more. */
export const MOST_EXTRA_LEGS = 4;

export function knockoutRounds(entrants: number): number {
  return entrants < 2 ? 0 : Math.ceil(Math.log2(entrants));
}

/** The seeds, from 0, down the bracket. Each meets the weakest that it can, and the two best can meet only in the final. */
function bracketOf(rounds: number): number[] {
  if (rounds === 0) return [0];
  return bracketOf(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** Draws a knockout's round. An empty place in the bracket, or a pairing with no winner, gives the opponent a bye. */
export function knockoutDraw(tournament: TournamentRecord, round: number): Draw[] {
  const { entrants, pairings, rounds, terms } = tournament;
  const winners = new Map(
    pairings.filter((one) => one.round === round - 1).map((one) => [one.number - 1, one.winnerId]),
  );
  const places =
    round === 1
      ? bracketOf(rounds).map((seed) => entrants[seed]?.playerId)
      : Array.from({ length: 2 ** (rounds - round + 1) }, (_, place) => winners.get(place));
  const past = pairingsByPlayer(tournament);
  const claiming = (id: string): { id: string; claim: number } => ({
    id,
    claim: claimOf(seatHistoryOf(id, past.get(id) ?? [], terms.matchesPerPairing)),
  });
  return Array.from({ length: places.length / 2 }, (_, index) => {
    const pair = places.slice(2 * index, 2 * index + 2).flatMap((id) => (id ? claiming(id) : []));
    return { number: index + 1, players: inSeatOrder(pair).map(({ id }) => id) };
  }).filter(({ players }) => players.length > 0);
}

/** Which of a pairing's two players the lot falls to, as docs/reference/fairness.md specifies it. */
export function lotFor(seed: string, { round, number }: Pick<PairingRecord, 'round' | 'number'>): number {
  return new Random(keyOf(seed, []), `lot:${round}:${number}`).below(2);
}
