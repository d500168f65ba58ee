// Whole rated tic-tac-toe matches, 64 at once, against Parlor and against boardgame.io.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MATCHES_AT_ONCE, measureRate, type Pair, parlorPair, type Rate, withPairs } from './support/load';
import { peerPair, startPeer } from './support/peer';
import { CLUSTER_URL, newPostgresqlDatabase } from './support/postgresql';
import { ROOT, type Running, scratch, startNode, startParlor, using } from './support/processes';
import { median, printHeading, printMachine, printRow, printTarget } from './support/report';

const ROUNDS = 3;

interface Entrant {
  name: string;
  start(): Promise<Running>;
  pair(url: string): Promise<Pair>;
  runs: (Rate & { megabytes: number })[];
}

const entrant = (name: string, pair: Entrant['pair'], start: Entrant['start']): Entrant => ({
  name,
  pair,
  start,
  runs: [],
});

const bare = entrant('Bare Express, nothing stored', parlorPair, () =>
  startNode(['--require', require.resolve('tsx/cjs'), join(__dirname, 'support/bare-express.ts')]),
);
const sqlite = entrant('Parlor, SQLite', parlorPair, () => startParlor());
const memory = entrant('boardgame.io, in memory', peerPair, () => startPeer('memory'));
const flatFile = entrant('boardgame.io, FlatFile', peerPair, () => startPeer('flatfile', scratch()));
const postgresql = entrant('Parlor, PostgreSQL', parlorPair, async () =>
  startParlor(await newPostgresqlDatabase()),
);
const peerPostgresql = entrant('boardgame.io, bgio-postgres', peerPair, async () =>
  startPeer('postgresql', await newPostgresqlDatabase()),
);

async function run({ start, pair, runs }: Entrant): Promise<void> {
  await using(start(), async (server) => {
    const rate = await withPairs(() => pair(server.url), measureRate);
    runs.push({ ...rate, megabytes: server.megabytes() });
  });
}

/** Machines drift, so each round is compared within itself. */
function ratios(ours: Entrant, theirs: Entrant): number[] {
  return ours.runs.map((run, round) => run.movesPerSecond / (theirs.runs[round]?.movesPerSecond ?? NaN));
}

const ratio = (ours: Entrant, theirs: Entrant): number => median(ratios(ours, theirs));

async function main(): Promise<void> {
  printMachine();
  const entrants = [bare, sqlite, memory, flatFile, ...(CLUSTER_URL ? [postgresql, peerPostgresql] : [])];
  for (let round = 1; round <= ROUNDS; round++) {
    console.error(`Round ${round} of ${ROUNDS}`);
    for (const each of entrants) await run(each);
  }

  const title = `${MATCHES_AT_ONCE} matches at once; medians of ${ROUNDS} alternating runs`;
  printHeading(
    title,
    'Server',
    'Moves a second',
    'Slowest run',
    'Fastest run',
    'p50 ms',
    'p99 ms',
    'Memory MB',
  );
  for (const { name, runs } of entrants) {
    const rates = runs.map(({ movesPerSecond }) => movesPerSecond);
    const others = (['p50', 'p99', 'megabytes'] as const).map((figure) =>
      median(runs.map((each) => each[figure])),
    );
    printRow(name, median(rates), Math.min(...rates), Math.max(...rates), ...others);
  }
  console.log(`\n- Parlor on SQLite over bare Express: ${ratio(sqlite, bare).toFixed(2)}`);
  for (const [index, value] of ratios(sqlite, memory).entries())
    printTarget(`Parlor on SQLite over boardgame.io in memory, round ${index + 1}`, value, 'at least', 1);
  printTarget('Parlor on SQLite over boardgame.io with FlatFile', ratio(sqlite, flatFile), 'at least', 3);
  if (CLUSTER_URL)
    printTarget(
      'Parlor over boardgame.io, both on PostgreSQL',
      ratio(postgresql, peerPostgresql),
      'at least',
      7,
    );
  else console.log('- PostgreSQL is not installed, so its rows were left out.');
}

// Where PostgreSQL is installed, runs again beside a throwaway cluster.
if (CLUSTER_URL || !existsSync('/usr/lib/postgresql')) void main();
else
  execFileSync(join(ROOT, 'scripts/postgresql.sh'), [process.execPath, ...process.execArgv, __filename], {
    stdio: 'inherit',
  });
