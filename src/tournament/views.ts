import type { Pairing, Tournament, TournamentStanding, TournamentSummary } from '../contract/types';
import { isoTime } from '../engine/prose';
import { commitmentOf } from '../engine/random';
import { isOver, type PairingRecord, pointsIn, type TournamentHead, type TournamentRecord } from './record';
import type { StandingRecord } from './standings';

/** Players' names as they are now, by id. */
export type Names = ReadonlyMap<string, { name: string }>;

const nameIn = (names: Names, id: string): string => names.get(id)?.name ?? id;

export function shownSummary(head: TournamentHead, entrantCount: number, names: Names): TournamentSummary {
  const { id, name, game, format, status, version, round, rounds, seed, startedAt, endedAt } = head;
  const { options, clock, matchesPerPairing, matchesAtOnce, rated } = head.terms;
  const why =
    format === 'swiss'
      ? 'no further round could be paired without two meeting again or a second bye'
      : 'nobody was left to play';
  return {
    ...{
      id,
      name,
      game,
      format,
      status,
      version,
      round,
      rounds,
      options,
      clock,
      matchesPerPairing,
      matchesAtOnce,
      rated,
    },
    organiser: names.get(head.organiserId)?.name ?? null,
    entrantCount,
    note: head.exhausted ? `It finished early, after round ${round} of ${rounds}: ${why}.` : null,
    fairness: { commitment: commitmentOf(seed), seed: isOver(head) ? seed : null },
    createdAt: isoTime(head.createdAt),
    startedAt: startedAt === null ? null : isoTime(startedAt),
    endedAt: endedAt === null ? null : isoTime(endedAt),
  };
}

export function shownTournament(tournament: Omit<TournamentRecord, 'pairings'>, names: Names): Tournament {
  const { invited, entrants } = tournament;
  return {
    ...shownSummary(tournament, entrants.length, names),
    players: invited && invited.map((id) => nameIn(names, id)),
    entrants: entrants.map(({ playerId, withdrawn }) => ({
      playerId,
      player: nameIn(names, playerId),
      withdrawn,
    })),
  };
}

export function shownStanding(
  { rank, playerId, round: _round, ...figures }: StandingRecord,
  names: Names,
): TournamentStanding {
  return { rank, player: nameIn(names, playerId), ...figures };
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
