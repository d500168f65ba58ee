import { setTimeout as sleep } from 'node:timers/promises';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { empty, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type Sqlite from 'better-sqlite3';
import { isBusy } from '../../failures';
import { PrismaClient } from '../../generated/sqlite/client';
import type { Database, Listener, ReadOnlyDatabase, Transaction } from '../database';

const LOCK_TRIES = 40;
const LOCK_PAUSE_MS = 25;

/** The driver is synchronous: while it waits for a lock, so does the whole thread. */
const BUSY_TIMEOUT_MS = { reader: 100, writer: 0 };

/** A Prisma client, and the driver's connection under it. */
async function connect(
  path: string,
  timeout: number,
): Promise<{ client: PrismaClient; file: Sqlite.Database }> {
  const factory = new PrismaBetterSqlite3({ url: `file:${path}`, fileMustExist: true, timeout });
  const adapter = await factory.connect();
  const { provider, adapterName } = factory;
  const client = new PrismaClient({ adapter: { provider, adapterName, connect: async () => adapter } });
  await client.$connect();
  // The adapter has no accessor for its connection, and sets no pragmas on it.
  return { client, file: Reflect.get(adapter, 'client') };
}

export async function readSqlite(path: string): Promise<ReadOnlyDatabase> {
  const { client, file } = await connect(path, BUSY_TIMEOUT_MS.reader);
  file.pragma('query_only = ON');
  return { reader: client, close: () => client.$disconnect() };
}

/**
 * Two connections. A query on the writing one would run inside whatever transaction is open there, and
 * see rows that may yet be rolled back, so nothing but `transact` touches it.
 */
export async function openSqlite(path: string): Promise<Database> {
  const { client, file } = await connect(path, BUSY_TIMEOUT_MS.writer);
  // WAL lowers `synchronous` to NORMAL, under which a power cut loses commits, so FULL comes after it.
  file.pragma('journal_mode = WAL');
  file.pragma('synchronous = FULL');
  // Each statement of many rows keeps a journal of its own, which would otherwise spill to a temporary file.
  file.pragma('temp_store = MEMORY');
  // A busy page is copied out of the log once for each checkpoint, however often it changed. This is 32 MB.
  file.pragma('wal_autocheckpoint = 8000');
  const { reader, close } = await readSqlite(path);
  const transaction = transactionOn(client, file);
  let listener: Listener | undefined;
  const noticeOthers = watchForOthers(file, () => listener?.missed());

  return {
    reader,
    shared: false,
    async transact(work) {
      await begin(file);
      try {
        noticeOthers();
        const outcome = await work(transaction);
        file.exec('COMMIT');
        return outcome;
      } finally {
        // After a full disk or an I/O error, SQLite has rolled back already.
        if (file.inTransaction) file.exec('ROLLBACK');
      }
    },
    async listen(given) {
      listener = given;
    },
    noticeOthers,
    async close() {
      await close();
      await client.$disconnect();
    },
  };
}

/** Returns a check that calls `onCommit` if another connection has committed since the check before. */
function watchForOthers(file: Sqlite.Database, onCommit: () => void): () => void {
  const dataVersion = file.prepare('PRAGMA data_version').pluck();
  let seen = dataVersion.get();
  return () => {
    const before = seen;
    seen = dataVersion.get();
    if (seen !== before) onCommit();
  };
}

/** Prisma's own transactions begin DEFERRED, and would meet another process's lock half way through. */
async function begin(file: Sqlite.Database): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      file.exec('BEGIN IMMEDIATE');
      return;
    } catch (error) {
      if (!isBusy(error) || tries === LOCK_TRIES) throw error;
      await sleep(LOCK_PAUSE_MS);
    }
  }
}

function transactionOn(client: PrismaClient, file: Sqlite.Database): Transaction {
  // Prisma would prepare each statement anew in every batch.
  const prepared = new Map<string, Sqlite.Statement>();
  return {
    client,
    async run<T>({ sql: text, values }: Sql) {
      const statement = prepared.get(text) ?? file.prepare(text).safeIntegers(false);
      prepared.set(text, statement);
      if (statement.reader) return statement.all(values) as T[]; // As with any raw query, the caller knows.
      statement.run(values);
      return [];
    },
    select(_table, rows) {
      const columns = Object.keys(rows[0] ?? {}).map((column, index) => `value ->> ${index} AS "${column}"`);
      const values = JSON.stringify(rows.map((row) => Object.values(row)));
      return sql`SELECT ${raw(columns.join(', '))} FROM jsonb_each(${values}) WHERE true`;
    },
    forUpdate: empty,
    lockResults: async () => {},
    announce: async () => {},
  };
}
