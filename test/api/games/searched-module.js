// Games for a worker thread to load: a race with a die, and the same with a search that fails and one that is very long.
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });

const race = {
  id: 'race',
  name: 'Race',
  rulesVersion: 1,
  summary: 'Reach 30.',
  help: 'Add 1 to 4 to the count in turn, and a coin adds 0 or 1 more. Whoever reaches 30 wins.',
  notation: 'Type how much to add.',
  seats: { min: 2, max: 2 },
  ranking: 'rating',
  defaultOptions: {},
  searchSteps: 1000,
  schemas: {
    options: object({}),
    move: object({ type: { const: 'add' }, amount: { type: 'integer', minimum: 1, maximum: 4 } }),
    view: object({ count: { type: 'integer' } }),
    event: { type: 'object' },
  },
  start: () => ({ count: 0, seat: 0 }),
  legalMoves: () => [1, 2, 3, 4].map((amount) => ({ type: 'add', amount })),
  play: ({ count }, seat, { amount }, _, random) => ({
    state: { count: count + amount + random.below(2), seat: 1 - seat },
    events: [],
  }),
  progress: ({ count, seat }) => (count >= 30 ? { winner: 1 - seat } : { awaiting: [seat], round: 1 }),
  scores: () => [0, 0],
  view: ({ count }) => ({ count }),
  disguise: (state) => state,
  parse: (typed) => ({ type: 'add', amount: Number(typed) }),
  text: { position: ({ view }) => `The count is ${view.count}.` },
};

module.exports = [
  race,
  { ...race, id: 'throwing', disguise: () => null.field },
  { ...race, id: 'deep', searchSteps: 5_000_000 },
];
