import type { DecidedBy, TournamentFormat, TournamentStatus } from '../../contract/types';
import { inPlay, type StartedLeg } from '../../tournament/legs';
import { hasWork } from '../../tournament/progress';
import type {
  EntrantRecord,
  PairingRecord,
  TournamentEnd,
  TournamentHead,
  TournamentRecord,
} from '../../tournament/record';
import { type Model, type Row, sqlDate } from '../database/database';

// Records to rows and back. The casts narrow text columns that only this file writes.

/** A tournament's next version, as the tables take it. The lists hold only what differs from the version before. */
export interface TournamentRows {
  row: Row<'Tournament'>;
  entrants: Row<'Entrant'>[];
  /** The players who have left without a trace. */
  removed: string[];
  pairings: Row<'Pairing'>[];
  legs: Row<'Board'>[];
  /** The matches whose ends this version has taken in. */
  scored: readonly string[];
  /** Those of them that were cut off. They give up their places to the matches that replace them. */
  cutOff: string[];
}

interface LegChanges {
  started?: readonly StartedLeg[];
  scored?: readonly string[];
}

/** `before` is `null` for a new one. Records share what has not changed, so that is found by identity. */
export function tournamentRowsOf(
  before: TournamentRecord | null,
  after: TournamentRecord,
  { started = [], scored = [] }: LegChanges,
): TournamentRows {
  const { entrants, pairings, terms, invited, createdAt, startedAt, endedAt, ...plain } = after;
  const { id: tournamentId } = after;
  const staying = new Set(entrants.map(({ playerId }) => playerId));
  return {
    row: {
      ...plain,
      terms: JSON.stringify(terms),
      invited: invited && JSON.stringify(invited),
      exhausted: after.status === 'finished' && after.round < after.rounds,
      due: hasWork(after),
      createdAt: sqlDate(createdAt),
      startedAt: sqlDate(startedAt),
      endedAt: sqlDate(endedAt),
    },
    entrants: entrants.flatMap((entrant, index) =>
      entrant === before?.entrants[index] ? [] : [entrantRow(tournamentId, index + 1, entrant)],
    ),
    removed: (before?.entrants ?? []).map(({ playerId }) => playerId).filter((id) => !staying.has(id)),
    pairings: pairings
      .filter((pairing, index) => pairing !== before?.pairings[index])
      .map((pairing) => pairingRow(tournamentId, pairing)),
    legs: started.flatMap(({ round, pairing, leg, matchId }) =>
      matchId === null ? [] : [{ tournamentId, round, pairing, leg, matchId, due: false }],
    ),
    scored,
    cutOff: (scored.length > 0 ? (before?.pairings ?? []) : [])
      .flatMap((pairing) => inPlay(pairing) ?? [])
      .flatMap(({ matchId, cutOff }) => (cutOff && scored.includes(matchId) ? matchId : [])),
  };
}

function entrantRow(tournamentId: string, number: number, entrant: EntrantRecord): Row<'Entrant'> {
  const { playerId, withdrawn, reason = null, removedBy = null } = entrant;
  return { tournamentId, number, playerId, withdrawn, reason, removedBy };
}

export function entrantOf({ playerId, withdrawn, reason, removedBy }: Row<'Entrant'>): EntrantRecord {
  return {
    playerId,
    withdrawn: Boolean(withdrawn),
    reason: (reason ?? undefined) as EntrantRecord['reason'],
    removedBy: (removedBy ?? undefined) as EntrantRecord['removedBy'],
  };
}

function pairingRow(
  tournamentId: string,
  { players, earlier, legs, ...plain }: PairingRecord,
): Row<'Pairing'> {
  const [firstId = '', secondId = null, ...others] = players;
  return {
    ...{ tournamentId, ...plain, firstId, secondId },
    others: others.length > 0 ? JSON.stringify(others) : null,
    earlier: earlier ? JSON.stringify(earlier) : null,
    legs: JSON.stringify(legs),
  };
}

export function pairingOf(row: Row<'Pairing'>): PairingRecord {
  const { round, number, firstId, secondId, others, earlier, winnerId } = row;
  return {
    ...{ round, number, winnerId },
    players: secondId === null ? [firstId] : [firstId, secondId, ...JSON.parse(others ?? '[]')],
    earlier: earlier === null ? undefined : JSON.parse(earlier),
    legs: JSON.parse(row.legs),
    decidedBy: row.decidedBy as DecidedBy | null,
  };
}

export function headOf(row: Omit<Model<'Tournament'>, 'invited'>): TournamentHead {
  const { id, name, game, rulesVersion, organiserId, seed, paused, version, round, rounds } = row;
  return {
    ...{ id, name, game, rulesVersion, organiserId, seed, paused, version, round, rounds },
    format: row.format as TournamentFormat,
    status: row.status as TournamentStatus,
    endReason: row.endReason as TournamentEnd | null,
    terms: JSON.parse(row.terms),
    createdAt: row.createdAt.getTime(),
    startedAt: row.startedAt?.getTime() ?? null,
    endedAt: row.endedAt?.getTime() ?? null,
  };
}
