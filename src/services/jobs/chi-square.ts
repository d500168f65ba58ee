/** Pearson's test of counts against equal chances. */
export function chiSquareTest(counts: readonly number[]): { chiSquare: number; pValue: number } {
  const expected = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const chiSquare = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  return { chiSquare, pValue: upperTail(chiSquare, counts.length - 1) };
}

/** 1 - P(k/2, x/2), with the regularised gamma function P summed as its power series, in logarithms. */
export function upperTail(chiSquare: number, degrees: number): number {
  const [a, x] = [degrees / 2, chiSquare / 2];
  // log Γ(a + 1), where a is whole or a half.
  let logGamma = degrees % 2 === 0 ? 0 : Math.log(Math.PI) / 2;
  for (let factor = a; factor > 0; factor--) logGamma += Math.log(factor);

  let lower = 0;
  let logTerm = a * Math.log(x) - x - logGamma;
  // The terms rise until n passes x, and then fall away.
  for (let n = 1; n <= x || logTerm > -40; n++) {
    lower += Math.exp(logTerm);
    logTerm += Math.log(x / (a + n));
  }
  return Math.max(0, 1 - lower);
}
