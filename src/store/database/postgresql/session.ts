import type { ClientBase, PoolConfig } from 'pg';

const CONNECT_MS = 2000;
const PATIENCE_MS = 10_000;

// What our queries take for granted, whatever the cluster, the database, the role or the URL has set.
// Any `synchronous_commit` but `off` is on disk before it answers, and a stricter one is the operator's wish.
const SETTINGS = `
  SET search_path = public;
  SET datestyle = ISO;
  SET timezone = UTC;
  SET extra_float_digits = 3;
  SET jit = off;
  SET default_transaction_isolation = 'read committed';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/**
 * Readies a new connection. A `statementMs` of 0 lets statements and transactions take as long as they need.
 * Settings go here and not in `configOf`: PgBouncer refuses start-up parameters that it does not know.
 */
export async function prepareSession(client: ClientBase, statementMs: number): Promise<void> {
  // A node that freezes in a transaction must not keep it open for ever. One that writes is given far less time.
  const idleMs = statementMs === 0 ? 0 : PATIENCE_MS;
  await client.query(
    `SET statement_timeout = ${statementMs}; SET idle_in_transaction_session_timeout = ${idleMs}; ${SETTINGS}`,
  );
}

export function configOf(url: string, max: number): PoolConfig {
  return {
    connectionString: url,
    max,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: PATIENCE_MS,
    application_name: 'parlor',
  };
}
