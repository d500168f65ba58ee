import type { Entrant, Pairing, Tournament, TournamentStanding, TournamentSummary } from '../contract/types';
import { isoTime } from '../engine/prose';
import { commitmentOf } from '../engine/random';
import {
  type EntrantRecord,
  isOver,
  type PairingRecord,
  pointsIn,
  type TournamentEnd,
  type TournamentHead,
  type TournamentRecord,
} from './record';
import type { StandingRecord } from './standings';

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
  const { options, clock, matchesPerPairing, matchesAtOnce, rated, hints = true } = head.terms;
  return {
    ...{ id, name, game, rulesVersion, format, status, version, round, rounds },
    ...{ options, clock, matchesPerPairing, matchesAtOnce, rated, hints },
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
  };
}

export function shownStanding(row: StandingRecord, names: Names): TournamentStanding {
  const { rank, playerId, points, wins, draws, losses, buchholz, sonnebornBerger } = row;
  const figures = { points, wins, draws, losses, buchholz, sonnebornBerger };
  return { rank, player: nameIn(names, playerId), ...figures, ...shownWithdrawal(row) };
}

function shownWithdrawal({
  withdrawn,
  reason = 'unknown',
}: EntrantRecord): Pick<Entrant, 'withdrawn' | 'withdrawnReason'> {
  return { withdrawn, withdrawnReason: withdrawn ? reason : null };
}

export function shownPairing(pairing: PairingRecord, names: Names): Pairing {
  const { round, number, players, legs, winnerId, decidedBy } = pairing;
  return {
    round,
    number,
    players: players.map((id) => nameIn(names, id)),
    matchIds: legs.flatMap(({ matchId }) => matchId ?? []),
    points: pointsIn(pairing),
    winner: winnerId && nameIn(names, winnerId),
    decidedBy,
  };
}
