import type { FairnessTest } from '../../engine/game';
import { keyOf, Random } from '../../engine/random';

export interface DrawsTask {
  game: string;
  seed: string;
  /** The samples to draw, counted from 1. */
  first: number;
  last: number;
}

/** How often each outcome came up. Sample N is drawn as move N of a real two-seat match would draw it. */
export function countDraws(test: FairnessTest, { seed, first, last }: DrawsTask): number[] {
  const key = keyOf(seed, [null, null]);
  const counts = new Map<string, number>();
  for (let sample = first; sample <= last; sample++) {
    const outcome = test.draw(new Random(key, `${test.stream}:${sample}`));
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  return test.outcomes.map((outcome) => counts.get(outcome) ?? 0);
}
