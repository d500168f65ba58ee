// A tournament's terms, figures and progress, in words.
import type { Schemas, TournamentSummary } from '../../sdk/types';
import { counted, listed } from '../../sdk/wording';
import { gameName } from '../api/catalog';
import { termsOf } from '../match/text';

export type Format = Schemas['TournamentFormat'];

export type Standing = Schemas['TournamentStanding'];
export type RankedBy = Schemas['RankedBy'];

export const FORMATS: Record<Format, { label: string; note: string; most: number }> = {
  'round-robin': { label: 'Round robin', note: 'Everyone meets everyone', most: 64 },
  swiss: { label: 'Swiss', note: 'A few rounds, against others on your score', most: 512 },
  knockout: { label: 'Knockout', note: 'The winners go on to a final', most: 512 },
};

const CRITERIA: Record<RankedBy, string> = {
  round: 'the round reached',
  points: 'points',
  buchholz: 'Buchholz (the sum of the opponents’ points)',
  sonnebornBerger: 'Sonneborn-Berger (the opponents’ points, times what was scored against each)',
  wins: 'wins',
};

/** `Tic-tac-toe · Knockout · 4 entrants`. */
export function kindOf({ game, format, entrantCount }: TournamentSummary): string {
  return [gameName(game), FORMATS[format].label, counted(entrantCount, 'entrant')].join(' · ');
}

export function matchTermsOf(tournament: TournamentSummary): string {
  const length = counted(tournament.matchesPerPairing, 'match', 'matches');
  return `${length} a pairing · ${termsOf({ ...tournament, tag: null })}`;
}

export function progressOf(tournament: TournamentSummary): string {
  const { status, format, round, rounds } = tournament;
  if (status !== 'running')
    return { open: 'Open for joining', finished: 'Finished', cancelled: 'Cancelled' }[status];
  return format === 'knockout' && rounds - round < 3
    ? roundName(tournament, round)
    : `Round ${round} of ${rounds}`;
}

export function roundName({ format, rounds }: TournamentSummary, round: number): string {
  const named = format === 'knockout' && ['Final', 'Semi-finals', 'Quarter-finals'][rounds - round];
  return named || `Round ${round}`;
}

export function rankingText(rankedBy: RankedBy[]): string {
  const [first, ...tieBreaks] = rankedBy.map((criterion) => CRITERIA[criterion]);
  return `Ranked by ${first}${tieBreaks.length > 0 ? `, then by ${listed(tieBreaks)}` : ''}.`;
}

/** `2½`. */
export function pointsText(points: number): string {
  return points % 1 === 0.5 ? `${Math.floor(points) || ''}½` : String(points);
}
