import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import { SetupError } from '../../../contract/problems';
import { messageOf } from '../../failures';
import { describeLocation } from '../location';
import {
  APPLIED_MIGRATIONS,
  type Migration,
  migrationFailed,
  migrationsFor,
  pendingMigrations,
  requireCurrent,
} from '../migrations';
import { prepareSession } from './session';

/** The advisory lock that Prisma's own `migrate` takes. */
const MIGRATION_LOCK = 72707369;

const LEDGER = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" VARCHAR(36) PRIMARY KEY NOT NULL, "checksum" VARCHAR(64) NOT NULL, "finished_at" TIMESTAMPTZ,
  "migration_name" VARCHAR(255) NOT NULL, "logs" TEXT, "rolled_back_at" TIMESTAMPTZ,
  "started_at" TIMESTAMPTZ NOT NULL DEFAULT now(), "applied_steps_count" INTEGER NOT NULL DEFAULT 0)`;

const RECORD = `INSERT INTO "_prisma_migrations"
  ("id", "checksum", "migration_name", "finished_at", "applied_steps_count") VALUES ($1, $2, $3, clock_timestamp(), 1)`;

/** Applies all pending migrations in one transaction. Of nodes that start together, one does the work. */
export function migratePostgresql(url: string, migrations = migrationsFor('postgresql')): Promise<void> {
  return withConnection(url, async (client, where) => {
    await client.query('BEGIN');
    await applyPending(client, where, migrations);
    await client.query('COMMIT');
  });
}

/** Within the caller's transaction. */
export async function applyPending(
  client: Client,
  where: string,
  migrations: readonly Migration[],
): Promise<void> {
  await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  const pending = await pendingIn(client, where, migrations);
  if (pending.length > 0) await client.query(LEDGER);
  for (const migration of pending) {
    await client.query(migration.sql).catch((error: unknown) => {
      throw migrationFailed(migration, where, messageOf(error));
    });
    await client.query(RECORD, [randomUUID(), migration.checksum, migration.name]);
  }
}

/** Throws unless this is an up-to-date database of ours. */
export function checkPostgresql(url: string): Promise<void> {
  return withConnection(url, async (client, where) => {
    requireCurrent(await pendingIn(client, where, migrationsFor('postgresql')), where);
  });
}

/** Connects through the driver alone, and turns any failure into one line. What is left uncommitted is undone. */
export async function withConnection<T>(
  url: string,
  work: (client: Client, where: string) => Promise<T>,
): Promise<T> {
  const where = describeLocation({ kind: 'postgresql', url });
  let client: Client | undefined;
  try {
    requirePublicSchema(url, where);
    client = new Client({ connectionString: url, connectionTimeoutMillis: 5000 });
    client.on('error', () => {}); // The query in flight, or the next, reports it.
    await client.connect();
    await prepareSession(client, 0);
    await requireUnicode(client, where);
    return await work(client, where);
  } catch (error) {
    throw error instanceof SetupError ? error : new SetupError(`Cannot use ${where}: ${messageOf(error)}.`);
  } finally {
    await client?.end();
  }
}

/** Prisma's URLs may name a schema. The driver would ignore it, and put our tables elsewhere. */
function requirePublicSchema(url: string, where: string): void {
  if ((new URL(url).searchParams.get('schema') ?? 'public') === 'public') return;
  throw new SetupError(
    `Parlor uses only the schema "public" of ${where}. Leave out ?schema=, and give it a database of its own.`,
  );
}

/** In any other encoding, some players' names could not be stored. */
async function requireUnicode(client: Client, where: string): Promise<void> {
  const { rows } = await client.query<{ server_encoding: string }>('SHOW server_encoding');
  const encoding = rows[0]?.server_encoding;
  if (encoding !== 'UTF8')
    throw new SetupError(`${where} has the encoding ${encoding}. Create it with ENCODING UTF8.`);
}

async function pendingIn(
  client: Client,
  where: string,
  migrations: readonly Migration[],
): Promise<Migration[]> {
  const names = async (sql: string): Promise<string[]> =>
    (await client.query<{ name: string }>(sql)).rows.map(({ name }) => name);
  const tables = await names(`SELECT tablename AS "name" FROM pg_tables WHERE schemaname = 'public'`);
  const applied = tables.includes('_prisma_migrations') ? await names(APPLIED_MIGRATIONS) : [];
  return pendingMigrations(migrations, { where, tables, applied });
}
