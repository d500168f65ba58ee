import { randomUUID } from 'node:crypto';
import { folded } from '../../engine/labels';
import type { PlayerRecord, RulesId } from '../../match/record';
import type { Outage } from '../../match/timing';
import type { Transaction } from '../database/database';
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
  { client }: Transaction,
  receipt: Receipt & { answer: unknown },
): Promise<void> {
  const { playerId, key, fingerprint, answer, at, expiresAt } = receipt;
  const stored = await client.$executeRaw`
    INSERT INTO "Receipt" ("playerId", "key", "fingerprint", "answer", "expiresAt")
    VALUES (${playerId}, ${key}, ${fingerprint}, ${JSON.stringify(answer)}, ${new Date(expiresAt)})
    ON CONFLICT ("playerId", "key") DO UPDATE
    SET "fingerprint" = excluded."fingerprint", "answer" = excluded."answer", "expiresAt" = excluded."expiresAt"
    WHERE "Receipt"."expiresAt" <= ${new Date(at)}`;
  if (stored === 0) throw new ReceiptTaken();
}

async function deleteReceipts({ client }: Transaction, expiredBy: Date): Promise<void> {
  await client.receipt.deleteMany({ where: { expiresAt: { lte: expiredBy } } });
}

async function addPlayer(
  { client }: Transaction,
  { id, name, createdAt, hash }: PlayerRecord & { hash: string },
): Promise<void> {
  await client.player.create({ data: { id, name, nameKey: folded(name), createdAt: new Date(createdAt) } });
  await client.token.create({ data: { hash, playerId: id } });
}

async function replaceToken(
  transaction: Transaction,
  { playerId, hash, now, only }: { playerId: string; hash: string; now: number; only?: string },
): Promise<string[]> {
  const revoked = await transaction.client.token.updateManyAndReturn({
    where: { playerId, revokedAt: null, hash: only },
    data: { revokedAt: new Date(now) },
  });
  if (only && revoked.length === 0) return [];
  await transaction.client.token.create({ data: { hash, playerId } });
  await transaction.announce(revoked.map((token) => ({ revokedToken: token.hash })));
  return revoked.map((token) => token.hash);
}

async function beat(
  { client }: Transaction,
  { at, tolerance, proveRoom }: { at: number; tolerance: number; proveRoom: boolean },
): Promise<Outage | null> {
  const beatAt = new Date(at);
  if (proveRoom) {
    // An expired receipt, which upkeep then prunes.
    const blank = { playerId: '', fingerprint: '', expiresAt: new Date(0) };
    await client.receipt.create({ data: { ...blank, key: randomUUID(), answer: ' '.repeat(BALLAST) } });
  }
  // Changes nothing in a row that exists, but locks it, so that two nodes never record one gap twice.
  const last = await client.heartbeat.upsert({
    where: { id: 1 },
    create: { id: 1, beatAt },
    update: { id: 1 },
  });
  const gap = at - last.beatAt.getTime();
  // A little ahead is another node's clock. Far ahead, the time has been set back, and we start afresh.
  if (gap > 0 || gap < -10_000) await client.heartbeat.updateMany({ data: { beatAt } });
  if (gap <= tolerance) return null;
  await client.outage.create({ data: { startedAt: last.beatAt, endedAt: beatAt } });
  return { startedAt: last.beatAt.getTime(), endedAt: at };
}

async function recordAbsences(
  { client }: Transaction,
  { gone, back, at }: { gone: readonly RulesId[]; back: readonly RulesId[]; at: number },
): Promise<void> {
  for (const { game, rulesVersion } of gone) {
    await client.$executeRaw`INSERT INTO "GameAbsence" ("game", "rulesVersion", "startedAt")
      VALUES (${game}, ${rulesVersion}, ${new Date(at)}) ON CONFLICT DO NOTHING`;
  }
  for (const { game, rulesVersion } of back)
    await client.gameAbsence.updateMany({
      where: { game, rulesVersion, endedAt: null },
      data: { endedAt: new Date(at) },
    });
}

const tasks = { storeReceipt, deleteReceipts, addPlayer, replaceToken, beat, recordAbsences };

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
