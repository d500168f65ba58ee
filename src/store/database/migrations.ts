import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '../../contract/problems';

export interface Migration {
  name: string;
  sql: string;
  /** As Prisma computes it, so that `prisma migrate status` agrees with us. */
  checksum: string;
}

const FOLDERS = { sqlite: 'migrations', postgresql: 'postgresql/migrations' };

export const APPLIED_MIGRATIONS = `SELECT "migration_name" AS "name" FROM "_prisma_migrations" WHERE "finished_at" IS NOT NULL`;

/** Prisma's migration files, oldest first. */
export function migrationsFor(kind: keyof typeof FOLDERS): Migration[] {
  const folder = join(__dirname, '../../../prisma', FOLDERS[kind]);
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    const sql = readFileSync(join(folder, name, 'migration.sql'), 'utf8');
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
  });
}

export interface Found {
  /** Names the database in messages. */
  where: string;
  tables: string[];
  applied: string[];
}

/** The migrations still to apply. Refuses a database that is somebody else's, or a newer release's. */
export function pendingMigrations(all: readonly Migration[], { where, tables, applied }: Found): Migration[] {
  const ours = applied.some((name) => name === all[0]?.name);
  if (!ours && tables.some((table) => table !== '_prisma_migrations')) {
    throw new SetupError(
      `${where} holds another program's tables. Point DATABASE_URL at a database of Parlor's own.`,
    );
  }
  const unknown = applied.find((name) => !all.some((migration) => migration.name === name));
  if (unknown) {
    throw new SetupError(
      `${where} was written by a newer release of Parlor (migration ${unknown}). Upgrade Parlor.`,
    );
  }
  return all.filter(({ name }) => !applied.includes(name));
}

/** For commands other than `serve`, which never migrate. */
export function requireCurrent(pending: readonly Migration[], where: string): void {
  if (pending.length > 0)
    throw new SetupError(`${where} is not up to date. Start "parlor serve" on it once first.`);
}

export function migrationFailed({ name }: Migration, where: string, cause: string): SetupError {
  return new SetupError(`Migration ${name} failed, and ${where} is unchanged: ${cause}.`);
}
