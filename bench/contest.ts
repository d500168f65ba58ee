// How fast `parlor contest` plays, beside a bare loop, and whether its memory grows. The argument `speed` or `memory`
// runs only that part.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { findInterpreters } from '../src/clients/programs/contest/interpreters';
import { ROOT, scratch } from './support/processes';
import { median, printHeading, printMachine, printRow, printTarget, timed } from './support/report';

const ONLY = process.argv[2];
const ROUNDS = 3;
const GAMES = ['tic-tac-toe', 'uno-express'];
const PROGRAM = join(ROOT, 'docs/examples/first.py');
/** Each run takes about ten seconds, so that the command's own start counts for little. */
const MATCHES = 300;
const KEPT_MATCHES = 2000;

/** Runs the built command on a new database, with this many copies of the program. */
async function contest(
  entrants: number,
  args: string[],
  onProgress?: (played: number, pid: number) => void,
): Promise<void> {
  const cwd = scratch();
  for (let number = 1; number <= entrants; number++) {
    mkdirSync(join(cwd, `from/entrant-${number}`), { recursive: true });
    copyFileSync(PROGRAM, join(cwd, `from/entrant-${number}/main.py`));
  }
  const child = spawn(
    process.execPath,
    [join(ROOT, 'dist/cli/main.js'), 'contest', ...args, '--from', 'from'],
    {
      cwd,
      env: { PATH: process.env.PATH, XDG_CONFIG_HOME: cwd },
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  let said = '';
  child.stdout.on('data', (text) => (said += text));
  createInterface({ input: child.stderr }).on('line', (line) => {
    said += `${line}\n`;
    const played = /(\d+) of \d+ matches/.exec(line)?.[1];
    if (played && child.pid) onProgress?.(Number(played), child.pid);
  });
  const [code] = await once(child, 'close');
  if (code !== 0 || said.includes('What went wrong')) throw new Error(`The contest failed:\n${said}`);
}

async function speed(game: string): Promise<void> {
  const { python } = findInterpreters();
  const loop = [join(__dirname, 'support/bare-contest.js'), game, String(MATCHES), python, PROGRAM];
  const rateWith = async (matches: number, ...flags: string[]): Promise<number> =>
    (1000 * matches) / (await timed(() => contest(2, [game, '--matches', String(matches), ...flags])));
  const runs: Record<string, () => Promise<number>> = {
    'The bare loop': async () => (1000 * MATCHES) / Number(execFileSync(process.execPath, loop)),
    'parlor contest': () => rateWith(MATCHES),
    '--keep': () => rateWith(KEPT_MATCHES, '--keep'),
    '--sandbox --memory 256 --out': () => rateWith(MATCHES, '--sandbox', '--memory', '256', '--out', 'out'),
  };
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const rates: number[] = [];
    for (const run of Object.values(runs)) rates.push(await run());
    rounds.push(rates);
  }
  const ratioOf = (run: number): number =>
    median(rounds.map((rates) => (rates[run] ?? NaN) / (rates[0] ?? NaN)));
  printHeading(`${game}: medians of ${ROUNDS} rounds`, 'Run', 'Matches a second', 'Over the bare loop');
  for (const [run, name] of Object.keys(runs).entries())
    printRow(name, median(rounds.map((rates) => rates[run] ?? NaN)), ratioOf(run));
  console.log();
  printTarget('Without --keep', ratioOf(1), 'at least', 0.5);
  printTarget('With --keep', ratioOf(2), 'at least', 1.5);
}

async function memory(): Promise<void> {
  printHeading('100,000 matches of tic-tac-toe among five programs, with --keep', 'Matches', 'Memory MB');
  const samples: number[] = [];
  await contest(5, ['tic-tac-toe', '--matches', '10000', '--keep'], (played, pid) => {
    if (played === 0 || played === 100_000) return;
    samples.push(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024);
    printRow(played, samples.at(-1) ?? NaN);
  });
  console.log();
  const growth = median(samples.slice(-5)) / median(samples.slice(2, 7));
  printTarget('Memory in the last quarter, over that at a quarter of the way', growth, 'at most', 1.2);
}

async function main(): Promise<void> {
  printMachine();
  if (ONLY !== 'memory') for (const game of GAMES) await speed(game);
  if (ONLY !== 'speed') await memory();
}

void main();
