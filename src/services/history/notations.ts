import type { AnyMove, Game } from '../../engine/game';
import { notationOf } from '../../engine/prose';
import { unlessFaulty } from '../../engine/referee';
import type { RulesId } from '../../match/record';
import type { GameRegistry } from '../games';

// A game that was given as an object exists only on the main thread. A worker says which of its moves it met, the main
// thread writes them out, and the task is run again.

const AT_ONCE = 200;
/** The second run may meet moves that were stored since the first. */
const MOST_RUNS = 3;

export interface NotatedTask {
  /** What the main thread has written out, by the keys of `missing`. */
  notations?: ReadonlyMap<string, string>;
}

export interface Notated<T> {
  value: T;
  /** The moves that `value` shows as JSON for want of their rules. */
  missing: Map<string, { rules: RulesId; move: AnyMove }>;
}

export type Notate = (rules: RulesId, move: AnyMove) => string;

/** A move that its game fails to write out is shown as JSON, and spoils no export of other games. */
function exported(game: Game | undefined, move: AnyMove): string {
  return unlessFaulty(() => notationOf(game, move), null) ?? notationOf(undefined, move);
}

/** The worker's side. */
export async function notating<T>(
  registry: GameRegistry,
  { notations }: NotatedTask,
  work: (notate: Notate) => Promise<T>,
): Promise<Notated<T>> {
  const missing: Notated<T>['missing'] = new Map();
  const value = await work((rules, move) => {
    const game = registry.find(rules);
    if (game) return exported(game, move);
    const key = JSON.stringify([rules, move]);
    if (!notations?.has(key)) missing.set(key, { rules, move });
    return notations?.get(key) ?? notationOf(undefined, move);
  });
  return { value, missing };
}

/** The main thread's side. */
export async function withNotations<T>(
  registry: GameRegistry,
  job: { runHere(work: () => void): Promise<void> },
  run: (task: NotatedTask) => Promise<Notated<T>>,
): Promise<T> {
  const notations = new Map<string, string>();
  for (let runs = 1; ; runs++) {
    const { value, missing } = await run({ notations });
    const writable = [...missing].filter(([, { rules }]) => registry.find(rules)?.format);
    if (writable.length === 0 || runs === MOST_RUNS) return value;
    for (let from = 0; from < writable.length; from += AT_ONCE) {
      await job.runHere(() => {
        for (const [key, { rules, move }] of writable.slice(from, from + AT_ONCE))
          notations.set(key, exported(registry.find(rules), move));
      });
    }
  }
}
