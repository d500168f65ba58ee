import { setTimeout as sleep } from 'node:timers/promises';
import { refusalText } from '../wording';
import { Failure } from './endings';
import type { Problem } from './shapes';
import type { Terminal } from './terminal';

const PATIENCE_MS = 120_000;
const ANSWER_MS = 15_000;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
const TRY_LATER = [429, 502, 503, 504];

/** The server said no. A code that this client has never heard of still has a `detail` to show. */
export class Refused extends Failure {
  constructor(readonly problem: Problem) {
    super(refusalText(problem));
  }
}

/** With one of these codes; or, if none is named, with any. */
export function isRefusal(error: unknown, ...codes: string[]): error is Refused {
  return error instanceof Refused && (codes.length === 0 || codes.includes(error.problem.code));
}

interface Answer<T> {
  data?: T;
  error?: Problem | string;
  response: Response;
}

/** Where trouble is told, and what says that the user has given up. */
export type Voice = Pick<Terminal, 'say' | 'warn' | 'interrupted'>;

export interface Manner {
  /** Gives up on the request. */
  signal?: AbortSignal;
  /** How long the server was asked to hold it. */
  heldMs?: number;
}

/** Turns answers into values or failures, and rides out a server's restart. Requests must be safe to repeat. */
export class Connection {
  private reached = false;
  /** An outage is announced once, however many requests run into it. */
  private away = false;

  constructor(
    readonly url: string,
    private readonly terminal: Voice,
  ) {}

  async call<T>(send: (signal: AbortSignal) => Promise<Answer<T>>, manner: Manner = {}): Promise<T> {
    const { signal = new AbortController().signal, heldMs = 0 } = manner;
    let giveUpAt: number | undefined;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const answer = await withDeadline(send, signal, heldMs + ANSWER_MS).catch(causeOf);
      signal.throwIfAborted();
      if (typeof answer !== 'string' && !TRY_LATER.includes(answer.response.status)) {
        if (this.away) this.terminal.say('The server is back.');
        this.away = false;
        return this.valueOf(answer);
      }

      const failure = typeof answer === 'string' ? this.silence(answer) : this.failureOf(answer);
      const askedMs =
        typeof answer === 'string' ? 0 : 1000 * Number(answer.response.headers.get('Retry-After'));
      const waitMs = Math.max(pause, askedMs || 0);
      if (!this.reached || Date.now() + waitMs > (giveUpAt ?? Date.now() + PATIENCE_MS)) throw failure;
      this.terminal.interrupted.throwIfAborted();
      const trouble = failure instanceof Refused ? failure.message : 'The server does not answer.';
      if (!this.away) this.terminal.warn(`${trouble} Trying again for two minutes; Ctrl-C gives up.`);
      this.away = true;
      giveUpAt ??= Date.now() + PATIENCE_MS;
      const stop = AbortSignal.any([signal, this.terminal.interrupted]);
      await sleep(waitMs, null, { signal: stop }).catch(() => stop.throwIfAborted());
    }
  }

  stranger(symptom: string): Failure {
    return new Failure(`What answers at ${this.url} is not a Parlor server (${symptom}). Check --url.`);
  }

  private valueOf<T>(answer: Answer<T>): T {
    const empty = this.reached && answer.response.status === 204;
    if (answer.data === undefined && !empty) throw this.failureOf(answer);
    this.reached = true;
    // The cast: an answer with no content has `undefined` for its type.
    return answer.data as T;
  }

  private failureOf({ error, response: { status, headers } }: Answer<unknown>): Failure {
    if (typeof error === 'object' && typeof error?.detail === 'string') return new Refused(error);
    if (!this.reached) return this.stranger(`HTTP ${status}`);
    // Whoever asks for text gets errors as text.
    const isText = typeof error === 'string' && headers.get('Content-Type')?.startsWith('text/plain');
    return new Failure(isText ? error.trim() : `The server answered HTTP ${status}. Try again later.`);
  }

  private silence(cause: string): Failure {
    return new Failure(
      `No Parlor server answers at ${this.url} (${cause}).\n` +
        'Start one with "parlor serve" (or "npm start" in its folder), or name another with --url.',
    );
  }
}

async function withDeadline<T>(
  send: (signal: AbortSignal) => Promise<T>,
  signal: AbortSignal,
  ms: number,
): Promise<T> {
  // Not AbortSignal.timeout: inside AbortSignal.any, Node 20 may collect it before it fires.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error('timed out')), ms);
  try {
    return await send(AbortSignal.any([signal, deadline.signal]));
  } finally {
    clearTimeout(timer);
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function causeOf(error: Error): string {
  if (error instanceof SyntaxError) return 'what came back was not JSON';
  const { code, message } = Object(error.cause ?? error);
  return String(code ?? message);
}
