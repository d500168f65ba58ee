/** A shape by its place in `SHAPES`, so that `n + 1` beats `n`, modulo 3. */
export type Throw = number;

/** The throws of a match as one player has them, oldest first. */
export interface Past {
  own: readonly Throw[];
  other: readonly Throw[];
}

/** 0 if the throws are equal, 1 if `to` beats `from`, and 2 if it loses to it. */
export function stepBetween(from: Throw, to: Throw): number {
  return to >= from ? to - from : to - from + 3;
}

/** The throw that is 0, 1 or 2 steps on. */
export function shifted(thrown: Throw, steps: number): Throw {
  return thrown + steps < 3 ? thrown + steps : thrown + steps - 3;
}

/** 1 for a win, 0 for a tie and -1 for a loss. */
export function payoff(own: Throw, other: Throw): number {
  const step = stepBetween(other, own);
  return step === 2 ? -1 : step;
}

/** The throw with the best mean payoff against these chances of each shape. */
export function bestReply(rock: number, paper: number, scissors: number): Throw {
  const withRock = scissors - paper;
  const withPaper = rock - scissors;
  const withScissors = paper - rock;
  if (withRock > withPaper && withRock >= withScissors) return 0;
  return withPaper > withScissors ? 1 : 2;
}

/** The throw so many rounds ago. Rounds before the first read as rock, which spares every model a special case. */
export function ago(throws: readonly Throw[], rounds: number): Throw {
  return rounds > throws.length ? 0 : (throws[throws.length - rounds] ?? 0);
}
