import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { SetupError } from '../contract/problems';
import { counted } from '../engine/prose';
import type { Rule, Trail } from './failure';
import { FUNCTION_NAMES } from './purity';
import type { Report } from './suite';
import type { Message, Task } from './worker';

const TICK_MS = 250;
/** Loading is our work as well as the module's, so a short limit on calls does not shorten it. */
const LEAST_LOADING_SECONDS = 10;
const HEAP_MB = 1024;

export interface Verdict extends Report {
  /** The game's id and rules version. */
  title: string;
}

interface Outcome {
  /** Of every game in the module. */
  titles: string[];
  report: Report;
}

/** Checks each game of a module on a thread of its own, and gives up on a call that lasts longer than `seconds`. */
export async function* checkModule(entry: string, seconds: number): AsyncGenerator<Verdict> {
  for (let index = 0, count = 1; index < count; index++) {
    const { titles, report } = await supervised({ entry, index }, seconds);
    const { recordings } = report;
    const failure =
      report.failure ?? (await supervised({ entry, index, recordings }, seconds)).report.failure;
    count = titles.length;
    yield { ...report, failure, title: titles[index] ?? entry };
  }
}

async function supervised(task: Omit<Task, 'pulse'>, seconds: number): Promise<Outcome> {
  const pulse = new Int32Array(new SharedArrayBuffer(8));
  const worker = new Worker(join(__dirname, 'worker.js'), {
    workerData: { ...task, pulse },
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Outcome>((resolve, reject) => {
      let titles: string[] | null = null;
      let trail: Trail | null = null;
      let calls = 0;
      let stillMs = 0;

      function stopped(rule: Rule, what: string): void {
        if (!titles) return reject(new SetupError(`Cannot load ${task.entry}: it ${what}.`));
        const failure = { rule, detail: `${FUNCTION_NAMES[Atomics.load(pulse, 1)]} ${what}.`, trail };
        resolve({ titles, report: { variants: 0, matches: 0, moves: 0, recordings: [], failure } });
      }

      worker.on('message', (text: string) => {
        const message: Message = JSON.parse(text);
        stillMs = 0;
        if (message.kind === 'loaded') titles = message.titles;
        else if (message.kind === 'unloadable') reject(new SetupError(message.line));
        else if (message.kind === 'match') trail = { ...message.terms, moves: [] };
        else if (message.kind === 'move') trail?.moves.push(message.made);
        else resolve({ titles: titles ?? [], report: message.report });
      });
      worker.on('error', (error) => stopped('interface', `crashed its worker thread: ${error}`));
      worker.on('exit', () => stopped('interface', 'ended its worker thread without a result'));
      timer = setInterval(() => {
        stillMs = calls === Atomics.load(pulse, 0) ? stillMs + TICK_MS : 0;
        calls = Atomics.load(pulse, 0);
        const limit = titles ? seconds : Math.max(seconds, LEAST_LOADING_SECONDS);
        if (stillMs >= limit * 1000) stopped('ends', `had not returned after ${counted(limit, 'second')}`);
      }, TICK_MS);
    });
  } finally {
    clearInterval(timer);
    await worker.terminate();
  }
}
