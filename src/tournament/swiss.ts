import blossom from 'edmonds-blossom-fixed';
import { at } from '../engine/at';
import { claimOf, clashOf, inSeatOrder, seatHistoryOf } from './first-seats';
import { type Draw, pairingsByPlayer, pointsIn, type TournamentRecord } from './record';

/** All that pairing needs of an entrant. Plain data, as a large round is paired on another thread. */
export interface Contender {
  id: string;
  points: number;
  opponents: string[];
  hadBye: boolean;
  /** To the first seat. */
  claim: number;
}

/** Those who are still in, the most points first, and then by seeding. */
export function contendersOf(tournament: TournamentRecord): Contender[] {
  const past = pairingsByPlayer(tournament);
  const contenders = tournament.entrants
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ playerId: id }) => {
      const own = past.get(id) ?? [];
      return {
        id,
        points: own.reduce((sum, pairing) => sum + at(pointsIn(pairing), pairing.players.indexOf(id)), 0),
        opponents: own.flatMap(({ players }) => players.filter((other) => other !== id)),
        hadBye: own.some(({ players }) => players.length === 1),
        claim: claimOf(seatHistoryOf(id, own, tournament.terms.matchesPerPairing)),
      };
    });
  return contenders.sort((a, b) => b.points - a.points);
}

/**
 * The next round, or `null` if there is none in which nobody meets an opponent again or has a second bye. Of those
 * that there are, it takes the one that costs least, where each of these outweighs the next:
 *
 * 1. somebody has the same seat a third time running, or three times more than the other seat;
 * 2. the squares of the differences in points, with the bye below everyone;
 * 3. two are due the same seat;
 * 4. among equals, it is not the upper half against the lower, or the bye is not the last one's.
 */
export function swissDraw(contenders: readonly Contender[]): Draw[] | null {
  const count = contenders.length;
  if (count < 2) return null;
  const bye = count % 2 === 1 ? count : undefined;
  const halves = contenders.map(({ points }) => 2 * points);
  const equals = halves.map((own) => halves.lastIndexOf(own) - halves.indexOf(own) + 1);
  const floor = at(halves, count - 1) - 1;

  const seatCost = count + 1;
  const pointCost = seatCost ** 2;
  const strongSeatCost = pointCost * (at(halves, 0) - floor) ** 2 * Math.min(count, 8);
  const costs: [number, number, number][] = [];
  contenders.forEach(({ opponents, hadBye, claim }, one) => {
    const met = new Set(opponents);
    for (let other = one + 1; other < count; other++) {
      if (met.has(at(contenders, other).id)) continue;
      const gap = at(halves, one) - at(halves, other);
      const clash = clashOf(claim, at(contenders, other).claim);
      const seats = { none: 0, mild: seatCost, strong: strongSeatCost }[clash];
      const apart = gap === 0 ? Math.floor(at(equals, one) / 2) : 1;
      costs.push([one, other, seats + gap ** 2 * pointCost + Math.abs(other - one - apart)]);
    }
    // Twice as dear, so that the bye goes lower rather than a pairing being closer.
    if (bye !== undefined && !hadBye)
      costs.push([one, bye, 2 * (at(halves, one) - floor) ** 2 * pointCost + count - one]);
  });

  const dearest = costs.reduce((most, [, , cost]) => Math.max(most, cost), 0);
  const mates = blossom(
    costs.map(([one, other, cost]) => [one, other, dearest + 1 - cost]),
    true,
  );
  if (contenders.some((_, one) => (mates[one] ?? -1) === -1)) return null;
  const pairs = contenders.flatMap((contender, one) => {
    const other = contenders[at(mates, one)];
    return at(mates, one) < one ? [] : [other ? inSeatOrder([contender, other]) : [contender]];
  });
  return pairs
    .sort((a, b) => b.length - a.length)
    .map((pair, index) => ({ number: index + 1, players: pair.map(({ id }) => id) }));
}
