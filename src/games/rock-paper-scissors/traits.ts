/** A shape by its place in `SHAPES`, so that `n + 1` beats `n`, modulo 3. */
export type Throw = number;

/** The throws of the rounds that a bot remembers, oldest first. */
export interface Past {
  mine: readonly Throw[];
  theirs: readonly Throw[];
}

/** Every trait is a whole number below this. */
export const TRAIT_VALUES = 9;

export type Trait =
  | 'nothing'
  | 'theirThrow'
  | 'myThrow'
  | 'bothThrows'
  | 'outcome'
  | 'theirStep'
  | 'theirEarlierThrow'
  | 'myEarlierThrow'
  | 'earlierOutcome';

/** What could be noticed about the last round or two, as each past round began and as the coming one begins. */
export type Traits = Record<Trait, Uint8Array>;

export function traitsOf({ mine, theirs }: Past): Traits {
  // Rounds before the first read as rock, which spares every model a special case.
  const earlier = (trait: Uint8Array): Uint8Array =>
    trait.map((_, round) => (round && trait[round - 1]) ?? 0);
  const theirThrow = Uint8Array.of(0, ...theirs);
  const myThrow = Uint8Array.of(0, ...mine);
  const theirEarlierThrow = earlier(theirThrow);
  const outcome = theirThrow.map((thrown, round) => stepBetween(myThrow[round] ?? 0, thrown));
  return {
    nothing: new Uint8Array(theirThrow.length),
    theirThrow,
    myThrow,
    bothThrows: theirThrow.map((thrown, round) => 3 * (myThrow[round] ?? 0) + thrown),
    outcome,
    theirStep: theirThrow.map((thrown, round) => stepBetween(theirEarlierThrow[round] ?? 0, thrown)),
    theirEarlierThrow,
    myEarlierThrow: earlier(myThrow),
    earlierOutcome: earlier(outcome),
  };
}

/** 0 if the throws are equal, 1 if `to` beats `from`, and 2 if it loses to it. */
export function stepBetween(from: Throw, to: Throw): number {
  return to >= from ? to - from : to - from + 3;
}
