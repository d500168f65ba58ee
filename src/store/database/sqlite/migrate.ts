import { randomUUID } from 'node:crypto';
import { accessSync, closeSync, constants, existsSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { SetupError } from '../../../contract/problems';
import { messageOf } from '../../failures';
import {
  APPLIED_MIGRATIONS,
  type Migration,
  migrationFailed,
  migrationsFor,
  pendingMigrations,
  requireCurrent,
} from '../migrations';

const LEDGER = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" TEXT PRIMARY KEY NOT NULL, "checksum" TEXT NOT NULL, "finished_at" DATETIME,
  "migration_name" TEXT NOT NULL, "logs" TEXT, "rolled_back_at" DATETIME,
  "started_at" DATETIME NOT NULL DEFAULT current_timestamp, "applied_steps_count" INTEGER UNSIGNED NOT NULL DEFAULT 0)`;

const RECORD = `INSERT INTO "_prisma_migrations"
  ("id", "checksum", "migration_name", "started_at", "finished_at", "applied_steps_count") VALUES (?, ?, ?, ?, ?, 1)`;

/** Creates the file if need be, and applies all pending migrations in one transaction. */
export function migrateSqlite(path: string, migrations = migrationsFor('sqlite')): void {
  prepareFile(path);
  withFile(path, (file) => {
    const current = pendingIn(file, path, migrations).length === 0;
    file.pragma('journal_mode = WAL');
    if (current) return;
    file.pragma('synchronous = FULL');
    // Prisma changes a table by copying it, and its own pragma has no effect inside a transaction.
    file.pragma('foreign_keys = OFF');
    const applyPending = file.transaction(() => {
      file.exec(LEDGER);
      for (const migration of pendingIn(file, path, migrations)) apply(file, path, migration);
    });
    applyPending.immediate();
  });
}

/** Throws unless this is an existing, up-to-date database of ours. */
export function checkSqlite(path: string): void {
  withFile(path, (file) => requireCurrent(pendingIn(file, path, migrationsFor('sqlite')), path));
}

/** Opens an existing file through the driver alone, and turns any failure into one line. */
export function withFile<T>(path: string, work: (file: Sqlite.Database) => T): T {
  if (!existsSync(path)) throw new SetupError(`There is no database at ${path}.`);
  const found = statSync(path);
  if (found.isDirectory()) throw new SetupError(`${path} is a folder. Name a file in it.`);
  // SQLite takes a file of one byte for an empty one, and would write over it.
  if (found.size === 1) throw new SetupError(`Cannot use ${path}: file is not a database.`);
  let file: Sqlite.Database | undefined;
  try {
    file = new Sqlite(path, { fileMustExist: true });
    // On macOS a plain sync stops at the drive's cache. Elsewhere this changes nothing.
    file.pragma('fullfsync = ON');
    return work(file);
  } catch (error) {
    throw error instanceof SetupError ? error : new SetupError(`Cannot use ${path}: ${messageOf(error)}.`);
  } finally {
    file?.close();
  }
}

function prepareFile(path: string): void {
  const folder = dirname(path);
  if (!existsSync(folder))
    throw new SetupError(`Cannot create ${path}: the folder ${folder} does not exist.`);
  try {
    accessSync(folder, constants.W_OK);
    if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
    // For its owner alone: it holds the hands and seeds of matches in play.
    else closeSync(openSync(path, 'a', 0o600));
  } catch (error) {
    if (Reflect.get(Object(error), 'code') === 'ENOSPC')
      throw new SetupError(`Cannot create ${path}: the disk is full.`);
    throw new SetupError(
      `Cannot write to ${path}: the file and its folder must be writable (${messageOf(error)}).`,
    );
  }
}

function pendingIn(file: Sqlite.Database, where: string, migrations: readonly Migration[]): Migration[] {
  const names = (sql: string): string[] => file.prepare<[], string>(sql).pluck().all();
  const tables = names(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`);
  const applied = tables.includes('_prisma_migrations') ? names(APPLIED_MIGRATIONS) : [];
  return pendingMigrations(migrations, { where, tables, applied });
}

function apply(file: Sqlite.Database, path: string, migration: Migration): void {
  const startedAt = Date.now();
  try {
    file.exec(migration.sql);
    if (file.prepare('PRAGMA foreign_key_check').get())
      throw new Error('it would break a reference between tables');
  } catch (error) {
    throw migrationFailed(migration, path, messageOf(error));
  }
  file.prepare(RECORD).run(randomUUID(), migration.checksum, migration.name, startedAt, Date.now());
}
