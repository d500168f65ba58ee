import Sqlite from 'better-sqlite3';
import type { Client } from 'pg';
import { SetupError } from '../../contract/problems';
import { isBusy, messageOf } from '../failures';
import type { Table } from './database';
import { migrationsFor } from './migrations';
import { applyPending, withConnection } from './postgresql/migrate';
import { checkSqlite } from './sqlite/migrate';

/** In the order that their references need. A test holds this list to the schema. */
export const TABLES: Table[] = [
  'Player',
  'Token',
  'Amendment',
  'Match',
  'Participant',
  'Move',
  'Result',
  'ResultSeat',
  'ResultTerm',
  'Standing',
  'Tournament',
  'Entrant',
  'Pairing',
  'Board',
  'Receipt',
  'Heartbeat',
  'Outage',
  'GameAbsence',
  'Node',
];

/** In characters of JSON. */
const BATCH_SIZE = 2_000_000;

export type Progress = (table: string, copied: number, total: number) => void;

/** All or nothing: the target gets its tables and every row in one transaction. The source is only read. */
export async function copyToPostgresql(path: string, url: string, progress: Progress): Promise<void> {
  checkSqlite(path);
  const source = openAlone(path);
  try {
    await withConnection(url, async (target, where) => {
      await target.query('BEGIN');
      await applyPending(target, where, migrationsFor('postgresql'));
      await clear(target, where);
      for (const table of TABLES) await copyTable(source, target, table, progress);
      await target.query('ANALYZE');
      await target.query('COMMIT');
    });
  } finally {
    source.close();
  }
}

/** A server that still ran would acknowledge moves that the copy lacks. */
function openAlone(path: string): Sqlite.Database {
  const file = new Sqlite(path, { fileMustExist: true, timeout: 0 });
  try {
    file.pragma('locking_mode = EXCLUSIVE');
    file.exec('BEGIN EXCLUSIVE');
    return file;
  } catch (error) {
    file.close();
    throw isBusy(error) ? new SetupError(`${path} is in use. Stop the server first.`) : error;
  }
}

/** A database that was only ever started holds the bots and a heartbeat, which give way to the source's. */
async function clear(target: Client, where: string): Promise<void> {
  await target.query(`LOCK TABLE "Player", "Heartbeat", "Outage"`);
  const { rowCount } = await target.query(
    `(SELECT 1 FROM "Player" WHERE "id" NOT LIKE 'bot:%' LIMIT 1) UNION ALL (SELECT 1 FROM "Match" LIMIT 1)`,
  );
  if (rowCount) throw new SetupError(`${where} holds data already. Copy into an empty database.`);
  await target.query(
    `DELETE FROM "Player"; DELETE FROM "Heartbeat"; DELETE FROM "Outage"; DELETE FROM "Node"`,
  );
}

async function copyTable(
  source: Sqlite.Database,
  target: Client,
  table: string,
  progress: Progress,
): Promise<void> {
  const count = `SELECT count(*) AS "count" FROM "${table}"`;
  const total = Number(source.prepare(count).pluck().get());
  let copied = 0;
  for (const batch of batchesOf(source.prepare(`SELECT * FROM "${table}"`).iterate())) {
    // PostgreSQL reads each value as its column's type, SQLite's 0 and 1 and its dates included.
    const insert = `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`;
    await target.query(insert, [`[${batch.join(',')}]`]).catch((error: unknown) => {
      throw new SetupError(`Cannot copy the table ${table}: ${messageOf(error)}. Nothing was copied.`);
    });
    copied += batch.length;
    progress(table, copied, total);
  }
  const arrived = Number((await target.query<{ count: string }>(count)).rows[0]?.count);
  if (arrived !== total)
    throw new SetupError(`${table} has ${total} rows, but ${arrived} arrived. Nothing was copied.`);
}

function* batchesOf(rows: Iterable<unknown>): Generator<string[]> {
  let batch: string[] = [];
  let size = 0;
  for (const row of rows) {
    const json = JSON.stringify(row);
    batch.push(json);
    size += json.length;
    if (size < BATCH_SIZE) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
