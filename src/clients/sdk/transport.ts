// How every client sends a request, reads its failure, and tries it again.
import createClient, { type Client } from 'openapi-fetch';
import type { paths, Problem } from './types';
import { refusalText } from './wording';

const TEMPORARY_STATUSES = [0, 429, 502, 503, 504];
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 2000;

/** An error that is no bug. Its message is for the user. */
export class Failure extends Error {}

/** A request that failed. With a `status` of 0 no answer came, and `cause` says why. */
export class ApiError extends Failure {
  /** The server's refusal. A proxy's error page has none. */
  readonly problem?: Problem;
  readonly retryAfterMs: number;

  constructor(
    message: string,
    readonly status: number,
    { problem, retryAfterMs = 0, cause }: { problem?: Problem; retryAfterMs?: number; cause?: unknown } = {},
  ) {
    super(message, { cause });
    this.problem = problem;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may succeed later. */
  get temporary(): boolean {
    return TEMPORARY_STATUSES.includes(this.status);
  }
}

export type Refusal = ApiError & { problem: Problem };

/** Whether the server refused with one of these codes or, if none is named, with any. */
export function isRefusal(error: unknown, ...codes: string[]): error is Refusal {
  if (!(error instanceof ApiError) || !error.problem) return false;
  return codes.length === 0 || codes.includes(error.problem.code);
}

/** Whether a move was refused only because the match had gone on without it. */
export function isTooLate(error: unknown): boolean {
  return isRefusal(error, 'stale-turn', 'not-your-turn', 'match-not-active');
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

export function noAnswer(cause: unknown): ApiError {
  return new ApiError('The server cannot be reached. Check your connection and try again.', 0, { cause });
}

/** One call of the typed client. Naming the media types keeps the text renderings out of the answers' types. */
export type Operation<T> = (
  http: Client<paths, `application/${string}json`>,
) => Promise<{ data?: T; error?: Problem | string; response: Response }>;

export interface RequestOptions {
  /** The bearer token or key. With `null` none is sent, even where the client would add its player's. */
  token?: string | null;
  /** The `Idempotency-Key`, which makes a change safe to repeat. With `null` a change goes without one. */
  key?: string | null;
  /** Cancels the request, which then throws the signal's reason. */
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** What differs between the clients: where the server is, and what to do while it does not answer. */
export interface Connection {
  readonly url: string;
  send<T>(operation: Operation<T>, options: RequestOptions): Promise<T>;
}

/** Returns the body of a successful answer, and throws an `ApiError` for anything else. */
export async function sendOnce<T>(
  url: string,
  operation: Operation<T>,
  { token, key, signal, timeoutMs }: RequestOptions,
  send: (request: Request, init: RequestInit) => Promise<Response> = fetch,
): Promise<T> {
  const watchdog = timeoutMs === undefined ? undefined : new Watchdog(timeoutMs, signal);
  const http = createClient<paths, `application/${string}json`>({
    baseUrl: url,
    headers: { Authorization: token ? `Bearer ${token}` : null, 'Idempotency-Key': key },
    fetch: (request) => send(request, { signal: watchdog?.signal ?? signal }),
  });
  const { data, error, response } = await operation(http)
    .catch((cause: unknown) => {
      throw signal?.aborted ? signal.reason : noAnswer(cause);
    })
    .finally(() => watchdog?.stop());
  const { ok, status, headers } = response;
  // The cast: an answer with no content has `undefined` for its type.
  if (ok && (data !== undefined || status === 204)) return data as T;

  const retryAfterMs = 1000 * Number(headers.get('Retry-After')) || 0;
  if (typeof error === 'object' && typeof error?.detail === 'string')
    throw new ApiError(refusalText(error), status, { problem: error, retryAfterMs });
  // The server answers a request for text with an error in text. A proxy's own errors say nothing to a player.
  const text =
    typeof error === 'string' && headers.get('Content-Type')?.startsWith('text/plain') && error.trim();
  throw new ApiError(text || `The server is having trouble (error ${status}). Try again soon.`, status, {
    retryAfterMs,
  });
}

interface RetryPolicy {
  /** `elapsedMs` runs from the first failure to the attempt that would come next. */
  shouldRetry(error: ApiError, elapsedMs: number): boolean;
  /** Waits for the next attempt. It gives up by throwing. */
  pause(ms: number, error: ApiError): Promise<void>;
}

/**
 * Repeats an attempt that fails, with growing pauses, for as long as the policy allows. An attempt that lasts, such as
 * reading a stream, calls `resetBackoff` whenever it has heard from the server.
 */
export async function retry<T>(
  attempt: (resetBackoff: () => void) => Promise<T>,
  policy: RetryPolicy,
): Promise<T> {
  let failures = 0;
  let firstFailedAt = 0;
  for (;;) {
    try {
      return await attempt(() => (failures = 0));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (failures === 0) firstFailedAt = Date.now();
      // The random part keeps a server's clients from all coming back at once.
      const backoffMs =
        Math.min(FIRST_PAUSE_MS * 2 ** failures++, LONGEST_PAUSE_MS) * (1 + Math.random() / 2);
      const pauseMs = Math.max(backoffMs, error.retryAfterMs);
      if (!policy.shouldRetry(error, Date.now() + pauseMs - firstFailedAt)) throw error;
      await policy.pause(pauseMs, error);
    }
  }
}

/**
 * A signal that aborts with its parent, or after `ms` without a `reset`. `AbortSignal.any` would not do: Safari 16
 * lacks it, and Node 20 may collect a timeout inside it before that fires.
 */
export class Watchdog {
  private readonly controller = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly abortWithParent = (): void => this.controller.abort(this.parent?.reason);
  readonly signal = this.controller.signal;

  constructor(
    private readonly ms: number,
    private readonly parent?: AbortSignal,
  ) {
    parent?.addEventListener('abort', this.abortWithParent);
    if (parent?.aborted) this.abortWithParent();
    this.reset();
  }

  reset(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.controller.abort(new Error('timed out')), this.ms);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.parent?.removeEventListener('abort', this.abortWithParent);
  }
}
