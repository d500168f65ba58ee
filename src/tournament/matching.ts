import blossom from 'edmonds-blossom-fixed';
import { at } from '../engine/at';
import { keyOf, Random } from '../engine/random';

// A round as a graph. Its vertices are numbered from 0 to `size - 1`, and an edge joins two who may still meet.
// A perfect matching is a choice of edges that has each vertex exactly once.

/** The lower number comes first. */
export type Edge = readonly [one: number, other: number];

export type Matching = readonly Edge[];

/** The perfect matching whose costs have the least sum, or `null` if there is no perfect matching. */
export function cheapestMatching(
  size: number,
  edges: readonly Edge[],
  costOf: (edge: Edge) => number,
): Matching | null {
  const costs = edges.map(costOf);
  const dearest = costs.reduce((most, cost) => Math.max(most, cost), 0);
  const mates = blossom(
    edges.map(([one, other], index) => [one, other, dearest + 1 - at(costs, index)]),
    true,
  );
  return perfect(
    size,
    edges.filter(([one, other]) => mates[one] === other),
  );
}

function perfect(size: number, edges: readonly Edge[]): Matching | null {
  return 2 * edges.length === size ? edges : null;
}

export function without(edges: readonly Edge[], matching: Matching): Edge[] {
  const mates = new Map(matching);
  return edges.filter(([one, other]) => mates.get(one) !== other);
}

/** How many edges the vertex with the fewest has. No more matchings than that can be disjoint. */
export function leastDegree(size: number, edges: readonly Edge[]): number {
  const degrees = Array<number>(size).fill(0);
  for (const edge of edges) for (const vertex of edge) degrees[vertex] = at(degrees, vertex) + 1;
  return Math.min(...degrees);
}

const TRIES_AT_EACH_STEP = 8;
const MOST_DEAD_ENDS = 200;
const KEY = keyOf('matchings', []);

/**
 * `wanted` perfect matchings that share no edge, or as many as a bounded search finds. No quick method always finds
 * them, so it takes one at random after another, and steps back from a dead end.
 *
 * The chance at each step depends only on which edges are left, in whatever order. So a search without the first
 * matching that this one returns is sure to find all the others again.
 */
export function disjointMatchings(size: number, edges: readonly Edge[], wanted: number): Matching[] {
  let longest: Matching[] = [];
  let deadEnds = 0;
  const isDone = (): boolean => longest.length >= wanted || deadEnds >= MOST_DEAD_ENDS;
  function extend(found: Matching[], left: readonly Edge[]): void {
    if (found.length > longest.length) longest = found;
    const random = new Random(KEY, String(left.length));
    for (let tries = 0; tries < TRIES_AT_EACH_STEP && !isDone(); tries++) {
      const matching = anyMatching(size, left, random);
      if (!matching) return void deadEnds++;
      extend([...found, matching], without(left, matching));
    }
  }
  extend([], edges);
  return longest;
}

/** Which one the algorithm finds depends on the order of the vertices and of the edges, so both are shuffled. */
function anyMatching(size: number, edges: readonly Edge[], random: Random): Matching | null {
  const numbers = random.shuffle(Array.from({ length: size }, (_, vertex) => vertex));
  const shuffled = edges
    .map(([one, other]): [number, number, number] => [at(numbers, one), at(numbers, other), 1])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const mates = blossom(shuffled, true);
  return perfect(
    size,
    edges.filter(([one, other]) => mates[at(numbers, one)] === numbers[other]),
  );
}
