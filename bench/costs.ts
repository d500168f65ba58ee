// What single things cost, and what one caller can do to the others. Name some parts to run only those;
// `crowding:TEXT` runs the cases with that in their name. The server has a heap of 256 MB.
import { measureRenaming, measureSwiss } from './costs/club';
import { measureCrowding } from './costs/crowding';
import { measureMemory } from './costs/endurance';
import { measureColdExperts, measureExperts, measureLateRounds, measureTimeLimit } from './costs/moves';
import { measureSlowDisk } from './costs/slow-disk';
import { measureStreams, STREAMS } from './costs/streams';
import { measureSwissSizes } from './costs/swiss-sizes';
import { CLUSTER_URL, newPostgresqlDatabase } from './support/postgresql';
import { type Running, scratch, startParlor, using } from './support/processes';
import { printMachine } from './support/report';

const CONNECT_FOUR = require.resolve('../docs/examples/connect-four.mjs');
const HEAP = ['--max-old-space-size=256'];

async function start(env: NodeJS.ProcessEnv = {}): Promise<Running> {
  return startParlor(CLUSTER_URL && (await newPostgresqlDatabase()), env, HEAP);
}

const PARTS: Record<string, (only?: string) => Promise<void>> = {
  experts: () => using(start(), ({ url }) => measureExperts(url)),
  restart: async () => {
    const database = CLUSTER_URL ? await newPostgresqlDatabase() : `file:${scratch()}/parlor.db`;
    await measureColdExperts(() => startParlor(database, {}, HEAP), Boolean(CLUSTER_URL));
  },
  rounds: () => using(start(), ({ url }) => measureLateRounds(url)),
  loaded: () =>
    using(start({ GAMES: require.resolve('./costs/loaded-game.js') }), ({ url }) => measureTimeLimit(url)),
  streams: () => using(start({ STREAM_LIMIT: String(STREAMS) }), measureStreams),
  crowding: (only) => measureCrowding(() => start({ GAMES: CONNECT_FOUR }), only),
  swiss: () => using(start(), measureSwiss),
  'swiss-sizes': () => using(start(), measureSwissSizes),
  renaming: () => using(start(), measureRenaming),
  disk: measureSlowDisk,
  memory: () => using(start(), measureMemory),
};

async function main(): Promise<void> {
  printMachine();
  for (const given of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    const [name = '', only] = given.split(':');
    const measure = PARTS[name];
    if (!measure) throw new Error(`Choose among ${Object.keys(PARTS).join(', ')}.`);
    await measure(only);
  }
}

void main();
