// History at 10,000 and at 1,000,000 finished matches. It needs about 6 GB in the temporary folder.
// On SQLite, or on PostgreSQL when run through scripts/postgresql.sh.
import { join } from 'node:path';
import { fill } from './history/fill';
import { measureHeavyReads } from './history/heavy-reads';
import { comparePages } from './history/pages';
import { measureRate, parlorPair, withPairs } from './support/load';
import { CLUSTER_URL, execute, newPostgresqlDatabase } from './support/postgresql';
import { scratch, startParlor, using } from './support/processes';
import { median, printHeading, printMachine, printRow, printTarget } from './support/report';

const SMALL = 10_000;
const LARGE = 1_000_000;
const ROUNDS = 5;

async function database(matches: number): Promise<string> {
  const url = CLUSTER_URL ? await newPostgresqlDatabase() : `file:${join(scratch(), 'parlor.db')}`;
  if (matches === 0) return url;
  await fill(url, matches);
  // What autovacuum would have done in the year that these matches stand for.
  if (CLUSTER_URL) await execute(url, 'VACUUM ANALYZE');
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
