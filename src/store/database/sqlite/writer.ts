import { setTimeout as sleep } from 'node:timers/promises';
import { isUint8Array } from 'node:util/types';
import { empty, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import Sqlite from 'better-sqlite3';
import { isBusy } from '../../failures';
import { overwriting, quotedColumns, type Run, type Transaction, type Writer } from '../database';
import { checkpointElsewhere } from './checkpoint';

const LOCK_TRIES = 40;
const LOCK_PAUSE_MS = 25;
const PAGE_BYTES = 4096;
/** A busy page is copied out of the log once for each checkpoint, however often it changed. This is 32 MB. */
const CHECKPOINT_PAGES = 8000;

const CHECKPOINT_ELSEWHERE_BYTES = 4_000_000;

export function writeSqlite(path: string): Writer {
  const file = new Sqlite(path, { fileMustExist: true, timeout: 0 });
  // WAL lowers `synchronous` to NORMAL, under which a power cut loses commits, so FULL comes after it.
  file.pragma('journal_mode = WAL');
  file.pragma('synchronous = FULL');
  // On macOS, a plain fsync leaves the data in the drive's cache.
  file.pragma('fullfsync = ON');
  file.pragma('temp_store = MEMORY');
  file.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  // A long read by another program lets the log grow. It is cut back afterwards, to more than it usually needs.
  file.pragma(`journal_size_limit = ${2 * CHECKPOINT_PAGES * PAGE_BYTES}`);
  const transaction = transactionOn(file);
  const dataVersion = file.prepare('PRAGMA data_version').pluck();
  let seen: unknown;
  let othersCommitted = false;

  let previous: Promise<unknown> = Promise.resolve();
  let checkpoint: Promise<unknown> = Promise.resolve();
  let largeBytesInLog = 0;

  async function commit<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    await begin(file);
    try {
      const before = seen;
      seen = dataVersion.get();
      othersCommitted ||= before !== undefined && seen !== before;
      const outcome = await work(transaction);
      file.exec('COMMIT');
      return outcome;
    } finally {
      // After a full disk or an I/O error, SQLite has rolled back already.
      if (file.inTransaction) file.exec('ROLLBACK');
    }
  }

  function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const done = previous.then(work);
    previous = done.catch(() => {});
    return done;
  }

  /** The writer makes no checkpoint meanwhile. Afterwards it copies the little that has come since, so the log starts over. */
  async function emptyLog(): Promise<void> {
    await checkpointElsewhere(path);
    await inTurn(() => {
      file.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
      file.pragma('wal_checkpoint(PASSIVE)');
    });
  }

  return {
    async transact(work, largeBytes = 0) {
      if (largeBytes === 0) return inTurn(() => commit(work));
      // Small writes go on while a large one waits for those before it to leave the log.
      await checkpoint;
      largeBytesInLog += largeBytes;
      return inTurn(async () => {
        if (largeBytesInLog < CHECKPOINT_ELSEWHERE_BYTES) return commit(work);
        largeBytesInLog = 0;
        file.pragma('wal_autocheckpoint = 0');
        return commit(work).finally(() => void (checkpoint = emptyLog().catch(() => {})));
      });
    },
    othersCommitted() {
      const noticed = othersCommitted;
      othersCommitted = false;
      return noticed;
    },
    close: () => checkpoint.then(() => void file.close()),
  };
}

/** A transaction that began DEFERRED would meet another process's lock half way through. */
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

function preparerOn(file: Sqlite.Database): (text: string) => Sqlite.Statement {
  const prepared = new Map<string, Sqlite.Statement>();
  return (text) => {
    const statement = prepared.get(text) ?? file.prepare(text).safeIntegers(false);
    prepared.set(text, statement);
    return statement;
  };
}

export function runnerOn(file: Sqlite.Database): Run {
  const prepare = preparerOn(file);
  return async <T>({ sql: text, values }: Sql) => {
    const statement = prepare(text);
    if (statement.reader) return statement.all(values) as T[]; // As with any raw query, the caller knows.
    statement.run(values);
    return [];
  };
}

function valuesOf(row: object): unknown[] {
  return Object.values(row).map((value: unknown) => (typeof value === 'boolean' ? Number(value) : value));
}

/** A statement is run once for each row: in one process, that costs less than packing them into one. */
function transactionOn(file: Sqlite.Database): Transaction {
  const prepare = preparerOn(file);
  return {
    run: runnerOn(file),
    async insert(table, rows, key) {
      const [first] = rows;
      if (!first) return;
      const columns = quotedColumns(first);
      const statementFor = (values: readonly unknown[]): Sqlite.Statement => {
        const marks = values.map((value) => (isUint8Array(value) ? 'CAST(? AS TEXT)' : '?'));
        return prepare(
          `INSERT INTO "${table}" (${columns.join(', ')}) VALUES (${marks.join(', ')}) ${overwriting(first, key)}`,
        );
      };
      const usual = statementFor(columns);
      for (const values of rows.map(valuesOf))
        (values.some(isUint8Array) ? statementFor(values) : usual).run(values);
    },
    async advance(rows) {
      const [first] = rows;
      if (!first) return [];
      const { id: _id, ...columns } = first;
      const assignments = quotedColumns(columns).map((column) => `${column} = ?`);
      const statement = prepare(
        `UPDATE "Match" SET ${assignments.join(', ')} WHERE "id" = ? AND "version" = ?`,
      );
      return rows.flatMap(({ id, ...row }) =>
        statement.run(valuesOf(row), id, row.version - 1).changes > 0 ? [id] : [],
      );
    },
    list: (values) => sql`(SELECT value FROM json_each(${JSON.stringify(values)}))`,
    forUpdate: empty,
    forShare: empty,
    lock: async () => {},
    announce: async () => {},
  };
}
