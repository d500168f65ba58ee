import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Result } from '../../contract/types';
import { at } from '../../engine/at';
import type { Database, Transaction } from '../database/database';
import { Conflict, isOutage, isRace, QueueFull, TooManyMatches } from '../failures';
import { storeWrites, type Write, type WriteOutcome } from './matches';
import { runTask, type Task, type TaskInput, type TaskName, type TaskOutput } from './tasks';

const MOST_WAITING = 5000;
/** In changes and tasks, with each move counted as one more. A single write may be larger. */
const BATCH_SIZE = 500;

interface Job {
  work: Write | Task;
  resolve(outcome: unknown): void;
  reject(error: unknown): void;
}

/**
 * The only way to write. It commits all that has gathered in one transaction, so that one sync to disk
 * serves many requests, and settles each promise only after that commit.
 */
export class WriteQueue {
  private readonly waiting: Job[] = [];
  private draining: Promise<void> | null = null;
  /** False from an outage until the next commit. */
  healthy = true;
  commits = 0;

  constructor(private readonly database: Database) {}

  get length(): number {
    return this.waiting.length;
  }

  /** Resolves with the results of the matches that the write finished. */
  async write(write: Write): Promise<Map<string, Result>> {
    const outcome = await this.enqueue<WriteOutcome>(write);
    if (typeof outcome !== 'string') return outcome;
    throw outcome === 'conflict' ? new Conflict() : new TooManyMatches();
  }

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    return this.enqueue({ name, input });
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private enqueue<T>(work: Write | Task): Promise<T> {
    if (this.waiting.length >= MOST_WAITING) return Promise.reject(new QueueFull());
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      // Lets every request that has arrived join in. A microtask would give batches of one.
      await nextTurn();
      await this.commit(this.takeBatch());
    }
    this.draining = null;
  }

  private takeBatch(): Job[] {
    let size = 0;
    const full = this.waiting.findIndex(({ work }) => {
      size += 'name' in work ? 1 : work.changes.reduce((sum, { steps }) => sum + 1 + steps.length, 0);
      return size >= BATCH_SIZE;
    });
    return this.waiting.splice(0, full === -1 ? this.waiting.length : full + 1);
  }

  private async commit(batch: readonly Job[]): Promise<void> {
    try {
      const outcomes = await this.database.transact((transaction) => perform(transaction, batch));
      this.healthy = true;
      this.commits++;
      for (const [job, outcome] of outcomes) job.resolve(outcome);
    } catch (error) {
      if (isOutage(error)) {
        // Never retried: a commit whose answer was lost may have happened.
        this.healthy = false;
        for (const job of batch) job.reject(error);
      } else if (batch.length > 1) {
        // One bad write must not take the others down with it.
        for (const job of batch) await this.commit([job]);
      } else {
        at(batch, 0).reject(isRace(error) ? new Conflict() : error);
      }
    }
  }
}

async function perform(transaction: Transaction, batch: readonly Job[]): Promise<Map<Job, unknown>> {
  const outcomes = new Map<Job, unknown>();
  const writes: [Job, Write][] = [];
  for (const job of batch) {
    if ('name' in job.work) outcomes.set(job, await runTask(transaction, job.work));
    else writes.push([job, job.work]);
  }
  const saved = await storeWrites(
    transaction,
    writes.map(([, write]) => write),
  );
  writes.forEach(([job], index) => outcomes.set(job, at(saved, index)));
  return outcomes;
}
