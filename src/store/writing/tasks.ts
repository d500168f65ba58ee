import { randomUUID } from 'node:crypto';
import { empty, sqltag as sql } from '@prisma/client/runtime/client';
import { folded } from '../../engine/labels';
import type { PlayerRecord, RulesId } from '../../match/record';
import type { PendingRequest } from '../../match/time-outs';
import { type Row, sqlDate, type Transaction } from '../database/database';
import { ReceiptTaken } from '../failures';

// The writes that change no match, and are too rare to need batching. Each takes plain data, awaits only the
// database, and may be run twice.

/** In bytes: more than any ordinary move writes. */
const BALLAST = 256 * 1024;

/** A request that had an idempotency key. */
export interface Receipt {
  playerId: string;
  key: string;
  fingerprint: string;
  /** The request's time: an older receipt that has expired by then gives way. */
  at: number;
  expiresAt: number;
}

/** Must share a transaction with the request's effect, so that neither is stored without the other. */
export async function storeReceipt(
  { run }: Transaction,
  receipt: Receipt & { answer: unknown },
): Promise<void> {
  const { playerId, key, fingerprint, answer, at, expiresAt } = receipt;
  const stored = await run(sql`
    INSERT INTO "Receipt" ("playerId", "key", "fingerprint", "answer", "expiresAt")
    VALUES (${playerId}, ${key}, ${fingerprint}, ${JSON.stringify(answer)}, ${sqlDate(expiresAt)})
    ON CONFLICT ("playerId", "key") DO UPDATE
    SET "fingerprint" = excluded."fingerprint", "answer" = excluded."answer", "expiresAt" = excluded."expiresAt"
    WHERE "Receipt"."expiresAt" <= ${sqlDate(at)} RETURNING "key"`);
  if (stored.length === 0) throw new ReceiptTaken();
}

async function deleteReceipts({ run }: Transaction, expiredBy: number): Promise<void> {
  await run(sql`DELETE FROM "Receipt" WHERE "expiresAt" <= ${sqlDate(expiredBy)}`);
}

async function addPlayer(
  { insert }: Transaction,
  { id, name, createdAt, hash }: PlayerRecord & { hash: string },
): Promise<void> {
  await insert('Player', [{ id, name, nameKey: folded(name), createdAt: sqlDate(createdAt) }]);
  await insert('Token', [{ hash, playerId: id, revokedAt: null }]);
}

async function replaceToken(
  { run, insert, announce }: Transaction,
  { playerId, hash, now, only }: { playerId: string; hash: string; now: number; only?: string },
): Promise<string[]> {
  const revoked = await run<Pick<Row<'Token'>, 'hash'>>(sql`
    UPDATE "Token" SET "revokedAt" = ${sqlDate(now)}
    WHERE "playerId" = ${playerId} AND "revokedAt" IS NULL ${only ? sql`AND "hash" = ${only}` : empty} RETURNING "hash"`);
  if (only && revoked.length === 0) return [];
  await insert('Token', [{ hash, playerId, revokedAt: null }]);
  await announce(revoked.map((token) => ({ revokedToken: token.hash })));
  return revoked.map((token) => token.hash);
}

/** What a node has in hand: every request that reached it before `at` has been dealt with, but for `pending`. */
export interface NodeReport {
  at: number;
  pending: PendingRequest[];
}

interface Beat {
  at: number;
  tolerance: number;
  proveRoom: boolean;
  /** Where nodes share the database. Those that have been silent since `liveSince` are taken for dead. */
  node?: { id: string; pending: PendingRequest[]; liveSince: number };
}

async function beat(
  transaction: Transaction,
  { at, tolerance, proveRoom, node }: Beat,
): Promise<{ outage: boolean; others: NodeReport[] }> {
  const { run, insert } = transaction;
  const beatAt = sqlDate(at);
  if (proveRoom) {
    // An expired receipt, which upkeep then prunes.
    const blank = { playerId: '', fingerprint: '', expiresAt: sqlDate(0) };
    await insert('Receipt', [{ ...blank, key: randomUUID(), answer: ' '.repeat(BALLAST) }]);
  }
  // Changes nothing in a row that exists, but locks it, so that two nodes never record one gap twice.
  const [last] = await run<Pick<Row<'Heartbeat'>, 'beatAt'>>(sql`
    INSERT INTO "Heartbeat" ("id", "beatAt") VALUES (1, ${beatAt})
    ON CONFLICT ("id") DO UPDATE SET "beatAt" = "Heartbeat"."beatAt" RETURNING "beatAt"`);
  const lastAt = Date.parse(last?.beatAt ?? beatAt);
  const gap = at - lastAt;
  // A little ahead is another node's clock. Far ahead, the time has been set back, and we start afresh.
  if (gap > 0 || gap < -10_000) await run(sql`UPDATE "Heartbeat" SET "beatAt" = ${beatAt} WHERE "id" = 1`);
  const outage = gap > tolerance;
  if (outage) await insert('Outage', [{ endedAt: beatAt, startedAt: sqlDate(lastAt) }]);
  if (!node) return { outage, others: [] };

  await insert('Node', [{ id: node.id, beatAt, pending: JSON.stringify(node.pending) }], ['id']);
  await run(sql`DELETE FROM "Node" WHERE "beatAt" < ${sqlDate(node.liveSince)}`);
  const others = await run<Row<'Node'>>(sql`SELECT * FROM "Node" WHERE "id" <> ${node.id}`);
  return {
    outage,
    others: others.map((row) => ({ at: Date.parse(row.beatAt), pending: JSON.parse(row.pending) })),
  };
}

async function removeNode({ run }: Transaction, id: string): Promise<void> {
  await run(sql`DELETE FROM "Node" WHERE "id" = ${id}`);
}

async function recordAbsences(
  { run }: Transaction,
  { gone, back, at }: { gone: readonly RulesId[]; back: readonly RulesId[]; at: number },
): Promise<void> {
  for (const { game, rulesVersion } of gone) {
    await run(sql`INSERT INTO "GameAbsence" ("game", "rulesVersion", "startedAt")
      VALUES (${game}, ${rulesVersion}, ${sqlDate(at)}) ON CONFLICT DO NOTHING`);
  }
  for (const { game, rulesVersion } of back) {
    await run(sql`UPDATE "GameAbsence" SET "endedAt" = ${sqlDate(at)}
      WHERE "game" = ${game} AND "rulesVersion" = ${rulesVersion} AND "endedAt" IS NULL`);
  }
}

const tasks = { storeReceipt, deleteReceipts, addPlayer, replaceToken, beat, removeNode, recordAbsences };

export type TaskName = keyof typeof tasks;
export type TaskInput<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;

export interface Task<Name extends TaskName = TaskName> {
  name: Name;
  input: TaskInput<Name>;
}

export function runTask<Name extends TaskName>(
  transaction: Transaction,
  { name, input }: Task<Name>,
): Promise<TaskOutput<Name>> {
  const byName: {
    [One in TaskName]: (transaction: Transaction, input: TaskInput<One>) => Promise<TaskOutput<One>>;
  } = tasks;
  return byName[name](transaction, input);
}
