import type { ClientBase } from 'pg';

// What our queries take for granted, whatever the cluster, the database, the role or the URL has set.
// Any `synchronous_commit` but `off` is on disk before it answers, and a stricter one is the operator's wish.
const SETTINGS = `
  SET search_path = public;
  SET datestyle = ISO;
  SET timezone = UTC;
  SET extra_float_digits = 3;
  SET default_transaction_isolation = 'read committed';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** Readies a new connection. A `statementMs` of 0 lets statements take as long as they need. */
export async function prepareSession(client: ClientBase, statementMs: number): Promise<void> {
  await client.query(`SET statement_timeout = ${statementMs}; ${SETTINGS}`);
}
