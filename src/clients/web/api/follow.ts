import { readEvents } from '../../events';
import { answer, Failure, pause } from './calls';
import { api } from './client';
import { turns } from './turns';
import type { Schemas } from './types';

/** The server sends a heartbeat every 15 seconds. */
const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 5000;
const BACKGROUND_MS = 10_000;

export interface Follower {
  onUpdate(update: Schemas['Update']): void;
  /** The stream broke, and will be resumed. */
  onInterrupted(): void;
  /** The server refused the stream for good. */
  onRefused(failure: Failure): void;
}

/** Streams a match from its first move, resuming after each break, until `stop` is signalled. */
export async function follow(id: string, follower: Follower, stop: AbortSignal): Promise<void> {
  let lastId: string | undefined;
  let retry = FIRST_RETRY_MS;
  // A tab in the background looks in at once when the player's turn in this match comes or goes.
  let news = new AbortController();
  const turn = (): number | undefined => turns.value.find((one) => one.id === id)?.version;
  let known = turn();
  const stopWatching = turns.watch(() => {
    if (turn() !== known) news.abort();
    known = turn();
  });
  stop.addEventListener('abort', stopWatching);
  while (!stop.aborted) {
    news = new AbortController();
    const line = new AbortController();
    const hangUp = (): void => line.abort();
    stop.addEventListener('abort', hangUp, { signal: line.signal });
    // A browser allows six connections to a server, so a tab in the background only looks in now and then.
    document.addEventListener('visibilitychange', () => document.hidden && hangUp(), { signal: line.signal });
    try {
      for await (const event of readEvents(await open(id, lastId, line))) {
        lastId = event.id || lastId;
        retry = FIRST_RETRY_MS;
        if (event.event === 'update' && !stop.aborted) follower.onUpdate(JSON.parse(event.data));
        if (document.hidden) break;
      }
    } catch (error) {
      if (error instanceof Failure && error.status < 500 && !error.passing) return follower.onRefused(error);
      if (error instanceof Failure) retry = Math.max(retry, error.retryAfterMs);
    } finally {
      hangUp();
    }
    if (stop.aborted) return;
    if (!document.hidden) follower.onInterrupted();
    await pause(
      document.hidden ? BACKGROUND_MS : retry * (1 + Math.random() / 2),
      document.hidden ? news.signal : undefined,
    );
    retry = Math.min(retry * 2, LAST_RETRY_MS);
  }
}

/** Hangs up on a connection that has gone silent, as one does when a phone changes networks. */
async function open(
  id: string,
  lastId: string | undefined,
  line: AbortController,
): Promise<ReadableStream<Uint8Array>> {
  let watchdog = 0;
  const heard = (): void => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => line.abort(), SILENCE_MS);
  };
  heard();
  const body = await answer(
    api.GET('/v1/matches/{id}/events', {
      params: { path: { id }, query: { after: 0 }, header: { 'Last-Event-ID': lastId } },
      parseAs: 'stream',
      signal: line.signal,
    }),
  );
  if (!body) throw new Failure('The stream has no body.', 0);
  return body.pipeThrough(
    new TransformStream({
      transform(chunk, stream) {
        heard();
        stream.enqueue(chunk);
      },
    }),
  );
}
