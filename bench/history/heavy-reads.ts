import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { latenciesDuring, latenciesFor, parlorPair } from '../support/load';
import type { Running } from '../support/processes';
import { median, percentile, printHeading, printRow, printTarget, timed } from '../support/report';

const IDLE_MS = 15_000;
const BUSY_MS = 10_000;
const SLOW_SECONDS = 15;
const LONGEST_READ_SECONDS = 20;

/** Each is asked for again and again while a bystander plays. */
const HEAVY_READS = {
  'An export of results': '/v1/results/export?format=ndjson',
  'An export of moves as NDJSON': '/v1/moves/export?format=ndjson',
  'An export of moves as CSV': '/v1/moves/export',
  Statistics: '/v1/stats',
  'Groups by day': '/v1/stats/groups?by=day&timeZone=Europe/Paris',
  'Groups by opening': '/v1/stats/groups?by=opening',
  'Groups by tag, as CSV': '/v1/stats/groups?by=tag&format=csv',
  'A search for a reason that none has': '/v1/results?reason=timeout',
  'A search for options that none has': '/v1/results?options.rounds=4',
};

/** Reads in a process of its own, so that it takes nothing from the thread that times the moves. */
async function download(url: string, ...flags: string[]): Promise<number> {
  const curl = promisify(execFile)('curl', [
    '-sf',
    '-o',
    '/dev/null',
    '-w',
    '%{size_download}',
    ...flags,
    url,
  ]);
  const { stdout } = await curl.catch((error) => (error.code === 28 ? error : Promise.reject(error))); // 28: --max-time
  return Number(stdout) / 2 ** 20;
}

async function memoryDuring(
  server: Running,
  work: Promise<unknown>,
): Promise<{ samples: number[]; seconds: number }> {
  const samples: number[] = [];
  const timer = setInterval(() => samples.push(server.megabytes()), 100);
  const ms = await timed(() => work.finally(() => clearInterval(timer)));
  return { samples, seconds: ms / 1000 };
}

/** The peak in each quarter of the time. */
function quarters(samples: readonly number[]): number[] {
  const length = samples.length / 4;
  return [0, 1, 2, 3].map((quarter) => Math.max(...samples.slice(quarter * length, (quarter + 1) * length)));
}

async function measureMemory(server: Running): Promise<void> {
  printHeading(
    'Export: peak resident MB in each quarter',
    'Reader',
    'MB read',
    'Seconds',
    'First',
    'Second',
    'Third',
    'Last',
  );
  const readers = {
    'fast, everything': [],
    '1 MB a second': ['--limit-rate', '1M', '--max-time', String(SLOW_SECONDS)],
  };
  for (const what of ['results', 'moves']) {
    for (const [name, flags] of Object.entries(readers)) {
      const reading = download(`${server.url}/v1/${what}/export?format=ndjson`, ...flags);
      const { samples, seconds } = await memoryDuring(server, reading);
      printRow(`${what}, ${name}`, await reading, seconds, ...quarters(samples));
    }
  }
}

/** The time that each request took. */
async function repeat(url: string): Promise<number[]> {
  const times: number[] = [];
  for (const end = performance.now() + BUSY_MS; performance.now() < end;)
    times.push(await timed(() => download(url, '--max-time', String(LONGEST_READ_SECONDS))));
  return times;
}

async function measureBystander(server: Running): Promise<void> {
  const pair = await parlorPair(server.url);
  await latenciesFor(pair, IDLE_MS / 3);
  const idle = await latenciesFor(pair, IDLE_MS);
  printHeading(
    "A move's latency, one match at a time",
    'During',
    'Moves',
    'p50 ms',
    'p99 ms',
    'One read, ms',
  );
  const show = (name: string, times: number[], read: number | string): void =>
    printRow(name, times.length, percentile(times, 0.5), percentile(times, 0.99), read);
  show('Nothing', idle, '');
  const ratios = new Map<string, number>();
  for (const [name, path] of Object.entries(HEAVY_READS)) {
    const reads = repeat(`${server.url}${path}`);
    const times = await latenciesDuring(pair, reads);
    show(name, times, median(await reads));
    ratios.set(name, percentile(times, 0.99) / percentile(idle, 0.99));
  }
  pair.close();
  console.log();
  for (const [name, ratio] of ratios) printTarget(`${name}: a move's p99 over idle`, ratio, 'at most', 3);
}

export async function measureHeavyReads(server: Running): Promise<void> {
  await measureMemory(server);
  await measureBystander(server);
}
