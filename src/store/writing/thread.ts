import { join } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Writer } from '../database/database';
import type { Location } from '../database/location';
import { writeDatabase } from '../database/open';
import { CannotWrite, messageOf } from '../failures';
import { commitBatch, type Committed, failureOf, type Work } from './batch';

// Both ends of the thread that commits, so that no statement and no sync holds up the thread that answers.

/** Always the built file: a worker thread cannot run the source, even when tests do. */
const BUILT = join(__dirname, '../../../dist/store/writing/thread.js');

/** Nothing that the thread makes outlives a batch, and the default would keep 30 MB for it. */
const LIMITS = { maxYoungGenerationSizeMb: 6 };

interface Setup {
  commitsTo: Location;
  node: string;
}

/** `null` asks the thread to close its connections and end. */
type Order = [id: number, batch: readonly Work[]] | null;

export class CommitThread {
  private worker: Worker | undefined;
  private readonly waiting = new Map<
    number,
    { resolve(committed: Committed): void; reject(error: Error): void }
  >();
  private lastId = 0;
  private closed = false;

  constructor(private readonly setup: Setup) {}

  /** Starts the thread if there is none: at first, or after it has died. */
  start(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = new Worker(BUILT, { workerData: this.setup, resourceLimits: LIMITS }));
    let cause = 'it has ended';
    worker.on('message', ([id, committed]: [number, Committed]) => {
      this.waiting.get(id)?.resolve(committed);
      this.waiting.delete(id);
    });
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', () => {
      this.worker = undefined;
      // Whether these were stored is not known, just as when the database goes away.
      for (const { reject } of this.waiting.values())
        reject(new CannotWrite(`The thread that commits has failed: ${cause}`));
      this.waiting.clear();
    });
    return worker;
  }

  commit(batch: readonly Work[]): Promise<Committed> {
    if (this.closed) return Promise.reject(new CannotWrite('The database has been closed'));
    return new Promise((resolve, reject) => {
      this.start().postMessage([++this.lastId, batch] satisfies Order);
      this.waiting.set(this.lastId, { resolve, reject });
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    const { worker } = this;
    if (!worker) return;
    // However it ends: its failure must not hide the one for which we are closing.
    const ended = new Promise((resolve) => worker.on('exit', resolve));
    worker.postMessage(null satisfies Order);
    await ended;
  }
}

function serve(port: NonNullable<typeof parentPort>, { commitsTo, node }: Setup): void {
  let opening: Promise<Writer> | undefined;
  function opened(): Promise<Writer> {
    opening ??= writeDatabase(commitsTo, node);
    return opening.catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
  }
  async function obey(order: Order): Promise<void> {
    if (order === null) {
      await opening?.then((writer) => writer.close()).catch(() => {});
      process.exit();
    }
    const [id, batch] = order;
    const committed = await opened().then(
      (writer) => commitBatch(writer, batch),
      (error: unknown): Committed => ({
        outcomes: batch.map(() => failureOf(error)),
        commits: 0,
        othersCommitted: false,
      }),
    );
    port.postMessage([id, committed]);
  }
  port.on('message', (order: Order) => void obey(order));
}

if (parentPort && workerData?.commitsTo) serve(parentPort, workerData);
