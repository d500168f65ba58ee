import { botChoice, playListed, questionOf } from '../../src/engine/bots';
import { FastRandom, keyOf, Random } from '../../src/engine/random';
import { begin, resign } from '../../src/engine/referee';
import { search } from '../../src/engine/search/search';
import { choose, dice, gameOf, hiddenHands, manyMoves, sealedBids } from '../games/searched-games';
import { contextOf, sharesOf } from '../games/trials';

const SEEDS = ['a', 'b', 'c', 'd', 'e', 'f'];
const withSteps = (game, searchSteps) => ({ ...game, searchSteps });

/** A match after these moves, each a value for the first awaited seat, or a seat and its value. */
function after(game, seed, moves = [], state = {}) {
  const context = contextOf(game, { seed, seats: game.seats.min });
  let position = begin(context);
  position = { ...position, state: { ...position.state, ...state } };
  const steps = [];
  for (const made of moves) {
    const [seat, value] = Array.isArray(made) ? made : [position.awaiting[0], made];
    const played =
      value === 'resign'
        ? resign(context, position, seat, 'player')
        : playListed(context, position, seat, choose(value), 'player');
    position = played.position;
    steps.push(played.step);
  }
  return { context, position, steps };
}

const choiceIn = ({ context, position, steps }, bot = 'bot:expert') =>
  botChoice(context, position, position.awaiting[0], bot, steps).value;
const choices = (game, moves, state) => SEEDS.map((seed) => choiceIn(after(game, seed, moves, state)));
const always = (value) => SEEDS.map(() => value);

function stepsIn({ context, position, steps }) {
  const searching = search(context, questionOf(position, position.awaiting[0], 'bot:expert', steps));
  for (;;) {
    const { done, value } = searching.next();
    if (done) return value.steps;
  }
}

/** A game whose state is the list of values chosen so far, by each seat in turn. */
function byChoices(seats, values, finishOf, rules = {}) {
  return gameOf('choices', {
    seats: { min: seats, max: seats },
    searchSteps: 3000,
    start: () => ({ made: [] }),
    legalMoves: () => values.map(choose),
    play: ({ made }, _, { value }) => ({ state: { made: [...made, value] }, events: [] }),
    progress: ({ made }) => finishOf(made) ?? { awaiting: [made.length % seats], round: 1 },
    scores: () => Array(seats).fill(0),
    view: (state) => state,
    ...rules,
  });
}

describe('the search cannot cheat', () => {
  test('its move is the same wherever the hidden cards lie', () => {
    const game = withSteps(hiddenHands, 1000);
    for (const seed of SEEDS) {
      const match = after(game, seed);
      const moves = SEEDS.map((deal) => {
        const state = game.disguise(match.position.state, 0, new Random(keyOf(deal, []), 'deal'));
        expect(state.hands).not.toEqual(match.position.state.hands);
        return choiceIn({ ...match, position: { ...match.position, state } });
      });
      expect(moves).toEqual(always(choiceIn(match)));
    }
  });

  test('its move is the same whatever was sealed, even if the disguise leaves that as it is', () => {
    const game = withSteps(sealedBids, 1500);
    for (const seed of SEEDS) {
      const replies = [2, 5, 8].map((bid) => choiceIn(after(game, seed, [1, 3, bid])));
      expect(new Set(replies).size).toBe(1);
    }
  });

  test("it does not draw on the match's chance", () => {
    const guess = gameOf('guess', {
      searchSteps: 200,
      start: () => ({ winner: null }),
      legalMoves: () => [0, 1, 2, 3].map(choose),
      play: (_, __, { value }, ___, random) => ({
        state: { winner: random.below(4) === value ? 0 : 1 },
        events: [],
      }),
      progress: ({ winner }) => (winner === null ? { awaiting: [0], round: 1 } : { winner }),
      scores: () => [0, 0],
      view: () => ({}),
    });
    const { won } = sharesOf(guess, 'bot:expert', 'bot:random', { seed: 'guess', matches: 200, seat: 0 });
    expect(won).toBeCloseTo(0.25, 0.7);
  });

  test('it remembers its own sealed move, and who resigned during the turn', () => {
    // Seat 0 seals two values, and wins if they are equal. Seat 1 answers last, and seat 2 is never awaited.
    const game = byChoices(3, [0, 1, 2, 3], () => null, {
      play: (state, _, { value }) => ({
        state: { ...state, made: [...state.made, value] },
        events: [],
        sealed: state.made.length < 2,
      }),
      withdraw: (state) => ({ ...state, left: true }),
      progress: ({ made, left }) =>
        made.length === 3
          ? { winner: left && made[0] === made[1] ? 0 : 1 }
          : { awaiting: [made.length >> 1], round: 1 },
    });
    expect(choices(game, [2, [2, 'resign']])).toEqual(always(2));
  });
});

describe('the expert', () => {
  test('solves a small game, and stops once it has', () => {
    const total = (made) => made.reduce((sum, value) => sum + value, 0);
    const race = byChoices(
      2,
      [1, 2, 3],
      (made) => (total(made) >= 10 ? { winner: 1 - (made.length % 2) } : null),
      {
        searchSteps: 100_000,
      },
    );
    expect(choices(race)).toEqual(always(2));
    expect(stepsIn(after(race, 'a'))).toBeLessThan(10_000);
  });

  test('takes a win and blocks a loss among hundreds of moves', () => {
    const game = withSteps(manyMoves, 60_000);
    const fourInARow = [0, 100, 1, 140, 2, 180, 3];
    expect(choiceIn(after(game, 'a', fourInARow))).toBe(4);
    expect(choiceIn(after(game, 'a', [...fourInARow, 220]))).toBe(4);
  });

  test('weighs chance: it rolls when the rival is about to win', () => {
    const game = withSteps(dice, 6000);
    expect(choices(game, [], { banked: [24, 26], atStake: 0 })).toEqual(always(1));
  });

  test('lets its partner win the match for both', () => {
    // Seat 0 offers a value, and its partner in seat 2 can win with only one of them.
    const finishOf = (made) =>
      made.length < 3 ? null : { places: made[0] === 3 && made[2] === 1 ? [1, 3, 1, 3] : [3, 1, 3, 1] };
    expect(choices(byChoices(4, [0, 1, 2, 3], finishOf))).toEqual(always(3));
  });

  test('plays for second place when the first is out of reach', () => {
    const finishOf = ([value]) =>
      value === undefined ? null : { places: value === 2 ? [2, 1, 3] : [3, 1, 2] };
    expect(choices(byChoices(3, [0, 1, 2, 3], finishOf))).toEqual(always(2));
  });

  test.each([
    ['high scores, if no playout ends', Infinity, 1],
    ['low scores, if those are seen to win', 500, 0],
  ])('judges a long playout by %s', (_, length, best) => {
    const game = gameOf('long', {
      searchSteps: 12_000,
      start: () => ({ moves: 0, points: 0 }),
      legalMoves: ({ moves }) => (moves === 0 ? [0, 1] : [0]).map(choose),
      play: ({ moves, points }, _, { value }) => ({
        state: { moves: moves + 1, points: moves === 0 ? 2 * value - 1 : points },
        events: [],
      }),
      progress: ({ moves, points }) =>
        moves < length ? { awaiting: [moves % 2], round: 1 } : { winner: points < 0 ? 0 : 1 },
      scores: ({ points }) => [points, 0],
      view: (state) => state,
    });
    expect(choiceIn(after(game, 'a'))).toBe(best);
    expect(stepsIn(after(game, 'a'))).toBeLessThan(12_100);
  });

  test('plays under a trick of penalties, whatever the last seat holds', () => {
    const hands = [
      [6, 9, 10],
      [1, 7, 17],
      [0, 2, 3],
    ];
    expect(choices(withSteps(hiddenHands, 1000), [6], { hands })).toEqual(always(1));
  });

  test.each([sealedBids, dice].map((game) => [game.id, game]))('beats random play at %s', (_, game) => {
    const series = { seed: 'strength', matches: 24 };
    const { won, lost } = sharesOf(withSteps(game, 2500), 'bot:expert', 'bot:random', series);
    expect(won).toBeGreaterThan(3 * lost);
  });
});

test('the casual bot mostly takes a win that is there, but has lapses', () => {
  const game = byChoices(2, [0, 1, 2, 3], ([value]) =>
    value === undefined ? null : { winner: value ? 1 : 0 },
  );
  const { won } = sharesOf(game, 'bot:casual', 'bot:random', { seed: 'casual', matches: 200, seat: 0 });
  expect(won).toBeCloseTo(0.75, 0.7);
});

test('the fast generator is even, and is fixed by its seed', () => {
  const draws = (seed) => {
    const random = new FastRandom(new Random(keyOf(seed, []), 'bot:1'));
    return Array.from({ length: 6000 }, () => random.below(6));
  };
  expect(draws('a')).toEqual(draws('a'));
  expect(draws('a')).not.toEqual(draws('b'));
  for (let face = 0; face < 6; face++)
    expect(Math.abs(draws('a').filter((drawn) => drawn === face).length - 1000)).toBeLessThan(100);
});
