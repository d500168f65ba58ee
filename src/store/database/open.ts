import type { Database, ReadOnlyDatabase } from './database';
import type { Location } from './location';

// Each kind is loaded only when it is used: a Prisma client takes time and memory to load.

/** `migrate` creates the database or brings it up to date. Without it, anything but a current one is refused. */
export async function openDatabase(location: Location, { migrate }: { migrate: boolean }): Promise<Database> {
  if (location.kind === 'sqlite') {
    const { checkSqlite, migrateSqlite } = await import('./sqlite/migrate');
    (migrate ? migrateSqlite : checkSqlite)(location.path);
    return (await import('./sqlite/database')).openSqlite(location.path);
  }
  const { checkPostgresql, migratePostgresql } = await import('./postgresql/migrate');
  await (migrate ? migratePostgresql : checkPostgresql)(location.url);
  return (await import('./postgresql/database')).openPostgresql(location.url);
}

/** For worker threads, on a database that the server has opened already. */
export async function readDatabase(location: Location): Promise<ReadOnlyDatabase> {
  return location.kind === 'sqlite'
    ? (await import('./sqlite/database')).readSqlite(location.path)
    : (await import('./postgresql/database')).readPostgresql(location.url);
}
