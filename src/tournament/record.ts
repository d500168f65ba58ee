import type {
  Clock,
  DecidedBy,
  Remover,
  TournamentFormat,
  TournamentStatus,
  WithdrawnReason,
} from '../contract/types';

// Players are their ids here, so that nothing of a tournament changes with a name. Records are never changed, only
// replaced.

export interface TournamentTerms {
  options: object;
  clock: Clock;
  matchesPerPairing: number;
  matchesAtOnce: number | null;
  rated: boolean;
  /** Earlier releases stored none, which means true. */
  hints?: boolean;
  /** Those whom the organiser has taken out before the start. */
  barred: readonly string[];
  /** As the organiser of a Swiss asked. */
  rounds: number | null;
}

/** Why an entrant is out, and who took them out if it was not their own doing. */
export interface Withdrawal {
  reason: WithdrawnReason;
  removedBy?: Remover;
}

/** One who is `withdrawn` lacks a reason only if an earlier release stored them. */
export interface EntrantRecord extends Partial<Withdrawal> {
  playerId: string;
  withdrawn: boolean;
}

/** One match of a pairing. Its lists are in the order of the pairing's players. */
export interface Leg {
  /** `null` if it was not played. */
  matchId: string | null;
  /** `null` while it is in play. Both have 0 if it was aborted. */
  points: readonly number[] | null;
  /** `played` if they made a move; else `missed` if their time ran out; else `idle`. */
  attendance?: readonly Attendance[];
  /** The game failed, so the match was aborted or never made. */
  failed?: true;
}

export type Attendance = 'played' | 'missed' | 'idle';

export interface PairingRecord {
  round: number;
  number: number;
  /** One for a bye. The first has the first seat in the first leg. */
  players: readonly string[];
  legs: readonly Leg[];
  winnerId: string | null;
  decidedBy: DecidedBy | null;
}

/** A round's pairing before any of it is played. */
export type Draw = Pick<PairingRecord, 'number' | 'players'>;

/** Who cancelled a tournament. It is `organiser-gone` if its organiser was suspended or erased. */
export type Cancellation = Remover | 'organiser-gone';

/** Why a tournament did not end as planned, with all of its rounds and a winner. */
export type TournamentEnd =
  Cancellation | 'no-pairing' | 'one-left' | 'nobody-left' | 'no-points' | 'game-failed';

/** All of a tournament but its lists. */
export interface TournamentHead {
  id: string;
  name: string;
  game: string;
  /** `null` if an earlier release made it, until its next match is made. */
  rulesVersion: number | null;
  format: TournamentFormat;
  terms: TournamentTerms;
  organiserId: string;
  seed: string;
  createdAt: number;
  status: TournamentStatus;
  version: number;
  round: number;
  rounds: number;
  endReason: TournamentEnd | null;
  startedAt: number | null;
  endedAt: number | null;
}

export interface TournamentRecord extends TournamentHead {
  /** The people who alone may join, or `null` if anyone may. */
  invited: readonly string[] | null;
  entrants: readonly EntrantRecord[];
  /** By round, and then by number. */
  pairings: readonly PairingRecord[];
}

export const MOST_ENTRANTS: Record<TournamentFormat, number> = {
  'round-robin': 64,
  swiss: 512,
  knockout: 512,
};

/** The most that one organiser may have. */
export const MOST_UNFINISHED_TOURNAMENTS = 100;

export function isOver({ status }: Pick<TournamentHead, 'status'>): boolean {
  return status === 'finished' || status === 'cancelled';
}

/** The entrants who are out, by their ids. */
export function withdrawnFrom({ entrants }: Pick<TournamentRecord, 'entrants'>): Map<string, EntrantRecord> {
  return new Map(entrants.filter(({ withdrawn }) => withdrawn).map((entrant) => [entrant.playerId, entrant]));
}

/** Such an entrant ranks last, and wins no pairing. */
export function isDisqualified({ reason }: Pick<EntrantRecord, 'reason'>): boolean {
  return reason === 'removed' || reason === 'suspended' || reason === 'erased';
}

/** A pairing's points so far, in the order of its players. */
export function pointsIn({ players, legs }: PairingRecord): number[] {
  return players.map((_, side) => legs.reduce((sum, { points }) => sum + (points?.[side] ?? 0), 0));
}

/** Each entrant's pairings, oldest first. */
export function pairingsByPlayer({ entrants, pairings }: TournamentRecord): Map<string, PairingRecord[]> {
  const byPlayer = new Map(entrants.map(({ playerId }): [string, PairingRecord[]] => [playerId, []]));
  for (const pairing of pairings)
    for (const playerId of pairing.players) byPlayer.get(playerId)?.push(pairing);
  return byPlayer;
}

export function wasPlayed({ legs }: PairingRecord): boolean {
  return legs.some(({ matchId }) => matchId !== null);
}

/** Turns a list that is by seat into one that is in the order of the pairing's players, and back. Legs count from 1. */
export function swappedFor<T>(leg: number, pair: readonly T[]): readonly T[] {
  return leg % 2 === 1 ? pair : pair.toReversed();
}
