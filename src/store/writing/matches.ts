import { sqltag as sql } from '@prisma/client/runtime/client';
import type { Result } from '../../contract/types';
import { withResult } from '../../match/views';
import type { Row, Transaction } from '../database/database';
import { storeReceipt } from './receipts';
import { storeRenames } from './renames';
import { storeResults } from './results';
import { claimVersion, markLegsDue, storeTournament } from './tournaments';
import type { Guard, Write } from './write';

/** Why a write was left out of its batch. */
export type Refused = 'conflict' | 'no-room' | 'player-changed';

/** The results of the matches that a write finished, or why nothing of it was stored. */
export type WriteOutcome = Result[] | Refused;

/** Stores a batch, one table after another. The outcomes are in the order of the writes. */
export async function storeWrites(
  transaction: Transaction,
  writes: readonly Write[],
): Promise<WriteOutcome[]> {
  const refused = new Map<Write, Refused>();
  const remaining = (): Write[] => writes.filter((write) => !refused.has(write));
  for (const write of await withChangedPlayers(transaction, writes)) refused.set(write, 'player-changed');
  for (const write of await withoutRoom(transaction, remaining())) refused.set(write, 'no-room');
  for (const write of await outdated(transaction, remaining())) refused.set(write, 'conflict');
  for (const write of remaining())
    if (write.tournament && !(await claimVersion(transaction, write.tournament)))
      refused.set(write, 'conflict');
  for (const write of await advance(transaction, remaining())) refused.set(write, 'conflict');

  const changes = remaining().flatMap((write) => write.changes);
  await transaction.insert(
    'Match',
    changes.flatMap((change) => (change.kind === 'created' ? [change.match] : [])),
  );
  await transaction.insert(
    'Participant',
    changes.flatMap(({ participants }) => participants),
    ['playerId', 'matchId'],
  );
  await transaction.insert(
    'Move',
    changes.flatMap(({ moves, rename }) => (rename ? [] : moves)),
  );
  await storeRenames(transaction, changes);
  for (const { tournament } of remaining()) if (tournament) await storeTournament(transaction, tournament);
  await markLegsDue(
    transaction,
    changes.flatMap(({ match, endsLeg }) => (endsLeg ? [match.id] : [])),
  );
  const finished = changes.flatMap(({ result }) => result ?? []);
  const results = await storeResults(transaction, finished);
  for (const { receipt } of remaining()) {
    if (!receipt) continue;
    const answer = receipt.matchId === undefined ? receipt.answer : withResult(receipt.answer, results);
    await storeReceipt(transaction, { ...receipt, answer });
  }
  await transaction.announce(changes.map(({ news }) => news));

  const resultsOf = ({ changes: own }: Write): Result[] =>
    results.filter(({ matchId }) => own.some(({ match }) => match.id === matchId));
  return writes.map((write) => refused.get(write) ?? resultsOf(write));
}

/** Finds the writes that name a player who has changed. It locks the players, so a later rename sees these writes. */
async function withChangedPlayers(transaction: Transaction, writes: readonly Write[]): Promise<Write[]> {
  const claimsOf = ({ guards }: Write): Extract<Guard, { kind: 'player' }>[] =>
    guards.filter((guard) => guard.kind === 'player');
  const ids = writes.flatMap(claimsOf).map(({ playerId }) => playerId);
  if (ids.length === 0) return [];
  const rows = await transaction.run<Pick<Row<'Player'>, 'id' | 'name' | 'status'>>(sql`
    SELECT "id", "name", "status" FROM "Player" WHERE "id" IN ${transaction.list(ids)} ${transaction.forShare}`);
  const players = new Map(rows.map((row) => [row.id, row]));
  return writes.filter((write) =>
    claimsOf(write).some(({ playerId, name, active }) => {
      const player = players.get(playerId);
      return (name !== undefined && player?.name !== name) || (active && player?.status !== 'active');
    }),
  );
}

/** Counted here, not by the caller, so that requests made at once cannot all slip under the limit. */
async function withoutRoom(transaction: Transaction, writes: readonly Write[]): Promise<Write[]> {
  const claimsOf = ({ guards }: Write): Extract<Guard, { kind: 'room' }>[] =>
    guards.filter((guard) => guard.kind === 'room');
  const ids = writes.flatMap(claimsOf).map(({ playerId }) => playerId);
  if (ids.length === 0) return [];
  const rows = await transaction.run<Pick<Row<'Participant'>, 'playerId'> & { count: number }>(sql`
    SELECT "playerId", count(*) AS "count" FROM "Participant"
    WHERE "playerId" IN ${transaction.list(ids)} AND "unfinished" = true AND ("created" OR "seats" > 0)
    GROUP BY "playerId"`);
  const counts = new Map(rows.map(({ playerId, count }) => [playerId, count]));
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
    ...changes.flatMap(({ kind, match }): [string, number][] =>
      kind === 'created' ? [] : [[match.id, match.version - 1]],
    ),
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
  const ids = checked.flatMap(basisOf).map(([id]) => id);
  const rows =
    ids.length === 0
      ? []
      : await transaction.run<Pick<Row<'Match'>, 'id' | 'version'>>(sql`
          SELECT "id", "version" FROM "Match" WHERE "id" IN ${transaction.list(ids)}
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
  const changes = writes.flatMap((write) => write.changes);
  const advanced = new Set<string>();
  for (const kind of ['moved', 'changed']) {
    const rows = changes.flatMap((change) => (change.kind === kind ? [change.match] : []));
    for (const id of await transaction.advance(rows)) advanced.add(id);
  }
  return writes.filter((write) =>
    write.changes.some(({ kind, match }) => kind !== 'created' && !advanced.has(match.id)),
  );
}
