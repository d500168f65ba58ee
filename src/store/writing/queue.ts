import type { Result } from '../../contract/types';
import { at } from '../../engine/at';
import { CannotWrite, Conflict, PlayerChanged, ReceiptTaken, TooManyMatches } from '../failures';
import type { Committed, Outcome, Work } from './batch';
import type { WriteOutcome } from './matches';
import type { TaskInput, TaskName, TaskOutput } from './tasks';
import type { CommitThread } from './thread';
import { bytesOf, isLargeWrite, type Write } from './write';

const MOST_WAITING = 5000;
/** With this many gathered, the thread starts on them while we read further requests. */
const WORTH_SENDING = 32;
const BATCH_WRITES = 500;
const BATCH_BYTES = 1024 * 1024;

interface Job {
  work: Work;
  bytes: number;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

interface Lane {
  jobs: Job[];
  /** The most in one batch. */
  most: number;
  draining?: Promise<void>;
  /** Ends the gathering of a batch. */
  send?(): void;
}

/**
 * The only way to write. It commits all that has gathered in one transaction, so that one sync to disk
 * serves many requests, and settles each promise only after that commit. Large writes have a lane of their own, and
 * are committed one by one, so that a small write waits for at most one of them.
 */
export class WriteQueue {
  private readonly small: Lane = { jobs: [], most: BATCH_WRITES };
  private readonly large: Lane = { jobs: [], most: 1 };
  /** False from an outage until the next commit. */
  healthy = true;
  commits = 0;
  /** Is called when a commit shows that another process has written, and sent no news of it. */
  onOthersCommitted = (): void => {};

  constructor(private readonly thread: CommitThread) {}

  get length(): number {
    return this.small.jobs.length + this.large.jobs.length;
  }

  /** Resolves with the results of the matches that the write finished. */
  async write(write: Write): Promise<Result[]> {
    const outcome = await this.enqueue<WriteOutcome>(
      isLargeWrite(write) ? this.large : this.small,
      write,
      bytesOf(write),
    );
    if (typeof outcome !== 'string') return outcome;
    throw new { conflict: Conflict, 'no-room': TooManyMatches, 'player-changed': PlayerChanged }[outcome]();
  }

  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    return this.enqueue(this.small, { name, input }, 0);
  }

  async idle(): Promise<void> {
    await Promise.all([this.small.draining, this.large.draining]);
  }

  private enqueue<T>(lane: Lane, work: Work, bytes: number): Promise<T> {
    if (this.length >= MOST_WAITING) return Promise.reject(new CannotWrite('The write queue is full'));
    return new Promise((resolve, reject) => {
      lane.jobs.push({ work, bytes, resolve, reject });
      lane.draining ??= this.drain(lane);
      if (lane.jobs.length >= WORTH_SENDING) lane.send?.();
    });
  }

  private async drain(lane: Lane): Promise<void> {
    while (lane.jobs.length > 0) {
      // Lets every request that has arrived join in. A microtask would give batches of one.
      if (lane.jobs.length < WORTH_SENDING)
        await new Promise<void>((resolve) => setImmediate((lane.send = resolve)));
      await this.commit(takeBatch(lane));
    }
    lane.draining = undefined;
  }

  private async commit(batch: readonly Job[]): Promise<void> {
    let committed: Committed;
    try {
      committed = await this.thread.commit(batch.map(({ work }) => work));
    } catch (error) {
      this.healthy = false;
      for (const job of batch) job.reject(error);
      return;
    }
    const { outcomes, commits, othersCommitted } = committed;
    this.commits += commits;
    if (outcomes.some((outcome) => 'failure' in outcome && outcome.failure === 'outage'))
      this.healthy = false;
    else if (commits > 0) this.healthy = true;
    if (othersCommitted) this.onOthersCommitted();
    batch.forEach((job, index) => settle(job, at(outcomes, index)));
  }
}

function takeBatch({ jobs, most }: Lane): Job[] {
  let bytes = 0;
  const full = jobs.findIndex((job, index) => (bytes += job.bytes) >= BATCH_BYTES || index + 1 === most);
  return jobs.splice(0, full === -1 ? jobs.length : full + 1);
}

function settle({ resolve, reject }: Job, outcome: Outcome): void {
  if ('value' in outcome) return resolve(outcome.value);
  const Failure = { outage: CannotWrite, conflict: Conflict, 'receipt-taken': ReceiptTaken, bug: Error }[
    outcome.failure
  ];
  reject(new Failure(outcome.cause));
}
