import { createContext, Script } from 'node:vm';
import type { Game } from '../engine/game';
import { GameFault } from '../engine/referee';

/** The members of `Game` that are objects with functions in them. */
const GROUPS = ['text', 'bots', 'setups', 'fairnessTest'] as const;
/** These are given whatever a player typed. */
const READS_INPUT = ['parse', 'checkMove', 'setups.check'];

/** How long one call of a loaded game may run. */
export const CALL_LIMIT = { ms: 5000 };
/** A whole search may run for as long as this many calls. It is generous, as a busy machine makes a search slow. */
const CALLS_A_SEARCH = 12;

const TIMED_OUT = Symbol('timed out');
const CALL = new Script('call()');
let sandbox: { call?: () => unknown } | undefined;
let onTheClock = false;
/** The function of a game that was called last, and so the one to blame if a run of many calls is cut off. */
let latestMember = '';

/** Only `node:vm` can stop code that never returns. It starts a thread for each run, which takes about 50 µs. */
function withinLimit<T>(call: () => T): T | typeof TIMED_OUT {
  if (onTheClock) return call();
  sandbox ??= createContext({});
  sandbox.call = call;
  onTheClock = true;
  try {
    return CALL.runInContext(sandbox, { timeout: CALL_LIMIT.ms, displayErrors: false });
  } catch (error) {
    if (Reflect.get(Object(error), 'code') === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return TIMED_OUT;
    throw error;
  } finally {
    onTheClock = false;
    sandbox.call = undefined;
  }
}

/**
 * Runs many calls of games under one time limit, which is much cheaper than one for each. If they pass it together,
 * the work is done again with a limit on each call, so it must have no effect but its answer.
 */
export function inOneRun<T>(work: () => T): T {
  const answer = withinLimit(work);
  return answer === TIMED_OUT ? work() : answer;
}

/**
 * Runs a search in slices, and yields between them. Each slice has one time limit for all of its calls. A slice that
 * is cut off cannot be taken up again, so that is a `GameFault`, as is anything else that ends the search early.
 */
export function* inSlices<T>(game: Game, search: Generator<void, T>, sliceMs: number): Generator<void, T> {
  const slice = (): IteratorResult<void, T> => {
    for (const until = performance.now() + sliceMs; ;) {
      const next = search.next();
      if (next.done || performance.now() >= until) return next;
    }
  };
  for (let msLeft = CALLS_A_SEARCH * CALL_LIMIT.ms; msLeft > 0; yield) {
    const began = performance.now();
    let next: ReturnType<typeof slice> | typeof TIMED_OUT;
    try {
      next = withinLimit(slice);
    } catch (cause) {
      if (cause instanceof GameFault) throw cause;
      throw new GameFault(game.id, latestMember, `a search could not use what ${latestMember} gave`, cause);
    }
    if (next === TIMED_OUT) throw cutOff(game, latestMember, CALL_LIMIT.ms);
    if (next.done) return next.value;
    msLeft -= performance.now() - began;
  }
  throw cutOff(game, 'searchSteps', CALLS_A_SEARCH * CALL_LIMIT.ms, 'a search of searchSteps steps');
}

function cutOff({ id }: Game, member: string, ms: number, what = member): GameFault {
  const fault = new GameFault(id, member, `${what} was cut off after ${ms / 1000} seconds`);
  fault.timedOut = true;
  return fault;
}

/**
 * The same game, except that whatever it throws is a `GameFault`, and so is a call that runs too long. Its own errors
 * could otherwise pass for ours: one with a `status` for a refusal, or one with the code `ENOENT` for a database that
 * is away.
 */
export function guarded(game: Game, { timed = true } = {}): Game {
  function guard(member: string, call: () => unknown): unknown {
    let fault: GameFault;
    latestMember = member;
    try {
      const answer = timed ? withinLimit(call) : call();
      if (answer !== TIMED_OUT) return answer;
      fault = cutOff(game, member, CALL_LIMIT.ms);
    } catch (cause) {
      fault = new GameFault(game.id, member, `${member} threw`, cause);
    }
    fault.provoked = READS_INPUT.includes(member);
    throw fault;
  }
  const safe = wrapped(game, '', guard);
  for (const name of GROUPS) {
    const group = game[name];
    if (group) Reflect.set(safe, name, wrapped(group, `${name}.`, guard));
  }
  return safe;
}

function wrapped<T extends object>(
  owner: T,
  path: string,
  guard: (member: string, call: () => unknown) => unknown,
): T {
  const copy: T = Object.create(owner);
  for (const name of memberNames(owner)) {
    const member: unknown = Reflect.get(owner, name);
    const value =
      typeof member === 'function'
        ? (...values: unknown[]) => guard(path + name, () => Reflect.apply(member, owner, values))
        : member;
    // Defined, not assigned, as the original may be frozen.
    Object.defineProperty(copy, name, { value, writable: true, enumerable: true });
  }
  return copy;
}

/** Inherited ones too: a game may be an instance of a class. */
function memberNames(owner: object): Set<string> {
  const names = new Set<string>();
  for (let one = owner; one && Object.getPrototypeOf(one) !== null; one = Object.getPrototypeOf(one)) {
    for (const name of Object.getOwnPropertyNames(one)) names.add(name);
  }
  for (const name of Object.keys(owner)) names.add(name);
  names.delete('constructor');
  return names;
}
