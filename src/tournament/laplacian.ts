// The linear algebra of the Elo fit. Its matrices are weighted graphs, in which most players may have few rivals.

export interface Edge {
  one: number;
  other: number;
  weight: number;
}

/** A graph's Laplacian matrix, with `ridge` added to its diagonal. */
export class Laplacian {
  private readonly diagonal: Float64Array;
  /** The edges, in the form that is quickest to walk. */
  private readonly ones: Int32Array;
  private readonly others: Int32Array;
  private readonly weights: Float64Array;

  constructor(
    size: number,
    edges: readonly Edge[],
    private readonly ridge: number,
  ) {
    this.ones = new Int32Array(edges.map(({ one }) => one));
    this.others = new Int32Array(edges.map(({ other }) => other));
    this.weights = new Float64Array(edges.map(({ weight }) => weight));
    this.diagonal = new Float64Array(size).fill(ridge);
    for (const { one, other, weight } of edges) {
      addTo(this.diagonal, one, weight);
      addTo(this.diagonal, other, weight);
    }
  }

  times(vector: Float64Array, product = new Float64Array(vector.length)): Float64Array {
    const { ones, others, weights, ridge } = this;
    for (let i = 0; i < vector.length; i++) product[i] = ridge * (vector[i] ?? 0);
    for (let edge = 0; edge < weights.length; edge++) {
      const one = ones[edge] ?? 0;
      const other = others[edge] ?? 0;
      const flow = (weights[edge] ?? 0) * ((vector[one] ?? 0) - (vector[other] ?? 0));
      addTo(product, one, flow);
      addTo(product, other, -flow);
    }
    return product;
  }

  /** The vector that this matrix takes to `target`, by conjugate gradients. No weight may be negative. */
  solve(target: Float64Array): Float64Array {
    const { length } = target;
    const { diagonal } = this;
    const solution = new Float64Array(length);
    const product = new Float64Array(length);
    const residual = target.slice();
    const direction = residual.map((value, i) => value / (diagonal[i] ?? 1));
    let error = dot(residual, direction);
    const tolerance = error * 1e-9;
    for (let steps = 0; error > tolerance && steps < 10 * length; steps++) {
      const stride = error / dot(direction, this.times(direction, product));
      const before = error;
      error = 0;
      for (let i = 0; i < length; i++) {
        addTo(solution, i, stride * (direction[i] ?? 0));
        addTo(residual, i, -stride * (product[i] ?? 0));
        error += ((residual[i] ?? 0) * (residual[i] ?? 0)) / (diagonal[i] ?? 1);
      }
      const kept = error / before;
      for (let i = 0; i < length; i++)
        direction[i] = (residual[i] ?? 0) / (diagonal[i] ?? 1) + kept * (direction[i] ?? 0);
    }
    return solution;
  }
}

export function dot(one: Float64Array, other: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < one.length; i++) sum += (one[i] ?? 0) * (other[i] ?? 0);
  return sum;
}

export function addTo(vector: Float64Array, index: number, amount: number): void {
  vector[index] = (vector[index] ?? 0) + amount;
}
