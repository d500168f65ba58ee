import { randomUUID } from 'node:crypto';
import { sqltag as sql } from '@prisma/client/runtime/client';
import type { RulesId } from '../../match/record';
import type { PendingRequest } from '../../match/time-outs';
import { type Row, sqlDate, type Transaction } from '../database/database';
import { playerTasks } from './players';
import { deleteReceipts } from './receipts';
import { renameInTournaments } from './tournaments';

// The writes that change no match, and are too rare to need batching. Each takes plain data, awaits only the
// database, and may be run twice.

/** In bytes: more than any ordinary move writes. */
const BALLAST = 256 * 1024;

/** A node has answered every request that reached it before `at`, except for those in `pending`. */
export interface NodeReport {
  at: number;
  pending: PendingRequest[];
}

export interface OtherNode extends NodeReport {
  /** What it has loaded. */
  rules: readonly RulesId[];
}

interface Beat {
  at: number;
  tolerance: number;
  proveRoom: boolean;
  /** Where nodes share the database. Those that have been silent since `liveSince` are taken for dead. */
  node?: { id: string; pending: PendingRequest[]; rules: readonly RulesId[]; liveSince: number };
}

async function beat(
  transaction: Transaction,
  { at, tolerance, proveRoom, node }: Beat,
): Promise<{ outage: boolean; others: OtherNode[] }> {
  const { run, insert } = transaction;
  const beatAt = sqlDate(at);
  if (proveRoom) {
    // An expired receipt, which upkeep then prunes.
    const blank = { playerId: '', fingerprint: '', matchId: null, expiresAt: sqlDate(0) };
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

  await insert(
    'Node',
    [{ id: node.id, beatAt, pending: JSON.stringify(node.pending), rules: JSON.stringify(node.rules) }],
    ['id'],
  );
  await run(sql`DELETE FROM "Node" WHERE "beatAt" < ${sqlDate(node.liveSince)}`);
  const others = await run<Row<'Node'>>(sql`SELECT * FROM "Node" WHERE "id" <> ${node.id}`);
  return {
    outage,
    others: others.map((row) => ({
      at: Date.parse(row.beatAt),
      pending: JSON.parse(row.pending),
      rules: JSON.parse(row.rules),
    })),
  };
}

async function removeNode({ run }: Transaction, id: string): Promise<void> {
  await run(sql`DELETE FROM "Node" WHERE "id" = ${id}`);
}

async function recordAbsences(
  { run }: Transaction,
  {
    gone,
    back,
    at,
  }: { gone: readonly (RulesId & { since: number })[]; back: readonly RulesId[]; at: number },
): Promise<void> {
  for (const { game, rulesVersion, since } of gone) {
    await run(sql`INSERT INTO "GameAbsence" ("game", "rulesVersion", "startedAt")
      VALUES (${game}, ${rulesVersion}, ${sqlDate(since)}) ON CONFLICT DO NOTHING`);
  }
  for (const { game, rulesVersion } of back) {
    await run(sql`UPDATE "GameAbsence" SET "endedAt" = ${sqlDate(at)}
      WHERE "game" = ${game} AND "rulesVersion" = ${rulesVersion} AND "endedAt" IS NULL`);
  }
}

const tasks = {
  ...playerTasks,
  renameInTournaments,
  deleteReceipts,
  beat,
  removeNode,
  recordAbsences,
};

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
