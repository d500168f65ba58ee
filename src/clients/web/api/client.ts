// The web client's connection to the server. It adds the player's token, repeats changes that go unanswered, and
// has the page read again after a change.
import { signal } from '@preact/signals';
import { Api } from '../../sdk/api';
import { isRefusal, type Operation, type RequestOptions, retry, sendOnce } from '../../sdk/transport';
import { refreshAll } from './cache';
import { dropToken, session } from './session';

/** The server may be under a prefix. */
const ROOT = new URL('.', location.href).href;
const PATIENCE_MS = 20_000;
/** If the server asks for a longer pause than this, the player is shown its refusal instead. */
const LONGEST_RETRY_AFTER_MS = 5000;

/** Our own words where the API's `detail` speaks to programmers. */
const REFUSAL_TEXTS: Record<string, string> = {
  'no-open-seat': 'Somebody else took the last seat. You can still watch.',
  'stale-turn': 'The match moved on before your move arrived. Have another look.',
  'match-not-active': 'This match is no longer being played.',
  'not-your-turn': 'It is not your turn yet.',
  'match-not-ended': 'This match has not ended yet.',
  'already-seated': 'You have a seat in this match already.',
  unauthenticated: 'You have been signed out. Sign in, and try again.',
};

/** The changes that have had no answer yet. One is `stalled` once an attempt has failed. */
export const pendingChanges = signal<{ what: string; stalled: boolean }[]>([]);

export const api = createApi('Your request');

/**
 * `what` is how the page names a pending change. A change is repeated for twenty seconds or, with `retryUntil`, until
 * that is aborted. A read is sent once.
 */
export function createApi(what: string, retryUntil?: AbortSignal): Api {
  return new Api({
    url: ROOT,
    send<T>(operation: Operation<T>, options: RequestOptions) {
      const attempt = (): Promise<T> =>
        sendOnce(ROOT, operation, options, options.token === undefined ? fetchAsPlayer : fetchAndNote);
      return options.key ? sendChange(attempt, what, retryUntil) : attempt();
    },
  });
}

async function sendChange<T>(attempt: () => Promise<T>, what: string, until?: AbortSignal): Promise<T> {
  const change = { what, stalled: false };
  pendingChanges.value = [...pendingChanges.value, change];
  try {
    return await retry(attempt, {
      shouldRetry: ({ temporary, retryAfterMs }, elapsedMs) =>
        temporary &&
        retryAfterMs <= LONGEST_RETRY_AFTER_MS &&
        (until !== undefined || elapsedMs <= PATIENCE_MS),
      async pause(ms, error) {
        change.stalled = true;
        pendingChanges.value = [...pendingChanges.value];
        await pause(ms, until);
        if (until?.aborted) throw error;
      },
    });
  } finally {
    pendingChanges.value = pendingChanges.value.filter((other) => other !== change);
  }
}

async function fetchAsPlayer(request: Request, init: RequestInit): Promise<Response> {
  const token = session.value?.token;
  if (token) request.headers.set('Authorization', `Bearer ${token}`);
  const response = await fetchAndNote(request, init);
  if (!token || response.status !== 401) return response;
  dropToken(token);
  if (request.method !== 'GET') return response;
  // Reading is public, so the page can still be shown.
  request.headers.delete('Authorization');
  return fetchAsPlayer(request, init);
}

let clockOffset = 0;

/** The server's time, as deadlines go by its clock and this device's may be wrong. */
export function serverNow(): number {
  return Date.now() + clockOffset;
}

async function fetchAndNote(request: Request, init: RequestInit): Promise<Response> {
  const response = await fetch(request, init);
  // A refused change counts too, as the page that offered it was probably out of date.
  if (request.method !== 'GET') refreshAll();
  // The header is cut to whole seconds, so a small difference says nothing.
  const offset = Date.parse(response.headers.get('Date') ?? '') + 500 - Date.now();
  if (!Number.isNaN(offset)) clockOffset = Math.abs(offset) > 2000 ? offset : 0;
  return response;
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

export function messageOf(error: unknown): string {
  if (isRefusal(error)) return REFUSAL_TEXTS[error.problem.code] ?? error.message;
  return error instanceof Error ? error.message : String(error);
}
