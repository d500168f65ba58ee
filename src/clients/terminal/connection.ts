import { setTimeout as sleep } from 'node:timers/promises';
import { ANSWER_MS, Api } from '../sdk/api';
import {
  ApiError,
  type Connection,
  Failure,
  hasStatus,
  type Operation,
  type RequestOptions,
  retry,
  sendOnce,
} from '../sdk/transport';
import type { GameInfo } from '../sdk/types';
import type { Terminal } from './terminal';

const PATIENCE_MS = 120_000;

/** Where trouble is reported, with the signal that the user has given up. */
export type Output = Pick<Terminal, 'say' | 'warn' | 'interrupted'>;

/** The first request of every command. It is not repeated, so a wrong address is reported at once. */
export async function listGames(url: string): Promise<GameInfo[]> {
  const api = new Api({ url, send: (operation) => sendOnce(url, operation, { timeoutMs: ANSWER_MS }) });
  const notParlor = (symptom: string): Failure =>
    new Failure(`What answers at ${url} is not a Parlor server (${symptom}). Check --url.`);
  const page = await api.games().catch((error: unknown) => {
    if (!(error instanceof ApiError) || error.problem) throw error;
    throw error.status === 0 ? unreachable(url, error) : notParlor(`HTTP ${error.status}`);
  });
  if (!Array.isArray(page?.items)) throw notParlor('it lists no games');
  return page.items;
}

/** Tries each request for two minutes, which is long enough for a server to restart. */
export class RetryingConnection implements Connection {
  /** An outage is announced once, however many requests run into it. */
  private inOutage = false;

  constructor(
    readonly url: string,
    private readonly output: Output,
  ) {}

  async send<T>(operation: Operation<T>, options: RequestOptions): Promise<T> {
    try {
      const value = await retry(() => sendOnce(this.url, operation, { timeoutMs: ANSWER_MS, ...options }), {
        shouldRetry: ({ temporary }, elapsedMs) => temporary && elapsedMs <= PATIENCE_MS,
        pause: (ms, error) => this.pause(ms, error, options.signal),
      });
      this.endOutage();
      return value;
    } catch (error) {
      if (error instanceof ApiError && !error.temporary) this.endOutage();
      throw hasStatus(error, 0) ? unreachable(this.url, error) : error;
    }
  }

  private async pause(ms: number, { problem, message }: ApiError, signal?: AbortSignal): Promise<void> {
    const { interrupted } = this.output;
    const stop = signal ? AbortSignal.any([signal, interrupted]) : interrupted;
    stop.throwIfAborted();
    const trouble = problem ? message : 'The server does not answer.';
    if (!this.inOutage) this.output.warn(`${trouble} Trying again for two minutes; Ctrl-C gives up.`);
    this.inOutage = true;
    await sleep(ms, null, { signal: stop }).catch(() => stop.throwIfAborted());
  }

  private endOutage(): void {
    if (this.inOutage) this.output.say('The server is back.');
    this.inOutage = false;
  }
}

function unreachable(url: string, { cause }: ApiError): Failure {
  // `fetch` says only "fetch failed", and keeps the reason in a `cause` of its own.
  const { code, message } = Object(Object(cause).cause ?? cause);
  const reason = cause instanceof SyntaxError ? 'what came back was not JSON' : (code ?? message);
  return new Failure(
    `No Parlor server answers at ${url} (${reason}).\n` +
      'Start one with "parlor serve" (or "npm start" in its folder), or name another with --url.',
  );
}
