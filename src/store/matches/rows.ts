import type { Abort, Clock, MatchStatus, Result } from '../../contract/types';
import type { Mover } from '../../engine/referee';
import {
  dueAtOf,
  hasEnded,
  isJoinable,
  type MatchRecord,
  type SeatRecord,
  seatsOf,
  type StepRecord,
  type Timing,
} from '../../match/record';
import { clockOf } from '../../match/timing';
import { type Row, sqlDate } from '../database/database';
import type { Match as MatchRow } from '../generated/sqlite/client';

// Records to rows and back. A spread that adds keys is slow in Node, hence `Object.assign`.
// The casts narrow text columns that only this file writes.

/** A seat as stored: by the player's id alone. */
export type StoredSeat = Omit<SeatRecord, 'player'> & { playerId: string | null };

const UNKNOWN_ABORT = JSON.stringify({ reason: 'unknown', seats: [] } satisfies Abort);

function maskOf(seats: readonly number[]): number {
  return seats.reduce((mask, seat) => mask | (1 << seat), 0);
}

type ProgressColumn = 'id' | 'version' | 'position' | 'awaiting' | keyof Timing | 'dueAt';
type LifecycleColumn =
  ProgressColumn | 'status' | 'rated' | 'hints' | 'seats' | 'joinable' | 'rematchId' | 'abort' | 'startedAt';

/** The columns that every move changes. */
export function progressRow({
  id,
  version,
  position,
  timing,
}: MatchRecord): Pick<Row<'Match'>, ProgressColumn> {
  return {
    id,
    version,
    position: position && JSON.stringify(position),
    awaiting: maskOf(position?.awaiting ?? []),
    waitingSince: sqlDate(timing.waitingSince),
    timedFrom: sqlDate(timing.timedFrom),
    deadline: sqlDate(timing.deadline),
    warned: timing.warned,
    expiresAt: sqlDate(timing.expiresAt),
    dueAt: sqlDate(dueAtOf(timing)),
  };
}

/** Whether more changed than `progressRow` holds. */
export function changesLifecycle(before: MatchRecord, after: MatchRecord): boolean {
  return (
    before.status !== after.status ||
    before.rated !== after.rated ||
    before.seats !== after.seats ||
    before.rematchId !== after.rematchId
  );
}

/** All the columns that ever change. */
export function lifecycleRow(match: MatchRecord): Pick<Row<'Match'>, LifecycleColumn> {
  const seats = match.seats.map(({ player, ...seat }): StoredSeat => ({
    playerId: player?.id ?? null,
    ...seat,
  }));
  return Object.assign(progressRow(match), {
    status: match.status,
    rated: match.rated,
    hints: match.hints,
    seats: JSON.stringify(seats),
    joinable: isJoinable(match),
    rematchId: match.rematchId,
    abort: match.abort && JSON.stringify(match.abort),
    startedAt: sqlDate(match.startedAt),
  });
}

export function wholeRow(match: MatchRecord): Row<'Match'> {
  return Object.assign(lifecycleRow(match), {
    game: match.game,
    rulesVersion: match.rulesVersion,
    options: JSON.stringify(match.options),
    seed: match.seed,
    seedChosen: match.seedChosen,
    listed: match.listed,
    tag: match.tag,
    clockSeconds: match.clock?.seconds ?? null,
    onTimeout: match.clock?.onTimeout ?? null,
    noShow: match.clock?.noShow ?? null,
    tournamentId: match.tournamentId,
    creatorId: match.creatorId,
    queueTerms: match.queue?.terms ?? null,
    queueNumber: match.queue?.number ?? null,
    createdAt: sqlDate(match.createdAt),
  });
}

export function matchOf(row: MatchRow, seats: readonly SeatRecord[], result: Result | null): MatchRecord {
  const { clockSeconds: seconds, queueTerms: terms, queueNumber: number } = row;
  return {
    id: row.id,
    game: row.game,
    rulesVersion: row.rulesVersion,
    options: JSON.parse(row.options),
    seed: row.seed,
    seedChosen: row.seedChosen,
    rated: row.rated,
    hints: row.hints && !row.rated,
    listed: row.listed,
    tag: row.tag,
    clock:
      seconds === null
        ? null
        : clockOf(seconds, row.onTimeout as Clock['onTimeout'], row.noShow as Clock['noShow']),
    tournamentId: row.tournamentId,
    creatorId: row.creatorId,
    queue: terms === null || number === null ? null : { terms, number },
    createdAt: row.createdAt.getTime(),
    status: row.status as MatchStatus,
    seats,
    rematchId: row.rematchId,
    startedAt: row.startedAt?.getTime() ?? null,
    version: row.version,
    position: row.position === null ? null : JSON.parse(row.position),
    timing: {
      waitingSince: row.waitingSince.getTime(),
      timedFrom: row.timedFrom.getTime(),
      deadline: row.deadline?.getTime() ?? null,
      warned: row.warned,
      expiresAt: row.expiresAt?.getTime() ?? null,
    },
    result,
    abort: row.status === 'aborted' ? JSON.parse(row.abort ?? UNKNOWN_ABORT) : null,
  };
}

export function participantRow(match: MatchRecord, playerId: string): Row<'Participant'> {
  return {
    playerId,
    matchId: match.id,
    seats: maskOf(seatsOf(match, playerId)),
    invited: match.seats.some(({ status, player }) => status === 'invited' && player?.id === playerId),
    created: match.creatorId === playerId,
    unfinished: !hasEnded(match),
  };
}

export function moveRow(matchId: string, step: StepRecord): Row<'Move'> {
  return {
    matchId,
    number: step.number,
    turn: step.turn,
    round: step.round,
    seat: step.seat,
    madeBy: step.by,
    move: JSON.stringify(step.move),
    events: JSON.stringify(step.events),
    roundWinner: step.roundWinner,
    madeAt: sqlDate(step.at),
  };
}

export function stepOf({
  number,
  turn,
  round,
  seat,
  madeBy,
  move,
  events,
  roundWinner,
  madeAt,
}: Row<'Move'>): StepRecord {
  const made = { by: madeBy as Mover, move: JSON.parse(move), events: JSON.parse(events) };
  return { number, turn, round, seat, ...made, roundWinner, at: Date.parse(madeAt) };
}
