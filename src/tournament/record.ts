import type {
  Clock,
  Contest,
  DecidedBy,
  Remover,
  TournamentFormat,
  TournamentStatus,
  WithdrawnReason,
} from '../contract/types';
import type { Outcome } from '../engine/places';
import type { DealCount } from './elo';

// Players are their ids here, so that nothing of a tournament changes with a name. Records are never changed, only
// replaced.

export interface ContestTerms extends Contest {
  /** Its runner plays the matches in its own process, so no server starts one. */
  hosted: boolean;
  /** The entrants in the order that the organiser named them. */
  order: readonly string[];
}

export interface TournamentTerms {
  options: object;
  clock: Clock;
  contest?: ContestTerms;
  /** Earlier releases stored none, which means 2. */
  seats?: number;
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
  /** `null` while it is in play. All have 0 if it was aborted. */
  points: readonly number[] | null;
  /** With three seats or more. With two, they follow from the points. */
  outcomes?: readonly Outcome[];
  attendance?: readonly Attendance[];
  /** The game failed, so the match was aborted or never made. */
  failed?: true;
  /** In play: the tournament was paused or resumed at this version, and the match's clock has yet to follow. */
  clockDue?: number;
  /** In play: these players have been resigned, and the others play on. */
  without?: readonly string[];
  /** In play: a contest's runner left it unfinished, so it is to be aborted and played again. */
  cutOff?: true;
}

/** A player made a move (`played`), or else gave up (`resigned`), ran out of time (`missed`) or had nothing to do (`idle`). */
export type Attendance = 'played' | 'resigned' | 'missed' | 'idle';

/** The sums over some ended legs of one pairing. */
export interface Tally {
  legs: number;
  /** The legs that had a match. */
  matches: number;
  /** The legs in which the game failed. */
  failed: number;
  /** In the order of the pairing's players. */
  players: readonly Readonly<Record<'points' | Outcome | Attendance, number>>[];
  deals: readonly DealCount[];
}

export interface PairingRecord {
  round: number;
  number: number;
  /** By their seats in the first leg. One for a bye. */
  players: readonly string[];
  /** A long pairing keeps only the sums of its earlier legs, so that storing it does not get slower. */
  earlier?: Tally;
  /** Those after `earlier`. */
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
  paused: boolean;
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

export function seatsIn({ terms }: Pick<TournamentHead, 'terms'>): number {
  return terms.seats ?? 2;
}

/** Each entrant's pairings, oldest first. */
export function pairingsByPlayer({ entrants, pairings }: TournamentRecord): Map<string, PairingRecord[]> {
  const own = new Map(entrants.map(({ playerId }): [string, PairingRecord[]] => [playerId, []]));
  for (const pairing of pairings) for (const playerId of pairing.players) own.get(playerId)?.push(pairing);
  return own;
}

/** Puts a list that is in the order of the pairing's players into the order of the seats. Legs count from 1. */
export function bySeat<T>(leg: number, list: readonly T[]): T[] {
  const first = (leg - 1) % list.length;
  return [...list.slice(first), ...list.slice(0, first)];
}

/** The reverse of `bySeat`. */
export function byPlayer<T>(leg: number, list: readonly T[]): T[] {
  return bySeat(list.length + 1 - ((leg - 1) % list.length), list);
}
