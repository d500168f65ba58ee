import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Match } from '../../src/contract/types';
import { Connection } from '../support/connection';
import { latenciesWhile, parlorPair } from '../support/load';
import { type Running, scratch, startParlor, using } from '../support/processes';
import { median, percentile, printHeading, printRow, printTarget, timed } from '../support/report';

const MOVERS = 8;
const READS = 600;

/** The times of reads of one match, a few milliseconds apart, and of the moves made beside them. */
async function readsBesideMovers({ url }: Running): Promise<{ reads: number[]; moves: number[] }> {
  const reader = await Connection.signedUp(url);
  const { id } = await reader.post<Match>('/v1/matches', { game: 'tic-tac-toe' });
  const pairs = await Promise.all(Array.from({ length: MOVERS }, () => parlorPair(url)));
  let going = true;
  const moving = Promise.all(pairs.map((pair) => latenciesWhile(pair, () => going)));
  const reads: number[] = [];
  while (reads.length < 2 * READS) {
    await sleep(3);
    reads.push(await timed(() => reader.get(`/v1/matches/${id}`)));
  }
  going = false;
  const moves = (await moving).flat();
  for (const one of [reader, ...pairs]) one.close();
  return { reads: reads.slice(READS), moves };
}

/** On SQLite and Linux, with a C compiler. */
export async function measureSlowDisk(): Promise<void> {
  const library = join(scratch(), 'slow-sync.so');
  execFileSync('cc', ['-shared', '-fPIC', '-o', library, join(__dirname, '../support/slow-sync.c'), '-ldl']);
  printHeading(`A read beside ${MOVERS} movers`, 'Disk', 'Read p50 ms', 'Read p99 ms', 'Move p50 ms');
  const medians: number[] = [];
  for (const [disk, env] of Object.entries({
    'As it is': {},
    '20 ms added to each sync': { LD_PRELOAD: library },
  })) {
    const { reads, moves } = await using(startParlor(undefined, env), readsBesideMovers);
    medians.push(median(reads));
    printRow(disk, median(reads), percentile(reads, 0.99), median(moves));
  }
  console.log();
  printTarget(
    'A read on the slow disk over one on the fast',
    (medians[1] ?? NaN) / (medians[0] ?? NaN),
    'at most',
    1.5,
  );
}
