// Whist, a card game for two pairs of partners. Check it with `parlor check-game ./whist.mjs`.
const SUITS = { s: '♠', h: '♥', d: '♦', c: '♣' };
const RANKS = ['a', 'k', 'q', 'j', '10', '9', '8', '7', '6', '5', '4', '3', '2'];
const SEATS = [0, 1, 2, 3];

// A card is written as it is typed: `qh` is the queen of hearts. The deck is sorted by suit, the highest card first.
const DECK = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));
const suitOf = (card) => card.at(-1);
const face = (card) => card.slice(0, -1).toUpperCase() + SUITS[suitOf(card)];
const sorted = (cards) => DECK.filter((card) => cards.includes(card));
const deal = (cards, sizes) => sizes.map((size) => sorted(cards.splice(0, size)));

// Partners sit opposite each other: seats 0 and 2 are side 0, and seats 1 and 3 are side 1.
const sideOf = (seat) => seat % 2;
const pair = (labels, side) => `${labels[side]} and ${labels[side + 2]}`;

function playable({ hands, trick }, seat) {
  const following = hands[seat].filter((card) => trick.length > 0 && suitOf(card) === suitOf(trick[0].card));
  return following.length > 0 ? following : hands[seat];
}

/** The seat that played the highest trump, or else the highest card of the suit that was led. */
function takerOf(trick, trumps) {
  const cards = sorted(trick.map(({ card }) => card));
  const highest = (suit) => cards.find((card) => suitOf(card) === suit);
  const best = highest(trumps) ?? highest(suitOf(trick[0].card));
  return trick.find(({ card }) => card === best).seat;
}

const cardCell = (card) => ({ shape: 'card', text: face(card), color: /[hd]$/.test(card) ? 'red' : 'black' });
const standing = ({ taken }, labels) =>
  taken.map((count, side) => `Tricks for ${pair(labels, side)}: ${count}`).join('\n');

const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });
const list = (items) => ({ type: 'array', items });
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const CARD = { type: 'string', enum: DECK };
const TRICK = list(object({ seat: integer(0, 3), card: CARD }));

export default {
  id: 'whist',
  name: 'Whist',
  rulesVersion: 1,
  summary: 'Take more tricks with your partner than the other pair.',
  help:
    'The first and third seats are partners, and so are the other two. A suit is drawn as trumps. In a trick, ' +
    'each plays one card, of the suit that was led if they can. The highest trump takes it, or else the highest ' +
    'card of that suit, and its player leads next. The pair with more tricks wins. Resigning loses for both.',
  notation: 'Type a rank and a suit: qh is the queen of hearts, and 10s the ten of spades.',
  seats: { min: 4, max: 4 },
  ranking: 'rating',
  defaultOptions: { tricks: 7 },
  schemas: {
    options: object({ tricks: { ...integer(1, 13), description: 'How many cards each suit and hand has.' } }),
    move: object({ type: { const: 'play' }, card: CARD }),
    view: object({
      hand: list(CARD),
      trumps: { type: 'string', enum: Object.keys(SUITS) },
      trick: TRICK,
      lastTrick: TRICK,
      taken: list(integer(0, 13)),
    }),
    event: object({ type: { enum: ['played', 'taken'] }, text: { type: 'string' } }),
  },

  start({ options: { tricks } }, random) {
    const cards = random.shuffle(DECK.filter((_, index) => index % RANKS.length < tricks));
    const hands = deal(cards, Array(4).fill(tricks));
    const trumps = random.pick(Object.keys(SUITS));
    return { hands, trumps, trick: [], lastTrick: [], taken: [0, 0], next: 0, conceded: null };
  },

  legalMoves: (state, seat) => playable(state, seat).map((card) => ({ type: 'play', card })),

  play(state, seat, { card }, { labels }) {
    if (!playable(state, seat).includes(card))
      return { reason: 'not-playable', detail: 'Play a card of your own, and follow suit if you can.' };
    const left = state.hands[seat].filter((held) => held !== card);
    const hands = state.hands.with(seat, left);
    const trick = [...state.trick, { seat, card }];
    const played = { type: 'played', text: `${labels[seat]} plays ${face(card)}` };
    if (trick.length < 4)
      return { state: { ...state, hands, trick, next: (seat + 1) % 4 }, events: [played] };

    const taker = takerOf(trick, state.trumps);
    const taken = state.taken.with(sideOf(taker), state.taken[sideOf(taker)] + 1);
    return {
      state: { ...state, hands, trick: [], lastTrick: trick, taken, next: taker },
      events: [played, { type: 'taken', text: `${labels[taker]} takes the trick` }],
      roundWinner: taker,
    };
  },

  withdraw: (state, seat) => ({ ...state, conceded: sideOf(seat) }),

  progress({ hands, taken, next, conceded }) {
    if (conceded === null && hands[next].length > 0)
      return { awaiting: [next], round: taken[0] + taken[1] + 1 };
    const hasLost = (side) => (conceded === null ? taken[side] < taken[1 - side] : side === conceded);
    return { places: SEATS.map((seat) => (hasLost(sideOf(seat)) ? 3 : 1)) };
  },

  scores: ({ taken }) => SEATS.map((seat) => taken[sideOf(seat)]),

  view: ({ hands, trumps, trick, lastTrick, taken }, viewer) => ({
    hand: viewer === null ? [] : hands[viewer],
    ...{ trumps, trick, lastTrick, taken },
  }),

  // The cards that the viewer cannot see are dealt again. This is all that the bots need to play well.
  disguise(state, viewer, random) {
    const hidden = state.hands.map((hand, seat) => (seat === viewer ? [] : hand));
    const sizes = hidden.map((hand) => hand.length);
    const dealt = deal(random.shuffle(sorted(hidden.flat())), sizes);
    return { ...state, hands: dealt.map((hand, seat) => (seat === viewer ? state.hands[seat] : hand)) };
  },

  picture({ view, labels }) {
    const { hand, trumps, trick, lastTrick } = view;
    // Each seat has its own place on the table. `best` is the seat whose card is marked.
    const row = (plays, best) =>
      SEATS.map((seat) => {
        const card = plays.find((play) => play.seat === seat)?.card;
        return { shape: 'card', ...(card && cardCell(card)), caption: labels[seat], marked: seat === best };
      });
    const led = trick.length > 0 ? `, and ${face(trick[0].card)} was led` : '';
    const held = hand.map((card) => ({ ...cardCell(card), move: { type: 'play', card } }));
    return {
      grids: [
        { title: `Trumps are ${SUITS[trumps]}${led}`, background: 'green', rows: [row(trick)] },
        held.length > 0 && { title: 'Your hand', rows: [held] },
        lastTrick.length > 0 && { title: 'Last trick', rows: [row(lastTrick, takerOf(lastTrick, trumps))] },
      ].filter(Boolean),
      caption: standing(view, labels),
    };
  },

  parse: (notation) => (DECK.includes(notation) ? { type: 'play', card: notation } : null),
  format: ({ card }) => card,
  text: {
    position: ({ view, labels }) =>
      [
        standing(view, labels),
        `Trumps: ${SUITS[view.trumps]}`,
        `Trick: ${view.trick.map(({ card }) => face(card)).join(' ') || 'not begun'}`,
        ...(view.hand.length > 0 ? [`Your hand: ${view.hand.map(face).join(' ')}`] : []),
      ].join('\n'),
  },
};
