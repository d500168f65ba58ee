import { GameFault } from '../engine/referee';
import type { Game } from '../engine/game';

/** The members of `Game` that are objects with functions in them. */
const GROUPS = ['text', 'bots', 'setups', 'fairnessTest'] as const;

/**
 * The same game, except that whatever it throws is a `GameFault`. Its own errors could otherwise pass for
 * ours: one with a `status` for a refusal, or one with the code `ENOENT` for a database that is away.
 */
export function guarded(game: Game): Game {
  const safe = withFaults(game, game.id, '');
  for (const name of GROUPS) {
    const group = game[name];
    if (group) Reflect.set(safe, name, withFaults(group, game.id, `${name}.`));
  }
  return safe;
}

function withFaults<T extends object>(owner: T, gameId: string, path: string): T {
  const copy: T = Object.create(owner);
  for (const name of memberNames(owner)) {
    const member: unknown = Reflect.get(owner, name);
    const call = (...values: unknown[]): unknown => {
      try {
        return Reflect.apply(Object(member), owner, values);
      } catch (cause) {
        throw new GameFault(gameId, `${path}${name} threw`, cause);
      }
    };
    // Defined, not assigned, as the original may be frozen.
    const value = typeof member === 'function' ? call : member;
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
