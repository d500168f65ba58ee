import type { Change } from '../../match/draft';
import {
  awaitedPlayers,
  hasEnded,
  participantsOf,
  type StepRecord,
  type UnratedResult,
} from '../../match/record';
import type { Rename } from '../../match/renamed-answers';
import type { MatchAnswer } from '../../match/views';
import type { MatchNews, MatchUpdate, NewRow, Row } from '../database/database';
import {
  changesLifecycle,
  lifecycleRow,
  moveRow,
  participantRow,
  progressRow,
  wholeRow,
} from '../matches/rows';
import type { TournamentRows } from '../tournaments/rows';
import type { Receipt } from './receipts';

/** Past this many bytes, a write is committed apart from others, and its moves are not kept in memory. */
const LARGE_WRITE = 64 * 1024;

/** A move's other columns. */
const MOVE_ROW_BYTES = 80;
/** An estimate of the pages of results and receipts that a rename in one match touches. */
const RENAME_BYTES = 8 * 1024;

/** What must hold when a write is committed. Each changed match is checked for its version without one. */
export type Guard =
  /** A match that the write was based on, and does not change, is still at this version. */
  | { kind: 'unchanged'; matchId: string; version: number }
  /** The write gives a player one more unfinished match, and they have fewer than `limit`. */
  | { kind: 'room'; playerId: string; limit: number }
  /** The write holds this name for a player, and it is still theirs. With `active`, they are not suspended either. */
  | { kind: 'player'; playerId: string; name?: string; active: boolean };

/** A change as the tables take it. */
export type ChangeRows = {
  participants: Row<'Participant'>[];
  moves: NewRow<'Move'>[];
  result: UnratedResult | null;
  /** With this, `moves` replace those that are stored. */
  rename?: Rename;
  /** It ends a tournament's match. */
  endsLeg?: boolean;
  news: MatchNews;
  /** About how much it adds to the database. */
  bytes: number;
} & ({ kind: 'created'; match: Row<'Match'> } | { kind: 'moved' | 'changed'; match: MatchUpdate });

/** What is stored together, all or nothing. Plain data, which goes to the thread that commits. */
export interface Write {
  /** At most one for each match. */
  changes: readonly ChangeRows[];
  guards: readonly Guard[];
  /** A write with this may only create matches. Its version is raised before any other match's could be checked. */
  tournament?: TournamentRows;
  /** An answer that shows a match is stored with its result, if this write finishes it. */
  receipt?: Receipt & ({ answer: MatchAnswer; matchId: string } | { answer: unknown; matchId?: undefined });
}

export type MoveRows = Pick<ChangeRows, 'moves' | 'bytes'>;

export function bytesOf({ changes }: Pick<Write, 'changes'>): number {
  return changes.reduce((sum, { bytes }) => sum + bytes, 0);
}

export function isLargeWrite(write: Pick<Write, 'changes'>): boolean {
  return bytesOf(write) > LARGE_WRITE;
}

/** Pauses between moves, as one may have megabytes of events. */
export function* moveRowsOf(matchId: string, steps: readonly StepRecord[]): Generator<void, MoveRows> {
  const moves: NewRow<'Move'>[] = [];
  let bytes = 0;
  for (const step of steps) {
    if (moves.length > 0) yield;
    const row = moveRow(matchId, step);
    const events = row.events.length > LARGE_WRITE ? Buffer.from(row.events) : row.events;
    bytes += MOVE_ROW_BYTES + Buffer.byteLength(row.move) + Buffer.byteLength(events);
    moves.push(events === row.events ? row : { ...row, events });
  }
  return { moves, bytes };
}

export function rowsOf({ before, match, result, rename }: Change, { moves, bytes }: MoveRows): ChangeRows {
  const awaited = awaitedPlayers(match);
  const news = {
    matchId: match.id,
    movesBefore: before?.position?.moveCount ?? 0,
    awaited,
    released: before ? awaitedPlayers(before).filter((id) => !awaited.includes(id)) : [],
  };
  // Naming an indexed column in an UPDATE rewrites its index entry, so plain moves leave them out.
  if (before && !changesLifecycle(before, match))
    return { kind: 'moved', match: progressRow(match), participants: [], moves, result, news, bytes };

  const endsLeg = match.tournamentId !== null && hasEnded(match) && !(before && hasEnded(before));
  // Whoever chose a label that a rematch has taken over has no other part in it, but their erasure must find it.
  const labellers = match.seats.flatMap(({ preset }) => preset.labelledBy ?? []);
  const players = new Set([...participantsOf(before), ...participantsOf(match), ...labellers]);
  const participants = [...players]
    .map((id) => participantRow(match, id))
    .filter((row) => !before || JSON.stringify(row) !== JSON.stringify(participantRow(before, row.playerId)));
  if (before) {
    const row = lifecycleRow(match);
    // Only a match that starts grows by more than its moves.
    if (before.status === 'waiting') bytes += sizeOf(row);
    if (rename) bytes += RENAME_BYTES;
    return { kind: 'changed', match: row, participants, moves, result, rename, endsLeg, news, bytes };
  }
  const row = wholeRow(match);
  return {
    kind: 'created',
    match: row,
    participants,
    moves,
    result,
    endsLeg,
    news,
    bytes: bytes + sizeOf(row),
  };
}

function sizeOf({ seats, position }: Pick<Row<'Match'>, 'seats' | 'position'>): number {
  return Buffer.byteLength(seats) + Buffer.byteLength(position ?? '');
}
