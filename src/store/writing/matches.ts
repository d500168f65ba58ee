import { sqltag as sql } from '@prisma/client/runtime/client';
import type { Result } from '../../contract/types';
import type { Change } from '../../match/draft';
import { awaitedPlayers, participantsOf } from '../../match/record';
import { type MatchAnswer, withResult } from '../../match/views';
import {
  advanceMatches,
  insertRows,
  type MatchNews,
  playerIds,
  type Row,
  type Transaction,
} from '../database/database';
import {
  changesLifecycle,
  lifecycleRow,
  moveRow,
  participantRow,
  progressRow,
  wholeRow,
} from '../matches/rows';
import { storeResults } from './results';
import { type Receipt, storeReceipt } from './tasks';

/** What must hold when a write is committed. Each changed match is checked for its version without one. */
export type Guard =
  /** A match that the write was based on, and does not change, is still at this version. */
  | { kind: 'unchanged'; matchId: string; version: number }
  /** The write gives a player one more unfinished match, and they have fewer than `limit`. */
  | { kind: 'room'; playerId: string; limit: number };

/** What is stored together, all or nothing. Plain data. */
export interface Write {
  /** At most one for each match. */
  changes: readonly Change[];
  guards: readonly Guard[];
  /** The answer is stored with the result of its match, if this write finishes that. */
  receipt?: Receipt & { answer: MatchAnswer };
}

/** Why a write was left out of its batch. */
export type Refused = 'conflict' | 'no-room';

/** A write's results by match, or why nothing of it was stored. */
export type WriteOutcome = Map<string, Result> | Refused;

/** Stores a batch with one statement for each table. The outcomes are in the order of the writes. */
export async function storeWrites(
  transaction: Transaction,
  writes: readonly Write[],
): Promise<WriteOutcome[]> {
  const refused = new Map<Write, Refused>();
  const remaining = (): Write[] => writes.filter((write) => !refused.has(write));
  for (const write of await withoutRoom(transaction, writes)) refused.set(write, 'no-room');
  for (const write of await outdated(transaction, remaining())) refused.set(write, 'conflict');
  for (const write of await advance(transaction, remaining())) refused.set(write, 'conflict');

  const changes = remaining().flatMap((write) => write.changes);
  const created = changes.flatMap(({ before, match }) => (before ? [] : [wholeRow(match)]));
  await insertRows(transaction, 'Match', created);
  await insertRows(transaction, 'Participant', changes.flatMap(participantRows), ['playerId', 'matchId']);
  const moves = changes.flatMap(({ match, steps }) => steps.map((step) => moveRow(match.id, step)));
  await insertRows(transaction, 'Move', moves);
  const finished = changes.flatMap(({ result }) => result ?? []);
  const results = await storeResults(transaction, finished);
  for (const { receipt } of remaining()) {
    if (receipt) await storeReceipt(transaction, { ...receipt, answer: withResult(receipt.answer, results) });
  }
  await transaction.announce(changes.map(newsOf));

  const resultsOf = ({ match: { id } }: Change): [string, Result][] => {
    const result = results.get(id);
    return result ? [[id, result]] : [];
  };
  return writes.map((write) => refused.get(write) ?? new Map(write.changes.flatMap(resultsOf)));
}

/** Counted here, not by the caller, so that requests made at once cannot all slip under the limit. */
async function withoutRoom(transaction: Transaction, writes: readonly Write[]): Promise<Write[]> {
  const claimsOf = ({ guards }: Write): Extract<Guard, { kind: 'room' }>[] =>
    guards.filter((guard) => guard.kind === 'room');
  const ids = writes.flatMap(claimsOf).map(({ playerId }) => playerId);
  if (ids.length === 0) return [];
  const rows = await transaction.run<Pick<Row<'Participant'>, 'playerId'> & { count: number | bigint }>(sql`
    SELECT "playerId", count(*) AS "count" FROM "Participant"
    WHERE "playerId" IN ${playerIds(transaction, ids)} AND "unfinished" = true AND ("created" OR "seats" > 0)
    GROUP BY "playerId"`);
  const counts = new Map(rows.map(({ playerId, count }) => [playerId, Number(count)]));
  const add = (playerId: string, more: number): number => {
    const count = (counts.get(playerId) ?? 0) + more;
    counts.set(playerId, count);
    return count;
  };
  return writes.filter((write) => {
    const over = claimsOf(write).filter(({ playerId, limit }) => add(playerId, 1) > limit);
    if (over.length > 0) for (const { playerId } of claimsOf(write)) add(playerId, -1);
    return over.length > 0;
  });
}

/** The versions that a write is based on, by match. */
function basisOf({ changes, guards }: Write): [string, number][] {
  return [
    ...changes.flatMap(({ before }): [string, number][] => (before ? [[before.id, before.version]] : [])),
    ...guards.flatMap((guard): [string, number][] =>
      guard.kind === 'unchanged' ? [[guard.matchId, guard.version]] : [],
    ),
  ];
}

/**
 * Finds the writes that must not begin. One that rests on a single changed match is left to its `UPDATE`. One
 * that rests on more could be half done by then, so its matches are locked and checked first.
 */
async function outdated(transaction: Transaction, writes: readonly Write[]): Promise<Write[]> {
  const checked = writes.filter(
    (write) => basisOf(write).length > 1 || write.guards.some(({ kind }) => kind === 'unchanged'),
  );
  const ids = checked.flatMap(basisOf).map(([id]) => ({ id }));
  const rows =
    ids.length === 0
      ? []
      : await transaction.run<Pick<Row<'Match'>, 'id' | 'version'>>(sql`
          SELECT "id", "version" FROM "Match" WHERE "id" IN (${transaction.select('Match', ids)})
          ORDER BY "id" ${transaction.forUpdate}`);
  const versions = new Map(rows.map(({ id, version }) => [id, version]));
  const changedInBatch = new Set<string>();
  return writes.filter((write) => {
    const stale = basisOf(write).some(
      ([id, version]) => changedInBatch.has(id) || (checked.includes(write) && versions.get(id) !== version),
    );
    if (!stale) for (const { match } of write.changes) changedInBatch.add(match.id);
    return stale;
  });
}

/** Updates the matches that exist. The database is the judge: returns the writes whose match had moved on. */
async function advance(transaction: Transaction, writes: readonly Write[]): Promise<Write[]> {
  const updates = writes.flatMap((write) =>
    write.changes.flatMap(({ before, match }) =>
      before ? [{ write, match, lifecycle: changesLifecycle(before, match) }] : [],
    ),
  );
  // Naming an indexed column in an UPDATE rewrites its index entry, so plain moves leave them out.
  const moved = updates.filter(({ lifecycle }) => !lifecycle).map(({ match }) => progressRow(match));
  const changed = updates.filter(({ lifecycle }) => lifecycle).map(({ match }) => lifecycleRow(match));
  const advanced = new Set([
    ...(await advanceMatches(transaction, moved)),
    ...(await advanceMatches(transaction, changed)),
  ]);
  return updates.filter(({ match }) => !advanced.has(match.id)).map(({ write }) => write);
}

function participantRows({ before, match }: Change): Row<'Participant'>[] {
  if (before && !changesLifecycle(before, match)) return [];
  return [...new Set([...participantsOf(before), ...participantsOf(match)])].map((id) =>
    participantRow(match, id),
  );
}

function newsOf({ before, match }: Change): MatchNews {
  return { matchId: match.id, movesBefore: before?.position?.moveCount ?? 0, awaited: awaitedPlayers(match) };
}
