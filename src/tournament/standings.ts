import type { RankedBy, TournamentFormat, TournamentStanding } from '../contract/types';
import { at } from '../engine/at';
import { type EntrantRecord, isDisqualified, type TournamentRecord } from './record';

export const RANKED_BY: Record<TournamentFormat, RankedBy[]> = {
  'round-robin': ['points', 'sonnebornBerger', 'wins'],
  swiss: ['points', 'buchholz', 'sonnebornBerger', 'wins'],
  knockout: ['round'],
};

export interface StandingRecord
  extends Omit<TournamentStanding, 'player' | 'withdrawnReason'>, EntrantRecord {
  /** The furthest reached. Winning a pairing reaches the next. */
  round: number;
}

/** The best first, and the disqualified last. Those who share a rank are in the order of their points, and then of the entrants. */
export function standingsOf({
  format,
  entrants,
  pairings,
}: Pick<TournamentRecord, 'format' | 'entrants' | 'pairings'>): StandingRecord[] {
  const blank = {
    rank: 1,
    points: 0,
    wins: 0,
    draws: 0,
    losses: 0,
    buchholz: 0,
    sonnebornBerger: 0,
    round: 0,
  };
  const rows = new Map(entrants.map((entrant) => [entrant.playerId, { ...blank, ...entrant }]));
  const met: { own: StandingRecord; opponent: StandingRecord; scored: number }[] = [];

  for (const { round, players, legs, winnerId } of pairings) {
    const results = legs.map(({ points }) => points).filter((points) => points !== null);
    players.forEach((playerId, side) => {
      const [own, opponent] = [rows.get(playerId), rows.get(players[1 - side] ?? '')];
      if (!own) return;
      own.round = winnerId === playerId ? round + 1 : round;
      let scored = 0;
      for (const points of results) {
        scored += at(points, side);
        if (points[side] === 1) own.wins++;
        else if (points[side] === 0.5) own.draws++;
        else if (points[1 - side] === 1) own.losses++;
      }
      own.points += scored;
      if (opponent && results.length > 0) met.push({ own, opponent, scored });
    });
  }
  for (const { own, opponent, scored } of met) {
    own.buchholz += opponent.points;
    own.sonnebornBerger += scored * opponent.points;
  }

  const compare = (a: StandingRecord, b: StandingRecord): number =>
    RANKED_BY[format].reduce(
      (order, figure) => order || b[figure] - a[figure],
      Number(isDisqualified(a)) - Number(isDisqualified(b)),
    );
  const table = [...rows.values()].sort((a, b) => compare(a, b) || b.points - a.points);
  table.forEach((row, index) => {
    const above = table[index - 1];
    row.rank = above && compare(above, row) === 0 ? above.rank : index + 1;
  });
  return table;
}

/** The ids of those who won a finished tournament. Nobody does without a point, or if nobody was left. */
export function winnersOf(
  { format, endReason, pairings }: TournamentRecord,
  standings: readonly StandingRecord[],
): string[] {
  if (endReason === 'nobody-left' || endReason === 'game-failed') return [];
  if (format === 'knockout') return pairings.slice(-1).flatMap(({ winnerId }) => winnerId ?? []);
  return standings
    .filter((row) => row.rank === 1 && row.points > 0 && !isDisqualified(row))
    .map(({ playerId }) => playerId);
}
