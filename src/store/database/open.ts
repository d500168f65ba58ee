import type { Database, Writer } from './database';
import type { Location } from './location';

const READERS = 8;

// Each kind is loaded only when it is used: a Prisma client takes time and memory to load.

/** `migrate` creates the database or brings it up to date. Without it, anything but a current one is refused. */
export async function openDatabase(location: Location, { migrate }: { migrate: boolean }): Promise<Database> {
  if (location.kind === 'sqlite') {
    const { checkSqlite, migrateSqlite } = await import('./sqlite/migrate');
    (migrate ? migrateSqlite : checkSqlite)(location.path);
  } else {
    const { checkPostgresql, migratePostgresql } = await import('./postgresql/migrate');
    await (migrate ? migratePostgresql : checkPostgresql)(location.url);
  }
  return readDatabase(location, READERS);
}

/** On a database that has been opened already. */
export async function readDatabase(location: Location, connections = 1): Promise<Database> {
  return location.kind === 'sqlite'
    ? (await import('./sqlite/database')).openSqlite(location.path)
    : (await import('./postgresql/database')).openPostgresql(location.url, connections);
}

/** On a database that has been opened already. `node` is the name under which it announces its commits. */
export async function writeDatabase(location: Location, node: string): Promise<Writer> {
  return location.kind === 'sqlite'
    ? (await import('./sqlite/writer')).writeSqlite(location.path)
    : (await import('./postgresql/writer')).writePostgresql(location.url, node);
}
