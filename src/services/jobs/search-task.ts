// A bot's search as a task for a worker thread: what is sent, what runs there, and what comes back.
import type { Game, Terms } from '../../engine/game';
import { GameFault } from '../../engine/referee';
import { type Answer, type Question, search } from '../../engine/search/search';
import type { RulesId } from '../../match/record';

/** How often a search looks whether the server is stopping. */
const SLICE_MS = 50;

/** Runs a search in slices of `sliceMs`, cuts off a call that loops, and throws only a `GameFault`. */
export type InSlices = <T>(game: Game, search: Generator<void, T>, sliceMs: number) => Generator<void, T>;

export interface SearchTask {
  rules: RulesId;
  terms: Terms;
  key: Uint8Array;
  question: Question;
  /** Set to 1 to give the search up. */
  cancelled: Int32Array;
}

/** A `GameFault` as plain data. An error that is thrown loses its class and its fields on the way between threads. */
type SentFault = Pick<GameFault, 'member' | 'message' | 'timedOut' | 'stack'> & { causeStack?: string };

export type SearchOutcome = { answer: Answer } | { fault: SentFault } | null;

/** Gives `null` if it was cancelled. */
export function runSearchTask(
  game: Game,
  { terms, key, question, cancelled }: SearchTask,
  inSlices: InSlices,
): SearchOutcome {
  const slices = inSlices(game, search({ game, terms, key }, question), SLICE_MS);
  try {
    while (Atomics.load(cancelled, 0) === 0) {
      const { done, value } = slices.next();
      // Through JSON, as a stored move is: what a game lists may hold things that cannot be sent.
      if (done) return { answer: JSON.parse(JSON.stringify(value)) };
    }
    return null;
  } catch (error) {
    if (!(error instanceof GameFault)) throw error;
    const { member, message, timedOut, stack, cause } = error;
    const causeStack = cause instanceof Error ? cause.stack : undefined;
    return { fault: { member, message, timedOut, stack, causeStack } };
  }
}

export function receivedFault({ id }: Game, { causeStack, ...fields }: SentFault): GameFault {
  const cause = causeStack && Object.assign(new Error(), { stack: causeStack });
  return Object.assign(new GameFault(id, fields.member, '', cause), fields);
}
