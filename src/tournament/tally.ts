import { at } from '../engine/at';
import type { Outcome } from '../engine/places';
import type { DealCount } from './elo';
import type { Leg, PairingRecord, Tally, TournamentRecord } from './record';

// What a pairing's legs add up to. A deal is one leg for each seat, so that each player has had every seat.

/** The most legs that a pairing keeps one by one. */
const KEPT_LEGS = 16;

const NOTHING = { points: 0, win: 0, draw: 0, loss: 0, played: 0, resigned: 0, missed: 0, idle: 0 };

/** Removes the rounding errors from a sum of points, which may be thirds, so that equal sums are equal. */
export function exact(points: number, seats: number): number {
  const parts = 2 * Math.max(1, seats - 1);
  return Math.round(points * parts) / parts;
}

/** `null` for a leg that was aborted. */
function outcomesOf({ points, outcomes }: Leg): readonly Outcome[] | null {
  if (!points?.some(Boolean)) return null;
  return outcomes ?? points.map((own) => (own === 1 ? 'win' : own === 0 ? 'loss' : 'draw'));
}

/** Adds the ended legs of one deal, as many `times` over. */
function withDeal(tally: Tally, legs: readonly Leg[], times = 1): Tally {
  const count = (test: (leg: Leg) => unknown): number => legs.filter(test).length;
  const seats = tally.players.length;
  const scored = (side: number): number => legs.reduce((sum, { points }) => sum + (points?.[side] ?? 0), 0);
  const deal = {
    matches: count(outcomesOf),
    points: tally.players.map((_, side) => exact(scored(side), seats)),
  };
  const players = tally.players.map((before, side) => {
    const after = { ...before, points: exact(before.points + times * at(deal.points, side), seats) };
    for (const leg of legs)
      for (const counted of [outcomesOf(leg)?.[side], leg.attendance?.[side]])
        if (counted) after[counted] += times;
    return after;
  });
  return {
    legs: tally.legs + times * legs.length,
    matches: tally.matches + times * count(({ matchId }) => matchId),
    failed: tally.failed + times * count(({ failed }) => failed),
    players,
    deals: deal.matches === 0 ? tally.deals : withCount(tally.deals, { ...deal, count: times }),
  };
}

function withCount(deals: readonly DealCount[], more: DealCount): DealCount[] {
  const index = deals.findIndex(
    ({ matches, points }) =>
      matches === more.matches && points.every((own, side) => own === more.points[side]),
  );
  return index === -1
    ? [...deals, more]
    : deals.with(index, { ...more, count: at(deals, index).count + more.count });
}

function earlierIn({ earlier, players }: PairingRecord): Tally {
  return earlier ?? { legs: 0, matches: 0, failed: 0, players: players.map(() => NOTHING), deals: [] };
}

const tallies = new WeakMap<PairingRecord, Tally>();

/** Of all its legs that have ended. */
export function tallyOf(pairing: PairingRecord): Tally {
  let tally = tallies.get(pairing);
  if (tally) return tally;
  tally = earlierIn(pairing);
  const ended = pairing.legs.filter(({ points }) => points !== null);
  while (ended.length > 0) tally = withDeal(tally, ended.splice(0, pairing.players.length));
  tallies.set(pairing, tally);
  return tally;
}

/** With the one in play. */
export function legCount({ earlier, legs }: PairingRecord): number {
  return (earlier?.legs ?? 0) + legs.length;
}

/** Adds a leg, or several equal ones that were not played. */
export function withLeg(pairing: PairingRecord, leg: Leg, times = 1): PairingRecord {
  const seats = pairing.players.length;
  const deals = times > KEPT_LEGS ? Math.floor(times / seats) : 0;
  const legs: Leg[] = [...pairing.legs, ...Array(times - deals * seats).fill(leg)];
  if (deals === 0 && legs.length <= KEPT_LEGS) return { ...pairing, legs };
  let earlier = earlierIn(pairing);
  if (deals > 0) earlier = withDeal(earlier, Array(seats).fill(leg), deals);
  while (legs.length > KEPT_LEGS) earlier = withDeal(earlier, legs.splice(0, seats));
  return { ...pairing, earlier, legs };
}

/** A pairing's points so far, in the order of its players. */
export function pointsIn(pairing: PairingRecord): number[] {
  return tallyOf(pairing).players.map(({ points }) => points);
}

export function wasPlayed({ earlier, legs }: PairingRecord): boolean {
  return Boolean(earlier?.matches) || legs.some(({ matchId }) => matchId !== null);
}

/** The entrants who have made a legal move. */
export function moversIn({ pairings }: Pick<TournamentRecord, 'pairings'>): Set<string> {
  return new Set(
    pairings.flatMap((pairing) =>
      pairing.players.filter((_, side) => at(tallyOf(pairing).players, side).played),
    ),
  );
}

/** In a contest, whoever never made a legal move scores nothing, even where their opponent failed first. */
export function scorersIn(
  tournament: Pick<TournamentRecord, 'terms' | 'pairings'>,
): (playerId: string) => boolean {
  const movers = tournament.terms.contest && moversIn(tournament);
  return (playerId) => movers?.has(playerId) ?? true;
}
