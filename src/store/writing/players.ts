import { empty, sqltag as sql } from '@prisma/client/runtime/client';
import { EVERY_LABEL, type PlayerRecord, type PlayerStatus } from '../../player/record';
import { type Row, sqlDate, type Transaction } from '../database/database';
import { lookAlike, lookupKeysOf, nameKeyOf, skeletonOf } from '../name-keys';
import { type Receipt, storeReceipt } from './receipts';

// The tasks that write players, their tokens and their pending changes.

const DELETED_AT_ONCE = 1000;

export interface NewToken {
  hash: string;
  receipt?: Receipt & { answer: unknown };
}

export interface PlayerEdit {
  playerId: string;
  /** With `erased`, the name that stands in for theirs. */
  name?: string;
  status?: PlayerStatus;
  nameLocked?: boolean;
  clearLabels?: boolean;
  byOperator: boolean;
  receipt?: Receipt & { answer: unknown };
  /** Tells this change from the player's earlier ones. */
  stamp: string;
  now: number;
}

/** The name of somebody else that this one could pose as. No other name is given out until the transaction ends. */
async function doubleOf(transaction: Transaction, name: string, ownId: string): Promise<string | undefined> {
  await transaction.lock('names');
  const rows = await transaction.run<Pick<Row<'Player'>, 'id' | 'name'>>(sql`
    SELECT "id", "name" FROM "Player" WHERE "skeleton" = ${skeletonOf(name)}
    UNION SELECT "id", "name" FROM "Player" WHERE "nameKey" IN ${transaction.list(lookupKeysOf(name))}`);
  return rows.find((row) => row.id !== ownId && lookAlike(row.name, name))?.name;
}

async function addToken(
  transaction: Transaction,
  playerId: string,
  { hash, receipt }: NewToken,
): Promise<void> {
  await transaction.insert('Token', [{ hash, playerId, revokedAt: null }]);
  if (receipt) await storeReceipt(transaction, receipt);
}

async function addPlayer(
  transaction: Transaction,
  { player: { id, name, status, nameLocked, createdAt }, token }: { player: PlayerRecord; token: NewToken },
): Promise<{ takenBy?: string }> {
  const takenBy = await doubleOf(transaction, name, id);
  if (takenBy !== undefined) return { takenBy };
  await transaction.insert('Player', [
    {
      id,
      name,
      nameKey: nameKeyOf(name),
      skeleton: skeletonOf(name),
      status,
      nameLocked,
      createdAt: sqlDate(createdAt),
    },
  ]);
  await addToken(transaction, id, token);
  return {};
}

/** Gives a player a second token. */
function lendToken(
  transaction: Transaction,
  { playerId, hash }: { playerId: string; hash: string },
): Promise<void> {
  return addToken(transaction, playerId, { hash });
}

async function revokeTokens(
  { run, announce }: Transaction,
  playerId: string,
  now: number,
  only?: string,
): Promise<string[]> {
  const revoked = await run<Pick<Row<'Token'>, 'hash'>>(sql`
    UPDATE "Token" SET "revokedAt" = ${sqlDate(now)}
    WHERE "playerId" = ${playerId} AND "revokedAt" IS NULL ${only ? sql`AND "hash" = ${only}` : empty} RETURNING "hash"`);
  await announce(revoked.map(({ hash }) => ({ revokedToken: hash })));
  return revoked.map(({ hash }) => hash);
}

/** `undefined` for one who has been erased. */
async function lockPlayer(
  { run, forUpdate }: Transaction,
  id: string,
): Promise<Pick<Row<'Player'>, 'name' | 'status' | 'nameLocked'> | undefined> {
  const [row] = await run<Pick<Row<'Player'>, 'name' | 'status' | 'nameLocked'>>(
    sql`SELECT "name", "status", "nameLocked" FROM "Player" WHERE "id" = ${id} ${forUpdate}`,
  );
  return row?.status === 'erased' ? undefined : row;
}

/** Returns the hashes that it revoked, or `null` if it did nothing. With `only`, that token must still be the player's. */
async function replaceToken(
  transaction: Transaction,
  { playerId, token, now, only }: { playerId: string; token: NewToken; now: number; only?: string },
): Promise<string[] | null> {
  if (!(await lockPlayer(transaction, playerId))) return null;
  const revoked = await revokeTokens(transaction, playerId, now, only);
  if (only && revoked.length === 0) return null;
  await addToken(transaction, playerId, token);
  return revoked;
}

/** The hashes of the tokens that an edit revoked, or why it stored nothing. */
type EditOutcome = { revoked: string[] } | { takenBy: string } | 'erased' | 'locked';

/** Changes a player and, in the same commit, notes that their matches have yet to follow. */
async function editPlayer(transaction: Transaction, edit: PlayerEdit): Promise<EditOutcome> {
  const { run, insert, announce } = transaction;
  const { playerId, clearLabels, byOperator, receipt, stamp, now } = edit;
  await transaction.lock('names');
  const before = await lockPlayer(transaction, playerId);
  if (!before) return 'erased';
  const { name = before.name, status = before.status, nameLocked = before.nameLocked } = edit;
  const [erases, renames] = [status === 'erased', name !== before.name];
  if (renames && !erases && before.nameLocked && !byOperator) return 'locked';
  if (renames) {
    const takenBy = erases ? undefined : await doubleOf(transaction, name, playerId);
    if (takenBy !== undefined) return { takenBy };
    // Nothing that can be typed has a capital in its key, so an erased player is found by no name.
    const [key, skeleton] = erases ? [`ERASED ${playerId}`, ''] : [nameKeyOf(name), skeletonOf(name)];
    await run(sql`UPDATE "Player" SET "name" = ${name}, "nameKey" = ${key}, "skeleton" = ${skeleton}
      WHERE "id" = ${playerId}`);
  }
  await run(sql`UPDATE "Player" SET "status" = ${status}, "nameLocked" = ${nameLocked ? sql`true` : sql`false`}
    WHERE "id" = ${playerId}`);
  if (receipt) await storeReceipt(transaction, receipt);
  await announce([{ changedPlayer: playerId }]);
  if (!renames && !clearLabels && status === before.status) return { revoked: [] };

  const [pending] = await run<Row<'Amendment'>>(
    sql`SELECT * FROM "Amendment" WHERE "playerId" = ${playerId}`,
  );
  const former = new Set<string>(JSON.parse(pending?.formerNames ?? '[]'));
  if (renames) former.add(before.name);
  if (clearLabels) former.add(EVERY_LABEL);
  const formerNames = JSON.stringify([...former]);
  await insert(
    'Amendment',
    [
      {
        playerId,
        stamp,
        formerNames,
        doneUpTo: '',
        touchedAt: sqlDate(now),
        erasedByOperator: erases && byOperator,
      },
    ],
    ['playerId'],
  );
  return { revoked: erases ? await revokeTokens(transaction, playerId, now) : [] };
}

/** False if the player has been changed again, or the work has been finished elsewhere. */
async function noteProgress(
  { run }: Transaction,
  { playerId, stamp, doneUpTo, now }: { playerId: string; stamp: string; doneUpTo: string; now: number },
): Promise<boolean> {
  const noted = await run(sql`UPDATE "Amendment" SET "doneUpTo" = ${doneUpTo}, "touchedAt" = ${sqlDate(now)}
    WHERE "playerId" = ${playerId} AND "stamp" = ${stamp} RETURNING "stamp"`);
  return noted.length > 0;
}

/** Deletes some of what an erased player alone had a use for. True once none is left. */
async function dropBelongings({ run }: Transaction, playerId: string): Promise<boolean> {
  await run(sql`DELETE FROM "Standing" WHERE "playerId" = ${playerId}`);
  const deleted = await run(sql`DELETE FROM "Receipt" WHERE "playerId" = ${playerId} AND "key" IN (
    SELECT "key" FROM "Receipt" WHERE "playerId" = ${playerId} LIMIT ${DELETED_AT_ONCE}) RETURNING "key"`);
  return deleted.length < DELETED_AT_ONCE;
}

async function closeAccountChange(
  { run }: Transaction,
  { playerId, stamp }: { playerId: string; stamp: string },
): Promise<void> {
  await run(sql`DELETE FROM "Amendment" WHERE "playerId" = ${playerId} AND "stamp" = ${stamp}`);
}

/** Gives some of the players of an earlier release their skeletons. True once all have one. */
async function fillSkeletons({ run }: Transaction, most: number): Promise<boolean> {
  const rows = await run<Pick<Row<'Player'>, 'id' | 'name'>>(
    sql`SELECT "id", "name" FROM "Player" WHERE "skeleton" IS NULL LIMIT ${most}`,
  );
  for (const { id, name } of rows)
    await run(
      sql`UPDATE "Player" SET "skeleton" = ${skeletonOf(name)} WHERE "id" = ${id} AND "name" = ${name}`,
    );
  return rows.length < most;
}

export const playerTasks = {
  addPlayer,
  lendToken,
  replaceToken,
  editPlayer,
  noteProgress,
  dropBelongings,
  closeAccountChange,
  fillSkeletons,
};
