import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { raw, sqltag as sql } from '@prisma/client/runtime/client';
import type { Database, ReadOnlyDatabase, Transaction } from '../database';
import { isBusy } from '../failures';
import { PrismaClient } from '../generated/sqlite/client';

const LOCK_TRIES = 40;
const LOCK_PAUSE_MS = 25;

/** The driver is synchronous: while it waits for a lock, so does the whole thread. */
const BUSY_TIMEOUT_MS = { reader: 100, writer: 0 };

async function connect(path: string, timeout: number, pragmas: string[]): Promise<PrismaClient> {
  const adapter = new PrismaBetterSqlite3({ url: `file:${path}`, fileMustExist: true, timeout });
  const client = new PrismaClient({ adapter });
  for (const pragma of pragmas) await client.$queryRawUnsafe(`PRAGMA ${pragma}`);
  return client;
}

export async function readSqlite(path: string): Promise<ReadOnlyDatabase> {
  const reader = await connect(path, BUSY_TIMEOUT_MS.reader, ['query_only = ON']);
  return { reader, close: () => reader.$disconnect() };
}

/**
 * Two connections. A query on the writing one would run inside whatever transaction is open there, and
 * see rows that may yet be rolled back, so nothing but `transact` touches it.
 */
export async function openSqlite(path: string): Promise<Database> {
  // WAL lowers `synchronous` to NORMAL, under which a power cut loses commits, so FULL comes after it.
  const writer = await connect(path, BUSY_TIMEOUT_MS.writer, ['journal_mode = WAL', 'synchronous = FULL']);
  const { reader, close } = await readSqlite(path);
  const transaction: Transaction = {
    client: writer,
    select(_table, rows) {
      const columns = Object.keys(rows[0] ?? {}).map((column, index) => `value ->> ${index} AS "${column}"`);
      const values = JSON.stringify(rows.map((row) => Object.values(row)));
      return sql`SELECT ${raw(columns.join(', '))} FROM jsonb_each(${values}) WHERE true`;
    },
    lockResults: async () => {},
    announce: async () => {},
  };

  /** Prisma's own transactions begin DEFERRED, and would meet another process's lock half way through. */
  async function begin(): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        await writer.$executeRaw`BEGIN IMMEDIATE`;
        return;
      } catch (error) {
        if (!isBusy(error) || tries === LOCK_TRIES) throw error;
        await sleep(LOCK_PAUSE_MS);
      }
    }
  }

  return {
    reader,
    shared: false,
    async transact(work) {
      await begin();
      try {
        const outcome = await work(transaction);
        await writer.$executeRaw`COMMIT`;
        return outcome;
      } catch (error) {
        // After a full disk or an I/O error SQLite has rolled back already, and refuses to again.
        await writer.$executeRaw`ROLLBACK`.catch(() => {});
        throw error;
      }
    },
    listen: async () => {},
    async close() {
      await close();
      await writer.$disconnect();
    },
  };
}
