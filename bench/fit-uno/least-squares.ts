/** Ridge regression over rows that are added one at a time and not kept. */
export class LeastSquares {
  /** The normal equations: the upper triangle of the matrix, and each row's right-hand side after it. */
  private readonly equations: Float64Array[];
  private rows = 0;

  constructor(private readonly size: number) {
    this.equations = Array.from({ length: size }, () => new Float64Array(size + 1));
  }

  add(row: Float64Array, target: number): void {
    const { size } = this;
    this.rows++;
    // Most of a row is zero.
    const used: number[] = [];
    for (let i = 0; i < size; i++) if (row[i] !== 0) used.push(i);
    for (let first = 0; first < used.length; first++) {
      const equation = this.equations[used[first]!]!;
      const factor = row[used[first]!]!;
      for (let second = first; second < used.length; second++) {
        const j = used[second]!;
        equation[j]! += factor * row[j]!;
      }
      equation[size]! += factor * target;
    }
  }

  /** The coefficients with the least mean squared error plus `ridge` times their own squares. */
  solve(ridge: number): Float64Array {
    const { size } = this;
    const equations = this.equations.map((equation, i) =>
      equation.with(i, equation[i]! + ridge * Math.max(1, this.rows)),
    );
    // The matrix is symmetric and positive definite, so elimination needs no pivoting and only the one triangle.
    equations.forEach((pivot, i) => {
      for (let k = i + 1; k < size; k++) {
        const factor = pivot[k]! / pivot[i]!;
        for (let j = k; j <= size; j++) equations[k]![j]! -= factor * pivot[j]!;
      }
    });
    const solution = new Float64Array(size);
    for (let i = size - 1; i >= 0; i--) {
      const equation = equations[i]!;
      const known = solution.reduce((sum, value, j) => sum + value * equation[j]!, 0);
      solution[i] = (equation[size]! - known) / equation[i]!;
    }
    return solution;
  }
}
