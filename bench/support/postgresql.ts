import { randomBytes } from 'node:crypto';
import { Client } from 'pg';

/** Set by scripts/postgresql.sh. */
export const CLUSTER_URL = process.env.TEST_POSTGRESQL_URL;

export async function execute(url: string | undefined, sql: string): Promise<void> {
  const client = new Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** The URL of a new, empty database in the throwaway cluster. */
export async function newPostgresqlDatabase(): Promise<string> {
  const pathname = `bench_${randomBytes(6).toString('hex')}`;
  await execute(CLUSTER_URL, `CREATE DATABASE ${pathname}`);
  return Object.assign(new URL(CLUSTER_URL ?? ''), { pathname }).href;
}
