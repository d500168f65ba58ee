import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { latenciesDuring, latenciesFor, parlorPair } from '../support/load';
import type { Running } from '../support/processes';
import { percentile, printHeading, printRow, printTarget } from '../support/report';

const IDLE_MS = 15_000;
const STATS_REQUESTS = 5;
const SLOW_SECONDS = 15;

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

async function memoryDuring(server: Running, work: Promise<unknown>): Promise<number[]> {
  const samples: number[] = [];
  const timer = setInterval(() => samples.push(server.megabytes()), 1000);
  await work.finally(() => clearInterval(timer));
  return samples;
}

/** The peak in each quarter of the time. */
function quarters(samples: readonly number[]): number[] {
  const length = samples.length / 4;
  return [0, 1, 2, 3].map((quarter) => Math.max(...samples.slice(quarter * length, (quarter + 1) * length)));
}

export async function measureHeavyReads(server: Running): Promise<void> {
  const exported = `${server.url}/v1/results/export?format=ndjson`;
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
    'Fast, everything': [],
    '1 MB a second': ['--limit-rate', '1M', '--max-time', String(SLOW_SECONDS)],
  };
  for (const [name, flags] of Object.entries(readers)) {
    const reading = download(exported, ...flags);
    const samples = await memoryDuring(server, reading);
    printRow(name, await reading, samples.length, ...quarters(samples));
  }

  const pair = await parlorPair(server.url);
  const repeatStats = async (): Promise<void> => {
    for (let request = 0; request < STATS_REQUESTS; request++) await download(`${server.url}/v1/stats`);
  };
  await latenciesFor(pair, IDLE_MS / 3);
  const runs = {
    Idle: await latenciesFor(pair, IDLE_MS),
    'During an export': await latenciesDuring(pair, download(exported, '--max-time', '20')),
    'During /stats': await latenciesDuring(pair, repeatStats()),
  };
  pair.close();
  printHeading("A move's latency, one match at a time", 'Server', 'Moves', 'p50 ms', 'p99 ms');
  for (const [name, times] of Object.entries(runs))
    printRow(name, times.length, percentile(times, 0.5), percentile(times, 0.99));
  console.log();
  for (const name of ['During an export', 'During /stats'] as const) {
    printTarget(
      `${name}, p99 over idle`,
      percentile(runs[name], 0.99) / percentile(runs.Idle, 0.99),
      'at most',
      3,
    );
  }
}
