import { PrismaPg } from '@prisma/adapter-pg';
import { PrismaClient } from '../../generated/postgresql/client';
import type { Client, Database } from '../database';
import { NewsChannel } from './news';
import { configOf } from './session';
import { poolOf, runnerOn } from './writer';

/** Connections that only read, each made when it is first needed, and one that listens. */
export function openPostgresql(url: string, connections: number): Database {
  const pool = poolOf(url, connections);
  const prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
  let channel: NewsChannel | undefined;
  return {
    // Both clients come from the same models, but their generated types differ in what we do not use.
    reader: prisma as unknown as Client,
    query: runnerOn(pool),
    shared: true,
    listen: (node, listener) => (channel = new NewsChannel(configOf(url, 1), node)).listen(listener),
    async close() {
      channel?.close();
      await prisma.$disconnect();
      if (!pool.ending) await pool.end();
    },
  };
}
