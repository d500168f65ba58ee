// Small games of many kinds, none of which breaks a rule. This is sloppy-mode CommonJS, as an author's may be.
const range = (length) => Array.from({ length }, (_, index) => index);
const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });
const moveOf = (type, properties) => ({
  type: 'object',
  properties: { type: { const: type }, ...properties },
  required: ['type', ...Object.keys(properties)],
});
const refused = { reason: 'not-allowed', detail: 'Choose a legal move.' };
const told = (text) => ({ type: 'told', text });
const best = (points, out = []) =>
  range(points.length)
    .filter((seat) => !out.includes(seat))
    .sort((one, other) => points[other] - points[one])[0];
const DECK = [...'SHDC'].flatMap((suit) => [...'23456789'].map((rank) => rank + suit));

const gameOf = (id, members) => ({
  id,
  name: id,
  rulesVersion: 1,
  summary: '',
  help: '',
  notation: '',
  seats: { min: 2, max: 2 },
  ranking: 'wins',
  defaultOptions: {},
  text: { position: ({ view }) => JSON.stringify(view) },
  parse: () => null,
  scores: ({ points }) => points,
  ...members,
  schemas: {
    options: { type: 'object' },
    view: { type: 'object' },
    event: { type: 'object' },
    ...members.schemas,
  },
});

/** No chance and no secrets: count up to the target. */
const count = gameOf('count', {
  defaultOptions: { target: 12, long: false },
  schemas: {
    options: { type: 'object', properties: { target: integer(4, 40), long: { type: 'boolean' } } },
    move: moveOf('add', { by: integer(1, 9) }),
    view: { type: 'object', properties: { total: integer(0, 40) }, required: ['total'] },
    event: moveOf('told', { text: { type: 'string' } }),
  },
  start: ({ options }) => ({ ...options, total: 0, past: [] }),
  legalMoves: ({ target, total, long }) =>
    range(Math.min(long ? 4 : 3, target - total)).map((less) => ({ type: 'add', by: less + 1 })),
  play(state, seat, { by }) {
    if (!count.legalMoves(state).some((move) => move.by === by)) return refused;
    return {
      state: { ...state, total: state.total + by, past: [...state.past, by] },
      events: [told(`Up ${by}`)],
    };
  },
  progress: ({ total, target, past }) =>
    total >= target
      ? { winner: (past.length - 1) % 2 }
      : { awaiting: [past.length % 2], round: past.length + 1 },
  scores: () => [0, 0],
  view: ({ total }, viewer) => ({ total, you: viewer }),
  parse: (typed) => ({ type: 'add', by: Number(typed) }),
  format: ({ by }) => String(by),
});

/** Takes any object as a move, ignores what it does not read, and keeps the move as it came. */
const lenient = gameOf('lenient', {
  ...count,
  id: 'lenient',
  schemas: {
    ...count.schemas,
    move: {
      type: 'object',
      properties: { type: { type: 'string' }, by: { type: 'number' }, note: { type: 'string' } },
      additionalProperties: true,
    },
  },
  play(state, seat, move) {
    const played = count.play(state, seat, { by: move.by ?? 1 });
    return played.state ? { ...played, state: { ...played.state, last: move } } : played;
  },
});

/** Dice in the open, from a start that chance decides. Two seats that only ever stay would go on for ever. */
const race = gameOf('race', {
  schemas: { move: { type: 'object', properties: { type: { enum: ['roll', 'stay'] } }, required: ['type'] } },
  start: (_, random) => ({ points: [random.below(6), random.below(6)], moves: 0 }),
  legalMoves: () => [{ type: 'stay' }, { type: 'roll' }],
  play({ points, moves }, seat, { type }, _, random) {
    const roll = type === 'roll' ? 1 + random.below(6) : 0;
    return { state: { points: points.with(seat, points[seat] + roll), moves: moves + 1 }, events: [] };
  },
  progress: ({ points, moves }) =>
    Math.max(...points) >= 20 ? { winner: best(points) } : { awaiting: [moves % 2], round: moves + 1 },
  view: ({ points }, viewer) => ({ points, mine: points[viewer] ?? null }),
});

/** Three to five seats bid at once, in secret. */
const bids = gameOf('bids', {
  seats: { min: 3, max: 5 },
  schemas: { move: moveOf('bid', { amount: integer(0, 4) }) },
  start: ({ labels }) => ({ bids: labels.map(() => null), points: labels.map(() => 0), round: 1, out: [] }),
  legalMoves: () => range(5).map((amount) => ({ type: 'bid', amount })),
  play(before, seat, { amount }) {
    const state = settled({ ...before, bids: before.bids.with(seat, amount) });
    return { state, events: [], sealed: state.round === before.round };
  },
  withdraw: (state, seat) => settled({ ...state, out: [...state.out, seat] }),
  progress: (state) =>
    state.round > 3
      ? { winner: best(state.points, state.out) }
      : { awaiting: undecided(state), round: state.round },
  view: ({ bids, points }, viewer) => ({
    points,
    mine: bids[viewer] ?? null,
    done: bids.map((bid) => bid !== null),
  }),
});

function undecided({ bids, out }) {
  return range(bids.length).filter((seat) => bids[seat] === null && !out.includes(seat));
}

function settled(state) {
  if (undecided(state).length > 0) return state;
  const points = state.points.map((sum, seat) => sum + (state.bids[seat] ?? 0));
  return { ...state, points, bids: state.bids.map(() => null), round: state.round + 1 };
}

const next = ({ hands, out }, seat) =>
  range(hands.length)
    .map((step) => (seat + step + 1) % hands.length)
    .find((other) => !out.includes(other));

/** Hidden hands: show a card, and draw another from a deck that was shuffled at the start. */
const cards = gameOf('cards', {
  seats: { min: 2, max: 4 },
  schemas: { move: moveOf('show', { card: { enum: DECK } }) },
  start({ labels }, random) {
    const deck = random.shuffle(DECK);
    const hands = labels.map(() => deck.splice(0, 3));
    return { hands, deck, pile: [], points: labels.map(() => 0), current: 0, out: [] };
  },
  legalMoves: ({ hands }, seat) => hands[seat].map((card) => ({ type: 'show', card })),
  play(state, seat, { card }) {
    if (!state.hands[seat].includes(card)) return refused;
    const [drawn, ...deck] = state.deck;
    const hands = state.hands.with(seat, [...state.hands[seat].filter((held) => held !== card), drawn]);
    const points = state.points.with(seat, state.points[seat] + Number(card[0]));
    return {
      state: { ...state, hands, deck, points, pile: [...state.pile, card], current: next(state, seat) },
      events: [told(`Shows ${card}`), { ...told('Draws a card'), secret: { seat, fields: { drawn } } }],
    };
  },
  withdraw(before, seat) {
    const state = { ...before, out: [...before.out, seat] };
    return seat === state.current ? { ...state, current: next(state, seat) } : state;
  },
  progress: ({ pile, points, out, current }) =>
    pile.length >= 10 ? { winner: best(points, out) } : { awaiting: [current], round: pile.length + 1 },
  view: ({ hands, pile, deck, points }, viewer, ended) => ({
    hand: hands[viewer] ?? null,
    sizes: hands.map((hand) => hand.length),
    left: deck.length,
    pile,
    points,
    hands: ended ? hands : null,
  }),
});

const cardsWith = (id, more) => ({
  ...cards,
  id,
  view: (state, viewer, ended) => ({ ...cards.view(state, viewer, ended), ...more(state, viewer) }),
});

/** The same with no event to mark a secret, and with cards that are numbers inside and objects outside. */
const unmarked = {
  ...cards,
  id: 'unmarked',
  start: (table, random) => coded(cards.start(table, random), (card) => DECK.indexOf(card)),
  legalMoves: (state, seat) => cards.legalMoves(decoded(state), seat),
  play(before, seat, move) {
    const played = cards.play(decoded(before), seat, move);
    return played.state ? { state: coded(played.state, (card) => DECK.indexOf(card)), events: [] } : played;
  },
  view: (state, viewer) => ({
    seats: decoded(state).hands.map((hand, seat) =>
      hand.map(([rank, suit]) => (seat === viewer ? { rank, suit } : null)),
    ),
  }),
};

function coded(state, code) {
  return { ...state, hands: state.hands.map((hand) => hand.map(code)), deck: state.deck.map(code) };
}

function decoded(state) {
  return coded(state, (index) => DECK[index]);
}

/** Each move throws a die for the mover alone, and another for all that only the view shows. */
const cups = gameOf('cups', {
  schemas: { move: moveOf('shake', {}) },
  start: () => ({ cups: [0, 0], table: 0, points: [0, 0], moves: 0 }),
  legalMoves: () => [{ type: 'shake' }],
  play(state, seat, _move, _table, random) {
    const [die, table] = [1 + random.below(6), 1 + random.below(6)];
    return {
      state: { ...state, cups: state.cups.with(seat, die), table, moves: state.moves + 1 },
      events: [{ ...told('Shakes'), secret: { seat, fields: { die } } }],
    };
  },
  progress: ({ cups, moves }) =>
    moves >= 6 ? { winner: best(cups) } : { awaiting: [moves % 2], round: moves + 1 },
  view: ({ cups, table }, viewer) => ({ mine: cups[viewer] ?? null, table }),
});

/** A code that nobody sees until the end, though each guess tells something of it. */
const guess = gameOf('guess', {
  schemas: { move: moveOf('guess', { digit: integer(0, 5) }) },
  start: (_, random) => ({ code: range(3).map(() => random.below(6)), guesses: [], points: [0, 0] }),
  legalMoves: () => range(6).map((digit) => ({ type: 'guess', digit })),
  play: (state, seat, { digit }) => ({ state: { ...state, guesses: [...state.guesses, digit] }, events: [] }),
  progress: ({ guesses: { length } }) =>
    length >= 4 ? { winner: null } : { awaiting: [length % 2], round: length + 1 },
  view: ({ code, guesses }, _, ended) => ({
    hits: guesses.map((digit) => code.filter((one) => one === digit).length),
    code: ended ? code : null,
  }),
});

/** Two wolves, who know each other. */
const wolves = {
  ...bids,
  id: 'wolves',
  start: (table, random) => ({
    ...bids.start(table),
    roles: random.shuffle(table.labels.map((_, seat) => (seat < 2 ? 'wolf' : 'sheep'))),
  }),
  view: (state, viewer) => ({
    ...bids.view(state, viewer),
    role: state.roles[viewer] ?? null,
    pack: state.roles[viewer] === 'wolf' ? state.roles.map((role) => role === 'wolf') : null,
  }),
};

module.exports = {
  count,
  lenient,
  race,
  bids,
  cards,
  unmarked,
  cups,
  guess,
  wolves,
  stud: cardsWith('stud', ({ hands }) => ({ faceUp: hands.map((hand) => hand[0]) })),
  trumps: cardsWith('trumps', ({ deck }) => ({ trump: deck.at(-1) })),
  // Each seat sees every hand but its own.
  backwards: {
    ...unmarked,
    id: 'backwards',
    legalMoves: () => range(3).map((place) => ({ type: 'show', place })),
    schemas: { ...cards.schemas, move: moveOf('show', { place: integer(0, 2) }) },
    play: (state, seat, { place }) => unmarked.play(state, seat, { card: DECK[state.hands[seat][place]] }),
    view: ({ hands }, viewer) => ({
      hands: hands.map((hand, seat) => (viewer === null || seat === viewer ? null : hand)),
    }),
  },
  open: { ...unmarked, id: 'open', view: ({ hands }) => ({ hands }) },
  // It looks just like a leak, so it has to say that nothing is hidden.
  declared: {
    ...unmarked,
    id: 'declared',
    view: ({ hands }, viewer) => ({ hand: hands[viewer] ?? null, hands }),
    disguise: (state) => state,
  },
};
