import type {
  Entrant,
  Pairing,
  SprtResult,
  Tournament,
  TournamentStanding,
  TournamentSummary,
} from '../contract/types';
import { at } from '../engine/at';
import { isoTime } from '../engine/prose';
import { commitmentOf } from '../engine/random';
import {
  type EntrantRecord,
  isOver,
  type PairingRecord,
  seatsIn,
  type TournamentEnd,
  type TournamentHead,
  type TournamentRecord,
} from './record';
import { roundRobinPairings } from './round-robin';
import { sprtOf } from './sprt';
import type { StandingRecord } from './standings';
import { pointsIn, tallyOf } from './tally';

/** Players' names as they are now, by id. */
export type Names = ReadonlyMap<string, { name: string }>;

const nameIn = (names: Names, id: string): string => names.get(id)?.name ?? id;

const NOTES: Record<TournamentEnd, string> = {
  organiser: 'The organiser cancelled it.',
  operator: 'The operator cancelled it.',
  'organiser-gone': 'It was cancelled, as its organiser was suspended or erased.',
  'no-pairing':
    'No further round could be paired: two entrants would meet again, or one would get a second bye.',
  'one-left': 'All entrants but one had withdrawn.',
  'nobody-left': 'Nobody was left to play, so there is no champion.',
  'no-points': 'No entrant who could still win scored a point, so there is no champion.',
  'game-failed': 'The game kept failing, so there is no champion.',
};

function noteOf({ status, round, rounds, endReason }: TournamentHead): string | null {
  if (!endReason) return null;
  const early = status === 'finished' && round < rounds;
  return `${early ? `It finished early, after round ${round} of ${rounds}. ` : ''}${NOTES[endReason]}`;
}

export function shownSummary(head: TournamentHead, entrantCount: number, names: Names): TournamentSummary {
  const { id, name, game, rulesVersion, format, status, version, round, rounds, seed, startedAt, endedAt } =
    head;
  const { options, clock, contest, matchesPerPairing, matchesAtOnce, rated, hints = true } = head.terms;
  return {
    ...{ id, name, game, rulesVersion, format, status, version, round, rounds },
    ...{ options, clock, matchesPerPairing, matchesAtOnce, rated, hints },
    paused: head.paused,
    contest: contest ? { seconds: contest.seconds, seeded: contest.seeded, sprt: contest.sprt } : null,
    seats: seatsIn(head),
    organiser: names.get(head.organiserId)?.name ?? null,
    entrantCount,
    note: noteOf(head),
    fairness: { commitment: commitmentOf(seed), seed: isOver(head) ? seed : null },
    createdAt: isoTime(head.createdAt),
    startedAt: startedAt === null ? null : isoTime(startedAt),
    endedAt: endedAt === null ? null : isoTime(endedAt),
  };
}

export function shownTournament(
  tournament: TournamentRecord,
  winnerIds: readonly string[],
  names: Names,
): Tournament {
  const { invited, entrants, terms } = tournament;
  const named = (ids: readonly string[]): string[] => ids.map((id) => nameIn(names, id));
  return {
    ...shownSummary(tournament, entrants.length, names),
    players: invited && named(invited),
    entrants: entrants.map((entrant) => ({
      playerId: entrant.playerId,
      player: nameIn(names, entrant.playerId),
      ...shownWithdrawal(entrant),
    })),
    barred: named(terms.barred),
    winners: named(winnerIds),
    matchesPlayed: matchesPlayedIn(tournament),
    matchesPlanned: plannedPairings(tournament) * terms.matchesPerPairing,
  };
}

export function matchesPlayedIn({ pairings }: TournamentRecord): number {
  return pairings.reduce((sum, one) => sum + (one.players.length > 1 ? tallyOf(one).legs : 0), 0);
}

function plannedPairings(tournament: TournamentRecord): number {
  const { format, rounds, entrants } = tournament;
  if (format === 'round-robin') return roundRobinPairings(entrants.length, seatsIn(tournament));
  return format === 'swiss' ? rounds * Math.floor(entrants.length / 2) : Math.max(0, entrants.length - 1);
}

export function shownSprt({ terms, pairings: [pairing] }: TournamentRecord, names: Names): SprtResult | null {
  const bounds = terms.contest?.sprt;
  if (!bounds || !pairing) return null;
  // The test looks only at whole pairs of matches.
  const pairs = { ...pairing, legs: pairing.legs.filter(({ points }) => points !== null) };
  if (pairs.legs.length % 2 === 1) pairs.legs.pop();
  return { ...sprtOf(tallyOf(pairs).deals, bounds), player: nameIn(names, at(pairing.players, 0)) };
}

export function shownStanding(row: StandingRecord, names: Names): TournamentStanding {
  const { rank, playerId, points, wins, draws, losses, buchholz, sonnebornBerger } = row;
  const figures = { points, wins, draws, losses, buchholz, sonnebornBerger };
  const rounded = (elo: number | null): number | null => elo && Math.round(10 * elo) / 10 + 0;
  return {
    ...{ rank, player: nameIn(names, playerId), ...figures, ...shownWithdrawal(row), moved: row.moved },
    ...{ elo: rounded(row.elo), eloLow: rounded(row.eloLow), eloHigh: rounded(row.eloHigh) },
    aheadOfNext: row.aheadOfNext,
  };
}

function shownWithdrawal({
  withdrawn,
  reason = 'unknown',
}: EntrantRecord): Pick<Entrant, 'withdrawn' | 'withdrawnReason'> {
  return { withdrawn, withdrawnReason: withdrawn ? reason : null };
}

export function shownPairing(pairing: PairingRecord, names: Names): Pairing {
  const { round, number, players, earlier, legs, winnerId, decidedBy } = pairing;
  const matchIds = legs.flatMap(({ matchId }) => matchId ?? []);
  return {
    round,
    number,
    players: players.map((id) => nameIn(names, id)),
    matchIds,
    matchCount: (earlier?.matches ?? 0) + matchIds.length,
    points: pointsIn(pairing),
    missed: tallyOf(pairing).players.map(({ missed }) => missed),
    winner: winnerId && nameIn(names, winnerId),
    decidedBy,
  };
}
