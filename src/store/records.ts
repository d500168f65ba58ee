import type { Clock, MatchStatus, Result, SeatResult } from '../contract/types';
import type { Position, Step } from '../engine/referee';

// Times in records are milliseconds since 1970. Records are never changed, only replaced.

export interface PlayerRecord {
  id: string;
  name: string;
  createdAt: number;
}

/** What a request said about a seat. */
export interface SeatWishes {
  label?: string;
  setup?: object;
  entropy?: string;
}

export interface SeatRecord {
  status: 'open' | 'invited' | 'seated';
  player: Pick<PlayerRecord, 'id' | 'name'> | null;
  /** The seat was kept for this player, who therefore cannot leave it to somebody else. */
  reserved: boolean;
  /** From the creator. */
  preset: SeatWishes;
  /** From whoever joined. These win over the creator's, and leave with the joiner. */
  joined?: SeatWishes;
  /** The distinct label and the full setup, fixed when the match starts. */
  settled?: { label: string; setup: object | null };
}

export interface Timing {
  /** When the turn began, or the match began to wait. */
  waitingSince: number;
  /** Outages before this time are already counted in `deadline` and `expiresAt`. */
  timedFrom: number;
  deadline: number | null;
  /** A `warn` clock has run out on this turn. */
  warned: boolean;
  /** When the match counts as abandoned. */
  expiresAt: number | null;
}

export interface MatchRecord {
  id: string;
  game: string;
  rulesVersion: number;
  options: object;
  seed: string;
  seedChosen: boolean;
  rated: boolean;
  listed: boolean;
  tag: string | null;
  clock: Clock | null;
  creatorId: string;
  /** Set if matchmaking opened the match. */
  queue: { terms: string; number: number } | null;
  createdAt: number;
  status: MatchStatus;
  seats: readonly SeatRecord[];
  rematchId: string | null;
  startedAt: number | null;
  version: number;
  position: Position | null;
  timing: Timing;
  result: Result | null;
}

export interface StepRecord extends Step {
  at: number;
}

/** A result before the writer has rated it. */
export interface UnratedResult extends Omit<Result, 'seats'> {
  seats: Omit<SeatResult, 'rating'>[];
}

/** A match as it was committed, and the moves that this commit added. */
export interface Saved {
  match: MatchRecord;
  steps: readonly StepRecord[];
}

export interface Receipt {
  playerId: string;
  key: string;
  fingerprint: string;
  /** The request's time: an older receipt that has expired by then gives way. */
  at: number;
  expiresAt: number;
}

export function hasEnded({ status }: Pick<MatchRecord, 'status'>): boolean {
  return status === 'finished' || status === 'aborted';
}

export function isJoinable({ status, listed, seats }: MatchRecord): boolean {
  return status === 'waiting' && listed && seats.some((seat) => seat.status === 'open');
}

export function seatsOf({ seats }: MatchRecord, playerId: string | undefined): number[] {
  return seats.flatMap(({ status, player }, seat) =>
    status === 'seated' && player?.id === playerId ? [seat] : [],
  );
}

/** The players whom the match waits for, to move or to join. */
export function awaitedPlayers({ status, seats, position }: MatchRecord): string[] {
  const waitsFor = (seat: SeatRecord, index: number): boolean | undefined =>
    status === 'waiting' ? seat.status === 'invited' : position?.awaiting.includes(index);
  return seats.flatMap((seat, index) => (seat.player && waitsFor(seat, index) ? [seat.player.id] : []));
}

export function dueAtOf({ deadline, warned, expiresAt }: Timing): number | null {
  return deadline !== null && !warned ? deadline : expiresAt;
}
