declare module 'edmonds-blossom-fixed' {
  /** Edges are two vertices and a weight. Returns each vertex's mate, or -1. */
  export default function blossom(edges: [number, number, number][], maxCardinality?: boolean): number[];
}
