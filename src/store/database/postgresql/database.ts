import { PrismaPg } from '@prisma/adapter-pg';
import { raw, sqltag as sql } from '@prisma/client/runtime/client';
import { Client as Connection, Pool } from 'pg';
import { PrismaClient } from '../../generated/postgresql/client';
import type { Client, Database, ReadOnlyDatabase, Transaction } from '../database';
import { CHANNEL, NewsChannel } from './news';
import { configOf, CONNECT_MS, PATIENCE_MS, prepareSession } from './session';

const RESULTS_LOCK = 72707370;
const READERS = 8;
/** The database gives up before we do, so that queries which nobody awaits do not pile up behind a lock. */
const STATEMENT_MS = 8000;

function connect(url: string, connections: number): PrismaClient {
  const pool = new Pool({
    ...configOf(url, connections),
    onConnect: (client) => prepareSession(client, STATEMENT_MS),
  });
  // Prisma hands a connection back even if its ROLLBACK timed out. The next COMMIT there would store half a batch.
  pool.on('release', (_error, client) => {
    if (client.getTransactionStatus() !== 'I' && client instanceof Connection) client.end().catch(() => {});
  });
  return new PrismaClient({ adapter: new PrismaPg(pool, { disposeExternalPool: true }) });
}

/** Both clients come from the same models, but their generated types differ in what we do not use. */
function asClient(client: Pick<PrismaClient, 'match'>): Client {
  return client as unknown as Client;
}

export function readPostgresql(url: string, connections = 1): ReadOnlyDatabase {
  const reader = connect(url, connections);
  return { reader: asClient(reader), close: () => reader.$disconnect() };
}

export function openPostgresql(url: string): Database {
  const { reader, close } = readPostgresql(url, READERS);
  const writer = connect(url, 1);
  const channel = new NewsChannel(configOf(url, 1));

  const transactionOf = (client: Client): Transaction => ({
    client,
    run: (statement) => client.$queryRaw(statement),
    select(table, rows) {
      const columns = Object.keys(rows[0] ?? {}).map((column) => `"${column}"`);
      return sql`SELECT ${raw(columns.join(', '))}
        FROM json_populate_recordset(NULL::${raw(`"${table}"`)}, ${JSON.stringify(rows)}::json)`;
    },
    forUpdate: raw('FOR UPDATE'),
    async lockResults() {
      await client.$executeRaw`SELECT pg_advisory_xact_lock(${RESULTS_LOCK})`;
    },
    async announce(news) {
      if (news.length === 0) return;
      await client.$executeRaw`SELECT pg_notify(${CHANNEL}, payload)
        FROM json_array_elements_text(${JSON.stringify(channel.payloadsOf(news))}::json) AS payload`;
    },
  });

  return {
    reader,
    shared: true,
    transact: (work) =>
      writer.$transaction((client) => work(transactionOf(asClient(client))), {
        maxWait: 2 * CONNECT_MS,
        timeout: PATIENCE_MS,
      }),
    listen: (listener) => channel.listen(listener),
    noticeOthers() {},
    async close() {
      channel.close();
      await Promise.all([close(), writer.$disconnect()]);
    },
  };
}
