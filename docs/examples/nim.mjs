// Nim, as a game of your own. Check it with `parlor check-game ./nim.mjs`; docs/write-a-game.md has the rest.
const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const take = (heap, count) => ({ type: 'take', heap, count });

export default {
  id: 'nim',
  name: 'Nim',
  rulesVersion: 1,
  summary: 'Take stones from one heap at a time, and mind who gets the last.',
  help: 'Take turns to remove one or more stones from one heap. The last stone wins, or loses if so agreed.',
  notation: 'Type a heap and a number of stones: 2 3 takes three stones from the second heap.',
  seats: { min: 2, max: 2 },
  ranking: 'rating',
  defaultOptions: { heaps: 3, lastStone: 'wins' },
  schemas: {
    options: object({
      heaps: { ...integer(1, 6), description: 'How many heaps there are.' },
      lastStone: { type: 'string', enum: ['wins', 'loses'], description: 'What taking the last stone does.' },
    }),
    move: object({ type: { const: 'take' }, heap: integer(1, 6), count: integer(1, 7) }),
    view: object({ heaps: { type: 'array', items: integer(0, 7) } }),
    event: object({ type: { const: 'taken' }, text: { type: 'string' } }),
  },

  start: ({ options }, random) => ({
    heaps: Array.from({ length: options.heaps }, () => 3 + random.below(5)),
    moves: 0,
    winner: null,
  }),

  legalMoves: ({ heaps }) =>
    heaps.flatMap((size, index) => Array.from({ length: size }, (_, less) => take(index + 1, less + 1))),

  play(state, seat, { heap, count }, { options, labels }) {
    const size = state.heaps[heap - 1] ?? 0;
    if (count > size) return { reason: 'too-few-stones', detail: `Heap ${heap} has only ${size}.` };
    const heaps = state.heaps.with(heap - 1, size - count);
    const victor = options.lastStone === 'wins' ? seat : 1 - seat;
    return {
      state: { heaps, moves: state.moves + 1, winner: heaps.some((left) => left > 0) ? null : victor },
      events: [{ type: 'taken', text: `${labels[seat]} takes ${count} from heap ${heap}` }],
    };
  },

  progress: ({ moves, winner }) =>
    winner === null ? { awaiting: [moves % 2], round: Math.floor(moves / 2) + 1 } : { winner },
  scores: ({ winner }) => [0, 1].map((seat) => (seat === winner ? 1 : 0)),
  view: ({ heaps }) => ({ heaps }),

  parse(notation) {
    const [, heap, count] = /^(\d+) +(\d+)$/.exec(notation) ?? [];
    return heap ? take(Number(heap), Number(count)) : null;
  },
  format: ({ heap, count }) => `${heap} ${count}`,
  text: {
    position: ({ view }) => view.heaps.map((size, index) => `${index + 1}:${' o'.repeat(size)}`).join('\n'),
  },
};
