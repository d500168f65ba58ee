import { createContext, Script } from 'node:vm';
import type { Game } from '../engine/game';
import { GameFault } from '../engine/referee';

/** The members of `Game` that are objects with functions in them. */
const GROUPS = ['text', 'bots', 'setups', 'fairnessTest'] as const;
/** These are given whatever a player typed. */
const READS_INPUT = ['parse', 'checkMove', 'setups.check'];

/** How long one call of a loaded game may run. */
export const CALL_LIMIT = { ms: 5000 };

const TIMED_OUT = Symbol('timed out');
const CALL = new Script('call()');
let sandbox: { call?: () => unknown } | undefined;
let onTheClock = false;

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
 * The same game, except that whatever it throws is a `GameFault`, and so is a call that runs too long. Its own errors
 * could otherwise pass for ours: one with a `status` for a refusal, or one with the code `ENOENT` for a database that
 * is away.
 */
export function guarded(game: Game, { timed = true } = {}): Game {
  function guard(member: string, call: () => unknown): unknown {
    let fault: GameFault;
    try {
      const answer = timed ? withinLimit(call) : call();
      if (answer !== TIMED_OUT) return answer;
      fault = new GameFault(game.id, member, `${member} was cut off after ${CALL_LIMIT.ms / 1000} seconds`);
      fault.timedOut = true;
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
