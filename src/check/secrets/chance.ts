import { at } from '../../engine/at';
import type { Game } from '../../engine/game';
import { keyOf, type Random } from '../../engine/random';
import { begin, type Position } from '../../engine/referee';
import { differences, kindOf, leavesIn, type Part, replaced } from '../json';
import { type Playout, suppose } from '../playout';

const OTHER_DEALS = 6;
const FOLLOWED_MOVES = 12;
const OTHER_VALUES = 3;
const MOST_LEAVES = 200;

/** A leaf of a state that chance decided, and that state with other values in its place. */
export interface ChanceLeaf extends Part {
  /** Chance decided it in `start` already. */
  dealt: boolean;
  /** The real state is first. Each has a different value, and most could not arise in play. */
  states: unknown[];
}

/** Learns which parts of a game's states are down to chance, and which values they take. Secrets are among them. */
export class Chance {
  private readonly dealt = new Set<string>();
  private readonly drawn = new Set<string>();
  private readonly values = new Map<string, Set<unknown>>();

  constructor(private readonly game: Game) {}

  /** Plays the match's first moves under other seeds, for as long as they are legal there. */
  learn({ context, trail, positions, steps }: Playout): void {
    for (let deal = 0; deal < OTHER_DEALS; deal++) {
      const other = { ...context, game: this.game, key: keyOf(`${trail.seed}-deal-${deal}`, []) };
      let twin: Position | undefined = begin(other);
      for (let index = 0; twin && index <= FOLLOWED_MOVES; index++) {
        this.noteValues(twin.state);
        for (const path of differences(at(positions, index).state, twin.state))
          (index === 0 ? this.dealt : this.drawn).add(kindOf(path));
        const step = steps[index];
        twin = step && twin.awaiting.includes(step.seat) ? suppose(other, twin, step)?.position : undefined;
      }
    }
  }

  leavesOf(state: unknown, random: Random): ChanceLeaf[] {
    this.noteValues(state);
    const leaves = leavesIn(state).filter(
      ({ path }) => this.dealt.has(kindOf(path)) || this.drawn.has(kindOf(path)),
    );
    // The shortest lists are kept, as a hand is shorter than a deck or a board.
    const place = ({ path }: Part): number => Math.max(0, ...path.filter((key) => typeof key === 'number'));
    const kept = leaves.sort((one, other) => place(one) - place(other)).slice(0, MOST_LEAVES);
    return kept.flatMap(({ path, value }) => {
      const known = [...(this.values.get(kindOf(path)) ?? [])];
      const alike = known.filter(
        (other) => other !== value && other !== null && typeof other === typeof value,
      );
      const others = new Set(alike.length <= OTHER_VALUES ? alike : []);
      while (others.size < Math.min(OTHER_VALUES, alike.length)) others.add(random.pick(alike));
      const states = [state, ...[...others].map((other) => replaced(state, path, other))];
      return others.size > 0 ? { path, value, dealt: this.dealt.has(kindOf(path)), states } : [];
    });
  }

  private noteValues(state: unknown): void {
    for (const { path, value } of leavesIn(state))
      this.values.set(kindOf(path), (this.values.get(kindOf(path)) ?? new Set()).add(value));
  }
}

/** Whether these, one for each value of a leaf, give the value away. */
export function allDiffer(seen: readonly unknown[]): boolean {
  return !seen.includes(null) && new Set(seen.map((one) => JSON.stringify(one))).size === seen.length;
}

/** Ends each finding that rests on inference. */
export const IF_MEANT = 'If your rules allow this, add a disguise function that says what is hidden.';
