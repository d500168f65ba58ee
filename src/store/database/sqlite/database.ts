import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type Sqlite from 'better-sqlite3';
import { PrismaClient } from '../../generated/sqlite/client';
import type { Database } from '../database';
import { runnerOn } from './writer';

/** The driver is synchronous: while it waits for a lock, so does the whole thread. */
const BUSY_TIMEOUT_MS = 100;

/** A connection that only reads. Other processes send it no news: the writer notices their commits. */
export async function openSqlite(path: string): Promise<Database> {
  const factory = new PrismaBetterSqlite3({
    url: `file:${path}`,
    fileMustExist: true,
    timeout: BUSY_TIMEOUT_MS,
  });
  const adapter = await factory.connect();
  const { provider, adapterName } = factory;
  const reader = new PrismaClient({ adapter: { provider, adapterName, connect: async () => adapter } });
  await reader.$connect();
  // The adapter has no accessor for its connection, and sets no pragmas on it.
  const file: Sqlite.Database = Reflect.get(adapter, 'client');
  file.pragma('query_only = ON');
  // The last connection to close empties the log, and it may be this one.
  file.pragma('fullfsync = ON');
  return {
    reader,
    query: runnerOn(file),
    shared: false,
    listen: async () => {},
    close: () => reader.$disconnect(),
  };
}
