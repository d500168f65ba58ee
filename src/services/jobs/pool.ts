import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { Refusal, unavailable } from '../../contract/problems';
import type { Stats } from '../../contract/types';
import type { Draw, TournamentRecord } from '../../tournament/record';
import type { StandingRecord } from '../../tournament/standings';
import type { SwissRound } from '../../tournament/swiss';
import type { Caller } from '../caller';
import { Locks } from '../concurrency/locks';
import { Quota } from '../concurrency/quota';
import type { ExportTask, Piece } from '../history/export';
import type { Groups, GroupsTask } from '../history/groups';
import type { MovePlace } from '../history/move-export';
import type { Notated, NotatedTask } from '../history/notations';
import type { StatsTask } from '../history/stats';
import type { DrawsTask, PlayoutsTask, Tally } from './sampling';
import type { SearchOutcome, SearchTask } from './search-task';

const JOBS_EACH = 4;
const JOBS_IN_ALL = 1000;
const IDLE_MS = 30_000;

/** The module that implements `Tasks`, and what it is started with. */
export interface WorkerSetup {
  filename: string;
  workerData: unknown;
}

/** One request's place in the pool. Between its tasks, as while an export waits for its reader, it keeps nobody waiting. */
export interface Job {
  /** Throws once the caller has hung up or the server is stopping. */
  run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  /** For a short piece of work that cannot be sent to another thread. Throws as `run` does. */
  runHere<T>(work: () => T): Promise<T>;
  /** Throws as `run` does, and does nothing else. */
  check(): void;
  /** Set at that moment, for a long task to look at. */
  cancelled: Int32Array;
  release(): void;
}

/** Keeps heavy work off the thread that plays moves. */
export class JobPool {
  private readonly threads: Piscina;
  /** Each caller has one task at a time in the pool's queue, so callers take turns however many jobs they have. */
  private readonly turns = new Locks();
  private readonly cancels = new Set<() => void>();
  private readonly quota = new Quota({
    each: JOBS_EACH,
    inAll: JOBS_IN_ALL,
    tooManyOfYours: () => {
      const detail = `You have ${JOBS_EACH} exports, statistics, simulations or fairness tests running. Wait for one to end.`;
      return new Refusal('rate-limited', detail, { retryAfter: 2 });
    },
    tooManyInAll: () =>
      unavailable('The server is running too many exports, statistics and simulations. Try again soon.', 5),
  });

  constructor(setup: WorkerSetup) {
    this.threads = new Piscina({
      ...setup,
      minThreads: 0,
      maxThreads: Math.min(4, Math.max(2, availableParallelism() - 1)),
      idleTimeout: IDLE_MS,
      // On Linux, moves then win the processor whenever both want it.
      niceIncrement: process.platform === 'linux' ? 15 : 0,
      // An idle worker must keep its event loop running, to notice a dropped database connection.
      atomics: 'disabled',
      closeTimeout: 2000,
    });
    this.threads.on('error', () => {}); // A worker that dies fails its own task, and is replaced.
  }

  get jobs(): number {
    return this.quota.total;
  }

  admit(caller: Caller): Job {
    const giveBack = this.quota.take(caller.budget.who);
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    const hangUp = caller.hangUp();
    hangUp.addEventListener('abort', cancel);
    this.cancels.add(cancel);
    const check = (): void => {
      if (hangUp.aborted || cancelled[0])
        throw unavailable('This work was stopped before its end. Try again.');
    };
    return {
      cancelled,
      check,
      run: async (name, task) => {
        const outcome = await this.turns.with(caller.budget.who, () => {
          check();
          return this.threads.run(task, { name });
        });
        check();
        return outcome;
      },
      runHere: async (work) => {
        check();
        return caller.budget.step(work);
      },
      release: () => {
        giveBack();
        hangUp.removeEventListener('abort', cancel);
        this.cancels.delete(cancel);
      },
    };
  }

  /** For the server's own work, which no caller's limit may refuse. */
  runOwn<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.turns.with('server', () => this.threads.run(task, { name }));
  }

  /** One of a caller's turns, outside the limits on jobs: a bot's move must not be refused for its player's exports. */
  inTurn<T>(who: string, work: (run: Job['run']) => Promise<T>): Promise<T> {
    return this.turns.with(who, () => work((name, task) => this.threads.run(task, { name })));
  }

  async with<T>(caller: Caller, work: (job: Job) => Promise<T>): Promise<T> {
    const job = this.admit(caller);
    try {
      return await work(job);
    } finally {
      job.release();
    }
  }

  cancelAll(): void {
    for (const cancel of this.cancels) cancel();
  }

  close(): Promise<void> {
    this.cancelAll();
    return this.threads.close();
  }
}

/** What worker threads do. Each task is short, so that jobs take turns and can be dropped between tasks. */
export interface Tasks {
  draws(task: DrawsTask): Promise<number[]>;
  swissRound(round: SwissRound): Promise<Draw[] | null>;
  contestStandings(contest: TournamentRecord): Promise<StandingRecord[]>;
  playouts(task: PlayoutsTask): Promise<Tally>;
  botSearch(task: SearchTask): Promise<SearchOutcome>;
  stats(task: StatsTask): Promise<Stats>;
  groups(task: GroupsTask & NotatedTask): Promise<Notated<Groups>>;
  groupsCsv(task: GroupsTask & NotatedTask): Promise<Notated<Uint8Array>>;
  movesPiece(task: ExportTask<MovePlace> & NotatedTask): Promise<Notated<Piece<MovePlace>>>;
  exportPiece(task: ExportTask): Promise<Piece>;
}
