import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Refusal, unavailable } from '../../contract/problems';
import { Locks } from './locks';
import { Quota } from './quota';

/** A caller who has used less than this lately goes ahead at once. It is also the length of a turn. */
const SLICE_MS = 4;
/** The share of the thread that a caller may keep using without waiting in line. */
const FREE_SHARE = 0.5;
const SMALL_MS = 0.1;
const MOST_DEBT_MS = 100;
/** The longest that the line rests, or waits for one read. */
const LONGEST_PAUSE_MS = 50;
/** A long job may hold some tens of megabytes. */
const LONG_JOBS_AT_ONCE = 3;
/** These spend their time waiting for searches, and hold little meanwhile. */
const SEARCHED_MATCHES_AT_ONCE = 50;
const LONG_JOBS_WAITING = { each: 500, inAll: 2000 };

export const URGENT = { urgent: true };

/** Returns a promise only if the line should wait for it. */
type Turn = () => Promise<unknown> | undefined;

/** Callers in the order of their next turns, each with the turns that they wait for. */
type Line = Map<string, Turn[]>;

export interface StepOptions {
  urgent?: boolean;
  /** Is charged too, for what follows from the work, such as a write to a socket. */
  extraMs?: number;
}

/**
 * Shares the main thread among callers. Work is timed, and charged to whoever asked for it. Those who have used
 * little go ahead at once. The others take turns, one for each pass of the event loop, with rests in between.
 */
export class Scheduler {
  private readonly debts = new LRUCache<string, { ms: number; at: number }>({ max: 10_000 });
  /**
   * What holds a match's lock is `urgent`, as other people may be waiting for it. It goes before the same caller's
   * other work, and has every second turn, so that a move never waits behind the reads of a whole tournament.
   */
  private readonly lines: Record<'urgent' | 'other', Line> = { urgent: new Map(), other: new Map() };
  private readonly reading = new Set<string>();
  private serving = false;
  private lastUnqueued = { who: '', at: -Infinity };
  private restOwed = 0;

  private readonly longJobs = new Locks();
  private readonly places = new Locks(LONG_JOBS_AT_ONCE);
  private readonly searchedMatches = new Locks();
  private readonly searchedPlaces = new Locks(SEARCHED_MATCHES_AT_ONCE);
  private stopping = false;
  private readonly waiting = new Quota({
    ...LONG_JOBS_WAITING,
    tooManyOfYours: () =>
      new Refusal(
        'rate-limited',
        `You have ${LONG_JOBS_WAITING.each} long requests waiting. Wait for some to finish.`,
        { retryAfter: 5 },
      ),
    tooManyInAll: () => unavailable('The server has too many long requests waiting. Try again soon.', 5),
  });

  /** Runs a piece of computing, up to its first `await`. */
  async step<T>(
    who: string,
    work: () => T | Promise<T>,
    { urgent = false, extraMs = 0 }: StepOptions = {},
  ): Promise<T> {
    const timed = async (): Promise<T> => {
      const began = performance.now();
      try {
        return work();
      } finally {
        this.charge(who, began, extraMs);
      }
    };
    if (this.goesAhead(who)) return timed();
    return new Promise((resolve, reject) => {
      this.enqueue(who, urgent ? 'urgent' : 'other', () => void timed().then(resolve, reject));
    });
  }

  /** For what is cheap by itself, but which a caller can bring about a thousand times in one pass of the event loop. */
  soon(who: string, work: () => void): void {
    const charged = (): undefined => {
      this.charge(who, performance.now(), SMALL_MS);
      work();
    };
    if (this.goesAhead(who)) charged();
    else this.enqueue(who, 'other', charged);
  }

  /** Runs a computation that may pause wherever it yields. */
  async through<T>(who: string, computation: Generator<void, T>, options?: StepOptions): Promise<T> {
    const slice = (): IteratorResult<void, T> => {
      for (const until = performance.now() + SLICE_MS; ;) {
        const next = computation.next();
        if (next.done || performance.now() >= until) return next;
      }
    };
    for (;;) {
      const next = await this.step(who, slice, options);
      if (next.done) return next.value;
    }
  }

  /**
   * Runs a read of the database. A caller's reads go one at a time, so they cannot take all the connections. The time
   * in which the thread only waits for the database is not charged.
   */
  async read<T>(who: string, work: () => Promise<T>): Promise<T> {
    const timed = async (): Promise<T> => {
      const [began, idleBefore] = [performance.now(), idleMs()];
      return work().finally(() => this.charge(who, began, idleBefore - idleMs()));
    };
    if (this.reading.has(who) || !this.goesAhead(who))
      return new Promise((resolve, reject) =>
        this.enqueue(who, 'other', () => timed().then(resolve, reject)),
      );
    this.reading.add(who);
    return timed().finally(() => this.reading.delete(who));
  }

  /**
   * Runs a job that may hold much memory: one at a time for each caller, and a few in all. A match of bots that are
   * `searching` takes many seconds, so such jobs have a line of their own.
   */
  async long<T>(who: string, job: () => Promise<T>, searching = false): Promise<T> {
    const giveBack = this.waiting.take(who);
    const unlessStopping = (): Promise<T> =>
      this.stopping ? Promise.reject(unavailable('The server is stopping. Try again soon.')) : job();
    const done = searching
      ? this.searchedMatches.with(who, () => this.searchedPlaces.with('', unlessStopping))
      : this.longWithoutFail(who, unlessStopping);
    return done.finally(giveBack);
  }

  /** The same, for an answer to a request that may have had its effect already. */
  longWithoutFail<T>(who: string, job: () => Promise<T>): Promise<T> {
    return this.longJobs.with(who, () => this.places.with('', job));
  }

  /** Refuses the long jobs that have not begun. */
  stop(): void {
    this.stopping = true;
  }

  private debtOf(who: string, now: number): number {
    const debt = this.debts.get(who);
    return debt ? Math.max(0, debt.ms - (now - debt.at) * FREE_SHARE) : 0;
  }

  private goesAhead(who: string): boolean {
    const at = performance.now();
    if (this.lines.urgent.has(who) || this.lines.other.has(who) || this.debtOf(who, at) >= SLICE_MS)
      return false;
    this.lastUnqueued = { who, at };
    return true;
  }

  private charge(who: string, began: number, extraMs: number): void {
    const at = performance.now();
    this.debts.set(who, { ms: Math.min(MOST_DEBT_MS, this.debtOf(who, began) + at - began + extraMs), at });
  }

  private enqueue(who: string, kind: 'urgent' | 'other', turn: Turn): void {
    const turns = this.lines[kind].get(who) ?? [];
    turns.push(turn);
    this.lines[kind].set(who, turns);
    if (!this.serving) void this.serve();
  }

  private async serve(): Promise<void> {
    const { urgent, other } = this.lines;
    this.serving = true;
    await nextTurn();
    while (urgent.size + other.size > 0) for (const line of [urgent, other]) await this.serveFirst(line);
    this.serving = false;
  }

  /** The caller goes to the end of the line, and leaves it only on coming round with nothing more to do. */
  private async serveFirst(line: Line): Promise<void> {
    const [first] = line;
    if (!first) return;
    const [who, turns] = first;
    line.delete(who);
    if (turns.length === 0) return;
    line.set(who, turns);
    if (line === this.lines.other && this.lines.urgent.get(who)?.length) return;
    const began = performance.now() - idleMs();
    const read = turns.shift()?.();
    if (read) await atMost(LONGEST_PAUSE_MS, read);
    await this.rest(who, performance.now() - idleMs() - began);
  }

  /** Leaves the thread free after a turn. A bystander's move takes several passes of the event loop, and needs them empty. */
  private async rest(who: string, spentMs: number): Promise<void> {
    const othersAbout = this.lastUnqueued.who !== who && performance.now() - this.lastUnqueued.at < 1000;
    if (othersAbout || spentMs > 2 * SLICE_MS) this.restOwed += spentMs;
    if (this.restOwed < SLICE_MS) return nextTurn();
    await sleep(Math.min(this.restOwed, LONGEST_PAUSE_MS));
    this.restOwed = 0;
  }
}

/** How long the thread has had nothing to do, since it started. */
function idleMs(): number {
  return performance.nodeTiming.idleTime;
}

/** Waits for some work, but no longer than this. */
export function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, ms);
    work.then(done, done);
  });
}
