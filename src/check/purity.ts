import type { Game } from '../engine/game';
import { Random } from '../engine/random';
import { guarded } from '../loading/guard';
import { Violation } from './failure';
import { firstDifference, isNested, nameOf, unstorable, valueAt } from './json';

/** Each function of a game, with the names of its arguments. */
const FUNCTIONS: Record<string, readonly string[]> = {
  start: ['terms'],
  play: ['state', 'seat', 'move', 'terms'],
  withdraw: ['state'],
  progress: ['state'],
  scores: ['state'],
  legalMoves: ['state'],
  view: ['state'],
  picture: ['scene'],
  disguise: ['state'],
  parse: [],
  format: ['move'],
  checkMove: ['move'],
  'text.position': ['scene'],
  'text.opening': ['scene'],
  'text.log': ['moves', 'scene'],
  'bots.casual': ['sight'],
  'bots.expert': ['sight'],
  'setups.check': ['setup'],
  'setups.clash': ['setups'],
  'setups.rateable': ['setup'],
  'setups.complete': ['setups'],
  'fairnessTest.draw': [],
};
export const FUNCTION_NAMES = Object.keys(FUNCTIONS);

/** A call costs about as much as writing this many characters of JSON. */
const CALL_EFFORT = 100;

type Call = (...values: unknown[]) => unknown;

/** One game under test, in two forms. */
export class Subject {
  /** Throws a `Violation` at any call that is not pure. */
  readonly watched: Game;
  /** For states that we made up, and for the bulk of a long match. */
  readonly unwatched: Game;
  /** The work done so far. It is counted and not timed, so that every run checks the same matches. */
  effort = 0;
  /** Of the latest watched call's JSON, which stands in for that of the unwatched ones. */
  private size = 0;
  private outsideSource: string | null = null;

  constructor(game: Game, onCall: (name: string) => void) {
    this.unwatched = wrapped(guarded(game, { timed: false }), (name, call, values) => {
      onCall(name);
      this.effort += CALL_EFFORT + this.size / 4;
      return call(...values);
    });
    this.watched = wrapped(this.unwatched, (name, call, values) => this.callPurely(name, call, values));
  }

  /** Notes each use of the clock and of `Math.random` meanwhile: two calls in a row may well agree by luck. */
  trapping<T>(work: () => T): T {
    const sources: [object, string, string][] = [
      [Math, 'random', 'Math.random'],
      [Date, 'now', 'Date.now'],
      [performance, 'now', 'performance.now'],
      [globalThis, 'Date', 'Date'],
    ];
    const undo = sources.map(([owner, key, name]) => {
      const original = Reflect.get(owner, key);
      const trap = new Proxy(original, {
        apply: (target, self, values) => {
          this.outsideSource = name;
          return Reflect.apply(target, self, values);
        },
        construct: (target, values, newTarget) => {
          if (values.length === 0) this.outsideSource = name;
          return Reflect.construct(target, values, newTarget);
        },
      });
      Reflect.set(owner, key, trap);
      return () => Reflect.set(owner, key, original);
    });
    try {
      return work();
    } finally {
      for (const restore of undo) restore();
    }
  }

  /** Arguments are compared and not frozen, since sloppy code writes to a frozen object in silence. */
  private callPurely(name: string, call: Call, values: unknown[]): unknown {
    const before = values.map((value) => (value instanceof Random ? '' : JSON.stringify(value)));
    const unused = values.map(forked);
    const same = (): unknown[] => unused.map(forked);
    const copies = (): unknown[] => same().map((value, at) => (before[at] ? JSON.parse(before[at]) : value));

    this.outsideSource = null;
    const result = call(...values);
    if (this.outsideSource) throw new Violation('repeatable', `${name} used ${this.outsideSource}.`);
    for (const [index, json] of before.entries()) {
      if (!json || JSON.stringify(values[index]) === json) continue;
      const part = firstDifference(FUNCTIONS[name]?.[index] ?? '', copies()[index], values[index]);
      throw new Violation('keeps-arguments', `${name} changed ${part}.`);
    }
    if (isNested(result) && 'then' in result && typeof result.then === 'function')
      throw new Violation('interface', `${name} returned a promise.`);
    checkStateOf(name, result);

    const answer = JSON.stringify(result);
    const again = call(...copies());
    this.size = before.join('').length + (answer?.length ?? 0);
    this.effort += this.size;
    if (JSON.stringify(again) === answer) return result;
    const difference = `differs at ${firstDifference('result', answer && JSON.parse(answer), again)}`;
    const agrees = (given: unknown[]): boolean => JSON.stringify(call(...given)) === answer;
    const onlyCopiesDiffer = Array.from({ length: 20 }).every(
      () => agrees(same()) && agrees(same()) && !agrees(copies()),
    );
    throw onlyCopiesDiffer
      ? new Violation('plain-state', `Once its arguments have been through JSON, ${name} ${difference}.`)
      : new Violation('repeatable', `Called again with the same arguments, ${name} ${difference}.`);
  }
}

/** A stream is copied, so that the copy draws what the original is about to. */
function forked(value: unknown): unknown {
  return value instanceof Random ? Object.assign(Object.create(Random.prototype), value) : value;
}

function checkStateOf(name: string, result: unknown): void {
  const played = name === 'play' && isNested(result) && 'state' in result;
  if (!played && name !== 'start' && name !== 'withdraw') return;
  const state = played ? result.state : result;
  const path = unstorable(state);
  if (!path) return;
  const value = valueAt(state, path);
  const what = isNested(value) ? `a ${value.constructor?.name} that JSON cannot hold` : String(value);
  throw new Violation('plain-state', `After ${name}, ${nameOf('state', path)} is ${what}.`);
}

/** A copy of the game whose every function goes through `around`. Its members must be its own, not inherited. */
function wrapped(game: Game, around: (name: string, call: Call, values: unknown[]) => unknown): Game {
  const copy = { ...game };
  for (const name of FUNCTION_NAMES) {
    const [member = '', inner] = name.split('.');
    const call = valueAt(game, name.split('.'));
    if (typeof call !== 'function') continue;
    const plain: Call = (...values) => call(...values);
    const through: Call = (...values) => around(name, plain, values);
    Reflect.set(copy, member, inner ? { ...Reflect.get(copy, member), [inner]: through } : through);
  }
  return copy;
}
