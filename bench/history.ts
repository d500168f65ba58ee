// History at 10,000 and at 1,000,000 finished matches. docs/performance.md says how much disk it needs.
// Name a folder to keep the filled files there, and to use them again. SMALL and LARGE set other sizes.
// On SQLite, or on PostgreSQL when run through scripts/postgresql.sh.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { copyToPostgresql } from '../src/store/database/copy';
import { migrateSqlite } from '../src/store/database/sqlite/migrate';
import { fill } from './history/fill';
import { measureHeavyReads } from './history/heavy-reads';
import { comparePages } from './history/pages';
import { measureRate, parlorPair, withPairs } from './support/load';
import { CLUSTER_URL, execute, newPostgresqlDatabase } from './support/postgresql';
import { scratch, startParlor, using } from './support/processes';
import { median, printHeading, printMachine, printRow, printTarget, timed } from './support/report';

const SMALL = Number(process.env.SMALL ?? 10_000);
const LARGE = Number(process.env.LARGE ?? 1_000_000);
const ROUNDS = 3;

async function database(matches: number): Promise<string> {
  if (matches === 0) return CLUSTER_URL ? newPostgresqlDatabase() : `file:${join(scratch(), 'parlor.db')}`;
  const path = resolve(process.argv[2] ?? scratch(), `${matches}.db`);
  if (!existsSync(path)) await fill(path, matches);
  // A kept file may be from before the latest migration, and only a current one is copied.
  migrateSqlite(path);
  if (!CLUSTER_URL) return `file:${path}`;

  const url = await newPostgresqlDatabase();
  const ms = await timed(() => copyToPostgresql(path, url, () => {}));
  console.log(`Copied ${matches} matches from SQLite in ${Math.round(ms / 1000)} s`);
  // What autovacuum would have done in the year that these matches stand for.
  await execute(url, 'VACUUM');
  return url;
}

function rateOn(url: string): Promise<number> {
  return using(
    startParlor(url),
    async (server) => (await withPairs(() => parlorPair(server.url), measureRate)).movesPerSecond,
  );
}

async function compareRates(large: string): Promise<void> {
  printHeading('Moves a second, 64 matches at once', 'Round', 'Empty', 'Large', 'Ratio');
  const ratios: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const [empty, full] = [await rateOn(await database(0)), await rateOn(large)];
    ratios.push(full / empty);
    printRow(round, empty, full, full / empty);
  }
  console.log();
  printTarget('Median rate, large over empty', median(ratios), 'at least', 0.8);
}

async function main(): Promise<void> {
  printMachine();
  console.log(`${CLUSTER_URL ? 'PostgreSQL' : 'SQLite'}, with ${SMALL} and ${LARGE} matches`);
  const [small, large] = [await database(SMALL), await database(LARGE)];
  await using(startParlor(large), async (largeServer) => {
    await using(startParlor(small), (smallServer) =>
      comparePages({ small: smallServer.url, large: largeServer.url }),
    );
    await measureHeavyReads(largeServer);
  });
  await compareRates(large);
}

void main();
