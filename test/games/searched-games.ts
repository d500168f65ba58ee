// Small games with a `disguise` and no `bots`, each of which is hard for a search in its own way.
import { at } from '../../src/engine/at';
import type { Game, GameTypes } from '../../src/engine/game';

interface Types extends GameTypes {
  move: { type: 'choose'; value: number };
}
type Rules<State> = Pick<
  Game<Types, State>,
  'start' | 'play' | 'progress' | 'scores' | 'legalMoves' | 'view'
> &
  Partial<Game<Types, State>>;

export const choose = (value: number): Types['move'] => ({ type: 'choose', value });
const upTo = (count: number): number[] => [...Array(count).keys()];
const without = (list: readonly number[], item: number): number[] => list.filter((one) => one !== item);
const added = (list: readonly number[], seat: number, more: number): number[] =>
  list.with(seat, at(list, seat) + more);
const placesBy = (points: readonly number[]): number[] =>
  points.map((own) => 1 + points.filter((other) => other > own).length);
const UNLISTED = { reason: 'unlisted', detail: 'Choose one of the legal moves.' };

/** A whole game whose every move is a number. Unless the rules say otherwise, it has two seats and hides nothing. */
export function gameOf<State>(id: string, rules: Rules<State>): Game<Types, State> {
  const value = { type: 'integer', minimum: 0, maximum: 999 };
  return {
    id,
    name: id,
    rulesVersion: 1,
    summary: 'A game to search.',
    help: 'Choose a number.',
    notation: 'Type a number.',
    seats: { min: 2, max: 2 },
    ranking: 'rating',
    defaultOptions: {},
    schemas: {
      options: { type: 'object', properties: {} },
      move: { type: 'object', properties: { type: { const: 'choose' }, value }, required: ['type', 'value'] },
      view: { type: 'object' },
      event: { type: 'object' },
    },
    parse: (typed) => (/^\d+$/.test(typed) ? choose(Number(typed)) : null),
    text: { position: ({ view }) => JSON.stringify(view) },
    disguise: (state) => state,
    ...rules,
  };
}

interface Bidding {
  prizes: number[];
  hands: number[][];
  bids: (number | null)[];
  points: number[];
}

/** Goofspiel. Prizes of 1 to 8 are turned up one by one, and each goes to the higher of two sealed bids of 1 to 8. */
export const sealedBids = gameOf<Bidding>('sealed-bids', {
  start(_, random) {
    const cards = upTo(8).map((card) => card + 1);
    return { prizes: random.shuffle(cards), hands: [cards, cards], bids: [null, null], points: [0, 0] };
  },
  legalMoves: ({ hands }, seat) => at(hands, seat).map(choose),
  play(state, seat, { value }) {
    if (!at(state.hands, seat).includes(value)) return UNLISTED;
    const bids = state.bids.with(seat, value);
    const [first, second] = bids;
    if (!first || !second) return { state: { ...state, bids }, events: [], sealed: true };
    const won = first === second ? 0 : at(state.prizes, 0);
    const hands = [without(at(state.hands, 0), first), without(at(state.hands, 1), second)];
    const points = added(state.points, first > second ? 0 : 1, won);
    return { state: { prizes: state.prizes.slice(1), hands, bids: [null, null], points }, events: [] };
  },
  progress: ({ prizes, bids, points }) =>
    prizes.length === 0
      ? { places: placesBy(points) }
      : { awaiting: [0, 1].filter((seat) => bids[seat] === null), round: 9 - prizes.length },
  scores: ({ points }) => points,
  view: ({ prizes, hands, points }) => ({ prize: prizes[0] ?? null, hands, points }),
  // Lazy on purpose: it leaves a sealed bid as it is.
  disguise: (state, _, random) => ({
    ...state,
    prizes: [...state.prizes.slice(0, 1), ...random.shuffle(state.prizes.slice(1))],
  }),
});

interface Tricks {
  hands: number[][];
  trick: number[];
  leader: number;
  penalties: number[];
}

const suitOf = (card: number): number => Math.floor(card / 8);

function playable({ hands, trick: [led] }: Tricks, seat: number): number[] {
  const following = at(hands, seat).filter((card) => led !== undefined && suitOf(card) === suitOf(led));
  return following.length > 0 ? following : at(hands, seat);
}

/** A small Hearts for three, with three suits of eight. Follow suit. Each card of the first suit costs its taker a point. */
export const hiddenHands = gameOf<Tricks>('hidden-hands', {
  seats: { min: 3, max: 3 },
  start(_, random) {
    const deck = random.shuffle(upTo(24));
    const hands = upTo(3).map(() => deck.splice(0, 8));
    return { hands, trick: [], leader: 0, penalties: [0, 0, 0] };
  },
  legalMoves: (state, seat) => playable(state, seat).map(choose),
  play(state, seat, { value }) {
    if (!playable(state, seat).includes(value)) return UNLISTED;
    const hands = state.hands.with(seat, without(at(state.hands, seat), value));
    const trick = [...state.trick, value];
    if (trick.length < 3) return { state: { ...state, hands, trick }, events: [] };
    const highest = Math.max(...trick.filter((card) => suitOf(card) === suitOf(at(trick, 0))));
    const leader = (state.leader + trick.indexOf(highest)) % 3;
    const penalties = added(state.penalties, leader, trick.filter((card) => suitOf(card) === 0).length);
    return { state: { hands, trick: [], leader, penalties }, events: [] };
  },
  // A seat that leaves ends the match.
  withdraw: (state) => ({ ...state, hands: [[], [], []], trick: [] }),
  progress({ hands, trick, leader, penalties }) {
    const seat = (leader + trick.length) % 3;
    const { length } = at(hands, seat);
    if (length > 0) return { awaiting: [seat], round: 9 - length };
    return { places: placesBy(penalties.map((points) => -points)) };
  },
  scores: ({ penalties }) => penalties,
  view: ({ hands, trick, leader, penalties }, viewer) => ({
    hand: viewer === null ? null : hands[viewer],
    trick,
    leader,
    penalties,
  }),
  disguise(state, viewer, random) {
    const unseen = random.shuffle(state.hands.flatMap((hand, seat) => (seat === viewer ? [] : hand)));
    const hands = state.hands.map((hand, seat) => (seat === viewer ? hand : unseen.splice(0, hand.length)));
    return { ...state, hands };
  },
});

interface Climbing {
  /** By seat, how many cards of each rank. */
  hands: number[][];
  /** The latest cards laid, and by whom. */
  top: { rank: number; count: number; seat: number } | null;
  seat: number;
  /** The seats that have laid all their cards, in order. */
  out: number[];
}

const RANKS = upTo(7);
const PASS = 0;
const byRank = (cards: readonly number[]): number[] =>
  RANKS.map((rank) => cards.filter((card) => card === rank).length);
const cardsIn = (hand: readonly number[]): number[] => hand.flatMap((count, rank) => Array(count).fill(rank));

/** A move is ten times the number of cards, plus their rank. */
function layable({ hands, top }: Climbing, seat: number): number[] {
  const values = top ? [PASS] : [];
  for (const [rank, held] of at(hands, seat).entries()) {
    for (let count = 1; count <= held; count++)
      if (!top || (count === top.count && rank > top.rank)) values.push(10 * count + rank);
  }
  return values;
}

/** President for three, with seven cards each. Beat the last set with as many of a higher rank, or pass. First out wins. */
export const climbing = gameOf<Climbing>('climbing', {
  seats: { min: 3, max: 3 },
  start(_, random) {
    const deck = random.shuffle(cardsIn(RANKS.map(() => 3)));
    return { hands: upTo(3).map(() => byRank(deck.splice(0, 7))), top: null, seat: 0, out: [] };
  },
  legalMoves: (state, seat) => layable(state, seat).map(choose),
  play(state, seat, { value }) {
    if (!layable(state, seat).includes(value)) return UNLISTED;
    const [rank, count] = [value % 10, Math.floor(value / 10)];
    const hand = added(at(state.hands, seat), rank, -count);
    const out = hand.some(Boolean) ? state.out : [...state.out, seat];
    let top = value === PASS ? state.top : { rank, count, seat };
    let next = seat;
    do {
      next = (next + 1) % 3;
      if (top?.seat === next) top = null;
    } while (out.includes(next));
    return { state: { hands: state.hands.with(seat, hand), top, seat: next, out }, events: [] };
  },
  // A seat that leaves ends the match.
  withdraw: (state, seat) => ({ ...state, out: [...new Set([...state.out, ...without(upTo(3), seat)])] }),
  progress: ({ seat, out }) =>
    out.length < 2
      ? { awaiting: [seat], round: 1 }
      : { places: upTo(3).map((one) => out.indexOf(one) + 1 || 3) },
  scores: () => [0, 0, 0],
  view: ({ hands, top, seat, out }, viewer) => ({
    hand: viewer === null ? null : hands[viewer],
    top,
    seat,
    out,
  }),
  disguise(state, viewer, random) {
    const unseen = random.shuffle(
      state.hands.flatMap((hand, seat) => (seat === viewer ? [] : cardsIn(hand))),
    );
    const hands = state.hands.map((hand, seat) =>
      seat === viewer ? hand : byRank(unseen.splice(0, cardsIn(hand).length)),
    );
    return { ...state, hands };
  },
});

interface Rolling {
  banked: number[];
  atStake: number;
  seat: number;
}

/** Pig, to 30. Choose 1 to roll and add the die to your stake, or 0 to bank the stake. A roll of one loses it. */
export const dice = gameOf<Rolling>('dice', {
  start: () => ({ banked: [0, 0], atStake: 0, seat: 0 }),
  legalMoves: () => [0, 1].map(choose),
  play({ banked, atStake }, seat, { value }, _, random) {
    if (value > 1) return UNLISTED;
    const die = value === 0 ? 0 : 1 + random.below(6);
    if (die > 1) return { state: { banked, atStake: atStake + die, seat }, events: [] };
    return {
      state: { banked: added(banked, seat, die ? 0 : atStake), atStake: 0, seat: 1 - seat },
      events: [],
    };
  },
  progress: ({ banked, atStake, seat }) =>
    at(banked, seat) + atStake >= 30 ? { winner: seat } : { awaiting: [seat], round: 1 },
  scores: ({ banked }) => banked,
  view: (state) => state,
});

interface Stones {
  cells: (number | null)[];
  moves: number;
  winner: number | null;
}

const SIDE = 15;
const CELLS = upTo(SIDE * SIDE).map(choose);

function makesFive(cells: Stones['cells'], cell: number): boolean {
  const run = (dx: number, dy: number): number => {
    let [x, y, count] = [cell % SIDE, Math.floor(cell / SIDE), 0];
    while ((x += dx) >= 0 && x < SIDE && cells[(y += dy) * SIDE + x] === cells[cell]) count++;
    return count;
  };
  const line = (dx: number, dy: number): boolean => run(dx, dy) + run(-dx, -dy) >= 4;
  return line(1, 0) || line(0, 1) || line(1, 1) || line(1, -1);
}

/** Five in a row on 15 by 15, which begins with 225 legal moves. */
export const manyMoves = gameOf<Stones>('many-moves', {
  start: () => ({ cells: CELLS.map(() => null), moves: 0, winner: null }),
  legalMoves: ({ cells }) => CELLS.filter(({ value }) => cells[value] === null),
  play(state, seat, { value }) {
    if (state.cells[value] !== null) return UNLISTED;
    const cells = state.cells.with(value, seat);
    const winner = makesFive(cells, value) ? seat : null;
    return { state: { cells, moves: state.moves + 1, winner }, events: [] };
  },
  progress: ({ moves, winner }) =>
    winner === null && moves < CELLS.length ? { awaiting: [moves % 2], round: moves + 1 } : { winner },
  scores: () => [0, 0],
  view: ({ cells }) => ({ cells }),
});
