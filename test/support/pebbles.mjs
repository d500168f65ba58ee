// A game that the clients have never heard of: every kind of option, a secret, a setup, and texts that are not safe.
const MARKUP = '<img src=x>\x1b[31m';
const integer = { type: 'integer' };
const string = { type: 'string' };
const object = (properties) => ({ type: 'object', properties });
const nextAfter = (seat, playing) => playing.find((other) => other > seat) ?? playing[0];

const pebbles = {
  id: 'pebbles',
  name: 'Pebbles',
  rulesVersion: 1,
  summary: `Take the last pebble. ${MARKUP}`,
  help: `Take pebbles in turn. Whoever takes the last one wins. ${MARKUP}`,
  notation: 'Type how many you take, such as 2.',
  seats: { min: 2, max: 2 },
  ranking: 'rating',
  defaultOptions: {
    pile: 12,
    mostTaken: 3,
    lastLoses: false,
    stone: 'flint',
    weight: 0.5,
    motto: 'Go',
    lucky: [7],
  },
  schemas: {
    options: {
      ...object({
        pile: {
          ...integer,
          title: 'Pebbles in the pile',
          description: 'How many there are.',
          minimum: 3,
          maximum: 40,
        },
        mostTaken: { enum: [2, 3, 5] },
        lastLoses: { type: 'boolean', description: 'Whoever takes the last pebble loses.' },
        stone: { $ref: '#/$defs/Stone', description: `What they are made of. ${MARKUP}` },
        weight: { type: 'number', exclusiveMinimum: 0, maximum: 2 },
        motto: { ...string, maxLength: 8 },
        lucky: { type: 'array', items: integer },
      }),
      $defs: {
        Stone: {
          oneOf: [
            { const: 'flint', title: 'Grey flint' },
            { const: 'jade', title: 'Green jade', description: 'rare' },
          ],
        },
      },
    },
    setup: object({ bag: { ...string, maxLength: 8 } }),
    move: { ...object({ type: { const: 'take' }, count: integer }), required: ['type', 'count'] },
    view: object({ left: integer, bags: { type: 'array', items: string } }),
    event: object({ type: { const: 'cards-drawn' }, text: string }),
  },
  setups: { check: () => null, complete: (setups) => setups.map((setup) => ({ bag: 'linen', ...setup })) },
  text: { position: ({ view }) => `${view.left} left: ${'o'.repeat(view.left)} ${MARKUP}` },
  start: ({ options, setups }) => ({
    left: options.pile,
    most: options.mostTaken,
    bags: setups.map(({ bag }) => bag),
    playing: setups.map((_, seat) => seat),
    next: 0,
    taken: 0,
    winner: null,
  }),
  play(state, seat, { count }, { labels, options }) {
    const most = Math.min(state.most, state.left);
    if (count < 1 || count > most) return { reason: 'too-many', detail: `Take 1 to ${most}.` };
    const [left, next] = [state.left - count, nextAfter(seat, state.playing)];
    const winner = left > 0 ? null : options.lastLoses ? next : seat;
    const text = `${labels[seat]} takes ${count}`;
    return {
      state: { ...state, left, next, winner, taken: state.taken + 1 },
      // Its type is also one of Uno Express's, whose events the web client rewords.
      events: [
        { type: 'cards-drawn', text, secret: { seat, fields: { text: `${text}, and finds a pearl` } } },
      ],
    };
  },
  withdraw(state, seat) {
    const playing = state.playing.filter((other) => other !== seat);
    return { ...state, playing, next: state.next === seat ? nextAfter(seat, playing) : state.next };
  },
  progress: ({ left, next, winner, taken }) =>
    left > 0 ? { awaiting: [next], round: taken + 1 } : { winner },
  scores: ({ bags, winner }) => bags.map((_, seat) => Number(seat === winner)),
  legalMoves: ({ left, most }) =>
    Array.from({ length: Math.min(left, most) }, (_, index) => ({ type: 'take', count: index + 1 })),
  view: ({ left, bags }) => ({ left, bags }),
  parse: (notation) => (/^\d{1,3}$/.test(notation) ? { type: 'take', count: Number(notation) } : null),
};

const crowd = { ...pebbles, id: 'crowd', name: 'Crowd', seats: { min: 3, max: 6 } };

export default [pebbles, crowd];
