import type { RankedBy, TournamentFormat, TournamentStanding } from '../contract/types';
import { at } from '../engine/at';
import { type EloFit, fitElo } from './elo';
import { type EntrantRecord, isDisqualified, seatsIn, type TournamentRecord } from './record';
import { exact, moversIn, scorersIn, tallyOf } from './tally';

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

const BLANK = {
  ...{ rank: 1, round: 0, points: 0, wins: 0, draws: 0, losses: 0, buchholz: 0, sonnebornBerger: 0 },
  ...{ elo: null, eloLow: null, eloHigh: null, aheadOfNext: null },
};

/** The best first, and the disqualified last. Those who share a rank are in the order of their points, and then of the entrants. */
export function standingsOf(tournament: TournamentRecord): StandingRecord[] {
  const { format, entrants, pairings } = tournament;
  const [movers, canScore] = [moversIn(tournament), scorersIn(tournament)];
  const rows = new Map(
    entrants.map((entrant): [string, StandingRecord] => [
      entrant.playerId,
      { ...BLANK, ...entrant, moved: movers.has(entrant.playerId) },
    ]),
  );
  const met: { own: StandingRecord; opponents: StandingRecord[]; scored: number }[] = [];

  for (const pairing of pairings) {
    const { round, players, winnerId } = pairing;
    const tally = tallyOf(pairing);
    const seated = players.flatMap((playerId) => rows.get(playerId) ?? []);
    seated.forEach((own, side) => {
      const { points, win, draw, loss } = at(tally.players, side);
      const counts = Number(canScore(own.playerId));
      own.round = winnerId === own.playerId && counts ? round + 1 : round;
      own.points = exact(own.points + counts * points, seatsIn(tournament));
      own.wins += counts * win;
      own.draws += counts * draw;
      own.losses += loss;
      if (tally.legs > 0) met.push({ own, opponents: seated.toSpliced(side, 1), scored: counts * points });
    });
  }
  for (const { own, opponents, scored } of met)
    for (const { points } of opponents) {
      own.buchholz += points / opponents.length;
      own.sonnebornBerger += (scored * points) / opponents.length;
    }
  // Thirds leave rounding errors, which must not break a tie.
  for (const row of rows.values())
    for (const figure of ['buchholz', 'sonnebornBerger'] as const)
      row[figure] = Number(row[figure].toFixed(4));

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

/**
 * The standings of a contest. Programs that never moved or are out get their figures from a fit of their own. Their endless losses say nothing of
 * the others, and would widen every interval.
 */
export function standingsWithElo(tournament: TournamentRecord): StandingRecord[] {
  const table = standingsOf(tournament);
  const idsOf = (test: (row: StandingRecord) => boolean): Set<string> =>
    new Set(table.filter(test).map(({ playerId }) => playerId));
  const [movers, sound] = [idsOf(({ moved }) => moved), idsOf(({ moved, withdrawn }) => moved && !withdrawn)];
  const meetings = tournament.pairings
    .filter(({ players }) => players.length > 1 && players.some((id) => movers.has(id)))
    .map((pairing) => ({ players: pairing.players, deals: tallyOf(pairing).deals }));
  const amongSound = meetings.filter(({ players }) => players.every((id) => sound.has(id)));
  const fits = (amongSound.length < meetings.length ? [amongSound, meetings] : [meetings]).map(fitElo);
  const fitOf = (...rows: StandingRecord[]): EloFit | undefined =>
    fits.find((fit) => rows.every(({ playerId }) => fit.of(playerId)));
  const isAhead = (row: StandingRecord, next: StandingRecord): boolean => {
    const fit = fitOf(row, next);
    const eloOf = ({ playerId }: StandingRecord): number => fit?.of(playerId)?.elo ?? 0;
    return eloOf(row) > eloOf(next) && Boolean(fit?.differ(row.playerId, next.playerId));
  };
  return table.map((row, index) => {
    const next = table[index + 1];
    return { ...row, ...fitOf(row)?.of(row.playerId), aheadOfNext: next ? isAhead(row, next) : null };
  });
}

/** The ids of those who won a finished tournament. Nobody does without a point, or if nobody was left. */
export function winnersOf(
  { format, endReason, pairings }: TournamentRecord,
  standings: readonly StandingRecord[],
): string[] {
  if (endReason === 'nobody-left' || endReason === 'game-failed' || endReason === 'no-points') return [];
  if (format === 'knockout') return pairings.slice(-1).flatMap(({ winnerId }) => winnerId ?? []);
  return standings
    .filter((row) => row.rank === 1 && row.points > 0 && !isDisqualified(row))
    .map(({ playerId }) => playerId);
}
