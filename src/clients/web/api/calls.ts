import { refusalText } from '../../wording';
import { Cell } from '../ui/cell';
import type { Schemas } from './types';

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 3000, 4000, 5000, 5000];
const PATIENT_RETRY_MS = 3000;

/** Words of our own where the API's `detail` speaks to programmers. Any other code shows what is plain in it. */
const WORDING: Record<string, string> = {
  'no-open-seat': 'Somebody else took the last seat. You can still watch.',
  'stale-turn': 'The match moved on before your move arrived. Have another look.',
  'match-not-active': 'This match is no longer being played.',
  'not-your-turn': 'It is not your turn yet.',
  'match-not-ended': 'This match has not ended yet.',
  'already-seated': 'You have a seat in this match already.',
  unauthenticated: 'You have been signed out. Sign in, and try again.',
};

/** A call that failed. `status` is 0 if no answer came. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly problem?: Schemas['Problem'],
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }

  /** Whether the same call may succeed later. */
  get passing(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

type Call<Data> = Promise<{ data?: Data; error?: Schemas['Problem'] | string; response: Response }>;

/** The body of a successful call. Anything else is thrown as a `Failure`. */
export async function answer<Data>(call: Call<Data>): Promise<Data> {
  const { data, error, response } = await call.catch(() => {
    throw new Failure('The server cannot be reached. Check your connection and try again.', 0);
  });
  // The cast: an answer with no content has `undefined` for its type.
  if (response.ok && (data !== undefined || response.status === 204)) return data as Data;
  // A proxy's error page is no Problem.
  const problem = typeof error === 'object' ? error : undefined;
  const message = problem?.detail
    ? (WORDING[problem.code] ?? refusalText(problem))
    : `The server is having trouble (error ${response.status}). Try again soon.`;
  throw new Failure(message, response.status, problem, Number(response.headers.get('Retry-After')) * 1000);
}

/** A change that has not been answered yet. */
export interface Unanswered {
  /** What it is to the player, such as `Your move`. */
  what: string;
  /** Whether a try has failed. */
  stalled: boolean;
}

export const outbox = new Cell<Unanswered[]>([]);

/**
 * Sends a change until it is answered. Every try has the same key, so it takes effect at most once. It gives up after
 * some twenty seconds or, with `until`, only when that is signalled. A `key` that is kept lets a later call try again.
 */
export async function exactlyOnce<Data>(
  send: (header: { 'Idempotency-Key': string }) => Call<Data>,
  {
    what = 'Your request',
    until,
    key = randomUuid(),
  }: { what?: string; until?: AbortSignal; key?: string } = {},
): Promise<Data> {
  const header = { 'Idempotency-Key': key };
  const change = { what, stalled: false };
  outbox.set([...outbox.value, change]);
  try {
    for (let tries = 0; ; tries++) {
      try {
        return await answer(send(header));
      } catch (error) {
        const delay = until
          ? Math.min(RETRY_DELAYS_MS[tries] ?? Infinity, PATIENT_RETRY_MS)
          : RETRY_DELAYS_MS[tries];
        if (!(error instanceof Failure) || !error.passing || error.retryAfterMs > 5000 || !delay) throw error;
        change.stalled = true;
        outbox.set([...outbox.value]);
        await pause(Math.max(delay, error.retryAfterMs), until);
        if (until?.aborted) throw error;
      }
    }
  } finally {
    outbox.set(outbox.value.filter((other) => other !== change));
  }
}

/** Ends early at the signal, and when the network or the user comes back. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const wake = (): void => {
      listening.abort();
      resolve();
    };
    setTimeout(wake, ms);
    addEventListener('online', wake, { signal: listening.signal });
    document.addEventListener('visibilitychange', wake, { signal: listening.signal });
    signal?.addEventListener('abort', wake, { signal: listening.signal });
    if (signal?.aborted) wake();
  });
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export async function allItems<Item>(
  load: (cursor?: string) => Promise<Page<Item>>,
  mostPages = Infinity,
): Promise<Item[]> {
  let page = await load();
  const items = [...page.items];
  for (let pages = 1; page.nextCursor && pages < mostPages; pages++) {
    page = await load(page.nextCursor);
    items.push(...page.items);
  }
  return items;
}

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomUuid(): string {
  return randomWord().replace(/^(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

/** 128 random bits in hex. */
export function randomWord(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
