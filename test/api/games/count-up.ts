const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });

/** A game from outside: each seat in turn adds 1 to `most` to a count, and whoever reaches `goal` wins. */
export function countUp(changes = {}) {
  return {
    id: 'count-up',
    name: 'Count Up',
    rulesVersion: 1,
    summary: 'Reach the goal.',
    help: 'Add to the count in turn. Whoever reaches the goal wins.',
    notation: 'Type how much to add.',
    seats: { min: 2, max: 2 },
    ranking: 'rating',
    defaultOptions: { goal: 5 },
    schemas: {
      options: object({ goal: { type: 'integer', minimum: 1, maximum: 50 } }),
      move: object({ type: { const: 'add' }, amount: { type: 'integer', minimum: 1, maximum: 2 } }),
      view: object({ count: { type: 'integer' } }),
      event: object({ type: { const: 'added' }, text: { type: 'string' } }),
    },
    start: ({ options }) => ({ count: 0, goal: options.goal, seat: 0 }),
    play: (state, seat, { amount }, { labels }) => ({
      state: { ...state, count: state.count + amount, seat: 1 - seat },
      events: [{ type: 'added', text: `${labels[seat]} adds ${amount}` }],
    }),
    progress: ({ count, goal, seat }) =>
      count >= goal ? { winner: 1 - seat } : { awaiting: [seat], round: 1 },
    scores: () => [0, 0],
    legalMoves: () => [1, 2].map((amount) => ({ type: 'add', amount })),
    view: ({ count }) => ({ count }),
    // Careless on purpose: it takes any text for a number.
    parse: (typed) => ({ type: 'add', amount: Number(typed) }),
    text: { position: ({ view }) => `The count is ${view.count}.` },
    ...changes,
  };
}
