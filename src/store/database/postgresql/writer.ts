import { isUint8Array } from 'node:util/types';
import { raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import { type CustomTypesConfig, DatabaseError, Pool, type PoolClient, types } from 'pg';
import { CannotWrite, isOutage } from '../../failures';
import { overwriting, quotedColumns, type Run, type Transaction, type Writer } from '../database';
import { CHANNEL, payloadsOf } from './news';
import { configOf, prepareSession } from './session';

const LOCKS = { results: 72707370, names: 72707371 };
/** The database gives up before we do, so that queries which nobody awaits do not pile up behind a lock. */
const STATEMENT_MS = 8000;
/**
 * How long a transaction may be silent before the database ends it. A node that freezes in one holds locks for which
 * every other node's writes wait. One that was only slow tries again, and is then given longer.
 */
const SILENCE_MS = { first: 500, again: 5000 };
const ENDED_FOR_SILENCE = '25P03';
/**
 * A prepared statement keeps its plan, and one made for an empty table would scan it however large it has grown.
 * Every statement of a write finds a few rows by their keys.
 */
const BY_KEY_ONLY =
  'SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET plan_cache_mode = force_generic_plan';

/** Values come back as SQLite gives them. */
const AS_ROWS: CustomTypesConfig = {
  getTypeParser(id: number) {
    if (id === types.builtins.TIMESTAMP) return (text: string) => `${text.replace(' ', 'T')}+00:00`;
    return id === types.builtins.INT8 ? Number : types.getTypeParser(id);
  },
};

const statementNames = new Map<string, string>();

export function poolOf(url: string, connections: number, settings?: string): Pool {
  const pool = new Pool({
    ...configOf(url, connections),
    async onConnect(client) {
      client.on('error', () => {}); // The query in flight, or the next, reports it.
      await prepareSession(client, STATEMENT_MS);
      if (settings) await client.query(settings);
    },
  });
  return pool.on('error', () => {}); // An idle connection that broke is replaced.
}

/** Only the writer's statements are given names, which is what keeps them prepared. */
export function runnerOn(client: Pool | PoolClient, prepared = false): Run {
  return async ({ text, values }: Sql) => {
    if (prepared && !statementNames.has(text)) statementNames.set(text, `parlor ${statementNames.size}`);
    const name = prepared ? statementNames.get(text) : undefined;
    return (await client.query({ name, text, values, types: AS_ROWS })).rows;
  };
}

/** Has a second connection, so that a large write holds up no small one. */
export function writePostgresql(url: string, node: string): Writer {
  const pool = poolOf(url, 2, BY_KEY_ONLY);
  return {
    async transact(work) {
      const began = performance.now();
      const attempt = (silenceMs: number): ReturnType<typeof work> =>
        inTransaction(pool, silenceMs, (client) => work(transactionOn(client, node)));
      try {
        return await attempt(SILENCE_MS.first);
      } catch (error) {
        // After a long pause the work is out of date: a heartbeat would set the shared time back.
        if (!(error instanceof EndedForSilence) || performance.now() - began > STATEMENT_MS) throw error;
        return attempt(SILENCE_MS.again);
      }
    },
    othersCommitted: () => false,
    close: () => pool.end(),
  };
}

/** Unlike after any other broken connection, it is certain that nothing was stored. */
class EndedForSilence extends CannotWrite {}

async function inTransaction<T>(
  pool: Pool,
  silenceMs: number,
  work: (client: PoolClient) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  // The database gives its reason to the query in flight, or else to the connection.
  let silenced = false;
  const note = (error: unknown): void => {
    silenced ||= error instanceof DatabaseError && error.code === ENDED_FOR_SILENCE;
  };
  client.on('error', note);
  let reusable = true;
  const began = performance.now();
  try {
    await client.query(`BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${silenceMs}`);
    const outcome = await work(client).catch((error: unknown) => {
      // Sending a long statement to a closed connection may fail before the reason is read. No COMMIT was sent yet.
      silenced ||= isOutage(error) && performance.now() - began >= silenceMs;
      throw error;
    });
    await client.query('COMMIT');
    return outcome;
  } catch (error) {
    note(error);
    // A connection that may still be in the transaction is closed: its next COMMIT would store half a batch.
    reusable =
      !isOutage(error) &&
      (await client.query('ROLLBACK').then(
        () => true,
        () => false,
      ));
    throw silenced ? new EndedForSilence('The database ended a transaction that had gone silent') : error;
  } finally {
    client.off('error', note);
    client.release(!reusable);
  }
}

/** One statement for any number of rows, as each costs a round trip. */
function transactionOn(client: PoolClient, node: string): Transaction {
  const run = runnerOn(client, true);
  const select = (table: string, first: object, rows: readonly object[]): Sql =>
    sql`SELECT ${raw(quotedColumns(first).join(', '))}
      FROM json_populate_recordset(NULL::${raw(`"${table}"`)}, ${JSON.stringify(rows)}::json)`;
  return {
    run,
    async insert(table, rows, key) {
      const [first] = rows;
      if (!first) return;
      const target = raw(`"${table}" (${quotedColumns(first).join(', ')})`);
      await run(
        sql`INSERT INTO ${target} ${select(table, first, rows.map(withText))} ${raw(overwriting(first, key))}`,
      );
    },
    async advance(rows) {
      const [first] = rows;
      if (!first) return [];
      const { id: _id, ...columns } = first;
      const assignments = quotedColumns(columns).map((column) => `${column} = next.${column}`);
      const updated = await run<{ id: string }>(sql`
        UPDATE "Match" SET ${raw(assignments.join(', '))} FROM (${select('Match', first, rows)}) AS next
        WHERE "Match"."id" = next."id" AND "Match"."version" = next."version" - 1 RETURNING "Match"."id"`);
      return updated.map(({ id }) => id);
    },
    list: (values) => sql`(SELECT json_array_elements_text(${JSON.stringify(values)}::json))`,
    forUpdate: raw('FOR UPDATE'),
    forShare: raw('FOR SHARE'),
    async lock(what) {
      await run(sql`SELECT pg_advisory_xact_lock(${LOCKS[what]})`);
    },
    async announce(news) {
      if (news.length === 0) return;
      await run(sql`SELECT pg_notify(${CHANNEL}, payload)
        FROM json_array_elements_text(${JSON.stringify(payloadsOf(node, news))}::json) AS payload`);
    },
  };
}

function withText(row: object): object {
  if (!Object.values(row).some(isUint8Array)) return row;
  const decoder = new TextDecoder();
  return Object.fromEntries(
    Object.entries(row).map(([column, value]) => [
      column,
      isUint8Array(value) ? decoder.decode(value) : value,
    ]),
  );
}
