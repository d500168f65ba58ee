import { EventEmitter, once } from 'node:events';
import { LRUCache } from 'lru-cache';
import { Refusal, unavailable } from '../contract/problems';
import type { Caller } from './caller';
import type { Budget } from './concurrency/budget';
import { Locks } from './concurrency/locks';
import { Quota } from './concurrency/quota';

const MEGABYTE = 1024 * 1024;
/** Bytes that have been made and that their readers have not taken. Past it, further pieces wait. */
const UNREAD = { each: 64 * MEGABYTE, inAll: 256 * MEGABYTE };
const SHARED_BYTES = 32 * MEGABYTE;
const OPEN = { each: 1000, inAll: 4000 };
/** What it costs to hand a piece that is ready to a socket. */
const HANDING = { ms: 0.1, bytesPerMs: MEGABYTE };

/** A list in an answer that is too large to hold at once. It is read a batch at a time, as its reader keeps up. */
export class LazyList<Item> {
  constructor(
    /** `from` is 0 at first, and then the `next` of the batch before. */
    readonly batch: (from: number) => Promise<{ items: Item[]; next: number | null }>,
    /** Lists with the same name have the same items, for ever, and are made once for all their readers. */
    readonly name?: string,
  ) {}
}

/**
 * An answer in which any list may be lazy. A lazy list in place of the whole answer stands for its only item. A page's
 * cursor may be a function, which is called once the items before it have been read.
 */
export type Streamed<T> =
  | {
      [Key in keyof T]: T[Key] extends (infer Item)[]
        ? Item[] | LazyList<Item>
        : T[Key] | (Key extends 'nextCursor' ? () => T[Key] : never);
    }
  | LazyList<T>;

function settled(value: unknown): unknown {
  return typeof value === 'function' ? value() : value;
}

export function isLarge(answer: unknown): answer is object {
  return answer instanceof LazyList || Object.values(answer ?? {}).some((value) => value instanceof LazyList);
}

interface Piece {
  bytes: Buffer;
  next: number | null;
}

/** Turns large answers into bytes, a piece at a time and in turn with other callers. */
export class LargeAnswers {
  private readonly shared = new LRUCache<string, Piece>({
    maxSize: SHARED_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 8192,
  });
  private readonly making = new Locks();
  private readonly unread = new Map<string, number>();
  private unreadInAll = 0;
  private readonly taken = new EventEmitter().setMaxListeners(0);
  private readonly open = new Quota({
    ...OPEN,
    tooManyOfYours: () =>
      new Refusal(
        'rate-limited',
        `You have ${OPEN.each} large responses that you have not finished reading. Read those first.`,
        {
          retryAfter: 5,
        },
      ),
    tooManyInAll: () => unavailable('The server is sending too many large responses. Try again soon.', 5),
  });

  /** Counts an answer against the limit. Returns what ends that. */
  admit(caller: Caller): () => void {
    return this.open.take(caller.budget.who);
  }

  /** The same bytes as `JSON.stringify` would give for the whole. */
  async *json(caller: Caller, answer: object): AsyncGenerator<Buffer> {
    if (answer instanceof LazyList) return yield* this.itemsOf(caller, answer);
    let separator = '{';
    for (const [key, value] of Object.entries(answer)) {
      const name = `${separator}${JSON.stringify(key)}:`;
      separator = ',';
      if (value instanceof LazyList) {
        yield Buffer.from(`${name}[`);
        yield* this.itemsOf(caller, value);
        yield Buffer.from(']');
      } else yield await caller.budget.step(() => Buffer.from(name + JSON.stringify(settled(value))));
    }
    yield Buffer.from('}');
  }

  text(
    caller: Caller,
    answer: object,
    render: (whole: never) => string | Promise<string>,
  ): AsyncGenerator<Buffer> {
    return this.handOver(caller, async () => {
      const text = await this.rendered<never>(caller, answer as never, render); // It is the renderer's own answer.
      return { bytes: await caller.budget.step(() => Buffer.from(text)), next: null };
    });
  }

  /** A rendering needs all of the answer at once, so that of a large one is a long job. */
  rendered<T>(
    caller: Caller,
    answer: Streamed<T>,
    render: (whole: T) => string | Promise<string>,
  ): Promise<string> {
    const job = async (): Promise<string> => {
      const entries: [string, unknown][] = [];
      for (const [key, value] of Object.entries(answer instanceof LazyList ? { only: answer } : answer))
        entries.push([key, value instanceof LazyList ? await this.all(caller, value) : settled(value)]);
      const filled = Object(Object.fromEntries(entries));
      return caller.budget.step(() => render(answer instanceof LazyList ? filled.only[0] : filled));
    };
    return isLarge(answer) ? caller.budget.largeAnswer(job) : job();
  }

  private async all<Item>(caller: Caller, list: LazyList<Item>): Promise<Item[]> {
    const batches: Item[][] = [];
    for (let from: number | null = 0; from !== null;) {
      if (caller.hangUp().aborted) throw notRead();
      const start: number = from;
      const { items, next } = await caller.budget.read(() => list.batch(start));
      batches.push(items);
      from = next;
    }
    return batches.flat();
  }

  /** A small answer that many may be sent at once. It is serialised for the first who asks by this name. */
  once(caller: Caller, name: string, make: () => object): Promise<Buffer> {
    const serialised = (): Buffer => {
      const piece = this.shared.get(name) ?? { bytes: Buffer.from(JSON.stringify(make())), next: null };
      this.shared.set(name, piece);
      return piece.bytes;
    };
    return caller.budget.step(serialised, { extraMs: HANDING.ms });
  }

  /** With commas between, and no brackets. */
  private async *itemsOf(caller: Caller, list: LazyList<unknown>): AsyncGenerator<Buffer> {
    let empty = true;
    for (let from: number | null = 0; from !== null;) {
      const start: number = from;
      from = yield* this.handOver(caller, async () => {
        const { bytes, next } = await this.pieceOf(caller.budget, list, start);
        const some = bytes.length > 1;
        const piece = { bytes: some && !empty ? bytes : bytes.subarray(1), next };
        empty &&= !some;
        return piece;
      });
    }
  }

  /** Its bytes start with a comma. */
  private async pieceOf(budget: Budget, list: LazyList<unknown>, from: number): Promise<Piece> {
    const name = list.name && `${list.name} from ${from}`;
    const ready = name ? this.shared.get(name) : undefined;
    if (ready)
      return budget.step(() => ready, {
        extraMs: HANDING.ms + ready.bytes.length / HANDING.bytesPerMs,
      });
    const { items, next } = await budget.read(() => list.batch(from));
    const bytes = await budget.step(() => Buffer.from(JSON.stringify(items)).fill(',', 0, 1).subarray(0, -1));
    if (name) this.shared.set(name, { bytes, next });
    return { bytes, next };
  }

  /** Makes one piece, once the caller has room for it, and counts it until their reader asks for more. */
  private async *handOver(caller: Caller, make: () => Promise<Piece>): AsyncGenerator<Buffer, Piece['next']> {
    const { who } = caller.budget;
    const signal = caller.hangUp();
    const { bytes, next } = await this.making.with(who, async () => {
      while (!signal.aborted && !this.hasRoom(who))
        await once(this.taken, 'some', { signal }).catch(() => {});
      if (signal.aborted) throw notRead();
      const piece = await make();
      this.count(who, piece.bytes.length);
      return piece;
    });
    try {
      yield bytes;
      return next;
    } finally {
      this.count(who, -bytes.length);
      this.taken.emit('some');
    }
  }

  /** When all together hold too much, those who hold nothing are still served. */
  private hasRoom(who: string): boolean {
    const own = this.unread.get(who) ?? 0;
    return own === 0 || (own < UNREAD.each && this.unreadInAll < UNREAD.inAll);
  }

  private count(who: string, bytes: number): void {
    const own = (this.unread.get(who) ?? 0) + bytes;
    if (own === 0) this.unread.delete(who);
    else this.unread.set(who, own);
    this.unreadInAll += bytes;
  }
}

function notRead(): Refusal {
  return unavailable('The answer was not read.');
}
