import type { Schemas } from './types';

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 3000, 4000, 5000, 5000];

/** Words of our own where the API's `detail` speaks to programmers. Any other code shows its `detail`. */
const WORDING: Record<string, string> = {
  'no-open-seat': 'Somebody else took the last seat. You can still watch.',
  'stale-turn': 'The match moved on before your move arrived. Have another look.',
  'match-not-active': 'This match is no longer being played.',
};

/** A call that failed. `status` is 0 if no answer came. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code?: string,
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
  if (response.ok && data !== undefined) return data;
  // A proxy's error page is no Problem.
  const problem = typeof error === 'object' ? error : undefined;
  const message =
    WORDING[problem?.code ?? ''] ?? problem?.detail ?? `The server answered ${response.status}.`;
  throw new Failure(
    message,
    response.status,
    problem?.code,
    Number(response.headers.get('Retry-After')) * 1000,
  );
}

/** Sends a change until it is answered. Every try has the same key, so it takes effect at most once. */
export async function exactlyOnce<Data>(
  send: (header: { 'Idempotency-Key': string }) => Call<Data>,
): Promise<Data> {
  const header = { 'Idempotency-Key': randomWord() };
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await answer(send(header));
    } catch (error) {
      if (!(error instanceof Failure) || !error.passing || error.retryAfterMs > 5000) throw error;
      await new Promise((resolve) => setTimeout(resolve, Math.max(delay, error.retryAfterMs)));
    }
  }
  return answer(send(header));
}

/** 128 random bits in hex. `crypto.randomUUID` is missing over plain HTTP. */
export function randomWord(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
