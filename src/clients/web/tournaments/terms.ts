// A tournament's terms, figures and progress, in words.
import type { Schemas, Tournament, TournamentSummary } from '../../sdk/types';
import { capitalized, counted, listed, roundName } from '../../sdk/wording';
import { gameName } from '../api/catalog';
import { termsOf } from '../match/text';
import { withBotNames } from '../words';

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
export function kindOf({ game, format, seats, contest, entrantCount }: TournamentSummary): string {
  const kind = `${FORMATS[format].label}${seats > 2 ? ` at tables of ${seats}` : ''}`;
  return [gameName(game), kind, counted(entrantCount, contest ? 'program' : 'entrant')].join(' · ');
}

export function matchTermsOf(tournament: TournamentSummary): string {
  const { matchesPerPairing, seats, contest, clock } = tournament;
  const length = `${contest?.sprt ? 'Up to ' : ''}${counted(matchesPerPairing, 'match', 'matches')}`;
  const terms = termsOf({ ...tournament, clock: contest ? null : clock, tag: null });
  return `${length} a ${seats > 2 ? 'table' : 'pairing'} · ${terms}${contest ? ` · ${contest.seconds} s a move` : ''}`;
}

/** How its matches are scored, and how one drops out. */
export function scoringOf({ format, seats, contest }: TournamentSummary): string {
  return [
    seats > 2
      ? 'A match is worth the share of the others that you finish ahead of, with half for a tie.'
      : 'A win is 1 point, and a draw a half.',
    contest
      ? 'A program that never makes a legal move scores nothing.'
      : 'Whoever makes no move in two pairings in a row is out.',
    format === 'knockout' && 'A level pairing plays up to four tie-break matches, and then goes to a lot.',
    contest?.seeded && 'Its organiser chose the seed, and each deal is played from every seat.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** A contest's rounds can be long, so where its matches are known, they are counted instead. */
export function progressOf(tournament: TournamentSummary | Tournament): string {
  const { status, paused, format, contest, round, rounds } = tournament;
  if (status === 'open') return contest ? 'Not started' : 'Open for joining';
  if (status !== 'running') return capitalized(status);
  const stage =
    contest && 'matchesPlayed' in tournament
      ? matchesDoneIn(tournament)
      : format === 'knockout' && rounds - round < 3
        ? roundName(tournament, round)
        : `Round ${round} of ${rounds}`;
  return paused ? `Paused · ${stage}` : stage;
}

function matchesDoneIn({ contest, matchesPlayed, matchesPlanned }: Tournament): string {
  // A knockout's tie-breaks are not among those planned.
  const all = counted(Math.max(matchesPlayed, matchesPlanned), 'match', 'matches');
  return `${matchesPlayed.toLocaleString('en')} of ${contest?.sprt ? 'up to ' : ''}${all}`;
}

/** `+35`, `−120`. */
export function eloText(elo: number): string {
  const whole = Math.round(elo);
  return whole === 0 ? '0' : `${whole < 0 ? '−' : '+'}${Math.abs(whole)}`;
}

export function sprtText({ player, verdict }: Schemas['SprtResult']): string {
  const name = withBotNames(player);
  if (verdict === 'undecided') return `The sequential test has not decided whether ${name} is better.`;
  return `By the sequential test, ${name} is ${verdict === 'better' ? 'better' : 'not better'}.`;
}

export function rankingText(rankedBy: RankedBy[]): string {
  const [first, ...tieBreaks] = rankedBy.map((criterion) => CRITERIA[criterion]);
  return `Ranked by ${first}${tieBreaks.length > 0 ? `, then by ${listed(tieBreaks)}` : ''}.`;
}
