import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { TABLES } from '../../src/store/database/copy';
import { APPLIED_MIGRATIONS, migrationsFor } from '../../src/store/database/migrations';
import { migratePostgresql } from '../../src/store/database/postgresql/migrate';
import { CLUSTER_URL, postgresqlDatabase, queryPostgresql, sqliteDatabase } from '../support/database';

export const FIXTURES = join(__dirname, '../fixtures');

/** A database as a release left it, of whichever kind this run tests. */
export async function releasedDatabase(release) {
  const copy = sqliteDatabase();
  copyFileSync(join(FIXTURES, release, 'parlor.db'), copy.path);
  if (!CLUSTER_URL) return copy;

  const database = await postgresqlDatabase();
  const applied = (await query(copy, APPLIED_MIGRATIONS)).map(({ name }) => name);
  const released = migrationsFor('postgresql').filter(({ name }) => applied.includes(name));
  await migratePostgresql(database.url, released);
  await query(database, 'DELETE FROM "Player"');
  const stored = (await query(copy, 'SELECT name FROM sqlite_schema')).map(({ name }) => name);
  for (const table of TABLES.filter((name) => stored.includes(name))) {
    await queryPostgresql(
      database.url,
      `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`,
      [JSON.stringify(await query(copy, `SELECT * FROM "${table}"`))],
    );
  }
  await copy.drop();
  return database;
}

/** Runs one statement on either kind of database. */
export async function query({ url, path }, sql) {
  if (!path) return queryPostgresql(url, sql);
  const file = new Sqlite(path);
  try {
    const statement = file.prepare(sql);
    return statement.reader ? statement.all() : statement.run();
  } finally {
    file.close();
  }
}
