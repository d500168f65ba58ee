import { ticTacToe as game } from '../../src/games/tic-tac-toe';
import { Match } from './match';
import { sharesOf } from './trials';

const WIN = 100;

/** The rules of one level, with a plain search of every move that shares nothing with the expert's solver. */
function levelOf(level) {
  const { state: empty, context } = new Match(game.id, { options: { level } });
  const { terms } = context;
  const moverOf = (state) => game.progress(state).awaiting?.[0];
  const after = (state, move) => game.play(state, moverOf(state), move, terms).state;
  const values = new Map();

  /** For the seat that just moved: above 0 for a win and below for a loss, the sooner the larger. */
  function valueOf(state) {
    if (moverOf(state) === undefined) return state.win ? WIN : 0;
    const key = state.marks.join();
    if (!values.has(key)) {
      const reply = Math.max(...game.legalMoves(state).map((move) => valueOf(after(state, move))));
      values.set(key, Math.sign(reply) - reply);
    }
    return values.get(key);
  }

  function bestMoves(state) {
    const moves = game.legalMoves(state);
    const worths = moves.map((move) => valueOf(after(state, move)));
    return moves.filter((_, index) => worths[index] === Math.max(...worths));
  }

  /** Every move that the expert might make, found by standing in for its random pick. */
  function expertMoves(state) {
    const sight = { seat: moverOf(state), options: { level }, view: game.view(state), history: [] };
    return game.bots.expert({ ...sight, legalMoves: game.legalMoves(state) }, { pick: (moves) => moves });
  }

  /** Each position that can arise from these, once. `movesIn` gives the moves to follow. */
  function reachable(starts, movesIn) {
    const found = new Map(starts.map((state) => [state.marks.join(), state]));
    for (const state of found.values()) {
      if (moverOf(state) === undefined) continue;
      for (const next of movesIn(state).map((move) => after(state, move))) found.set(next.marks.join(), next);
    }
    return [...found.values()];
  }

  /** Who can win, over every line of play in which the expert has this seat. */
  function winners(seat, starts = [empty]) {
    const movesIn = (state) => (moverOf(state) === seat ? expertMoves(state) : game.legalMoves(state));
    const ends = reachable(starts, movesIn).filter((state) => moverOf(state) === undefined);
    return new Set(ends.map((state) => game.progress(state).winner));
  }

  return { empty, after, moverOf, bestMoves, expertMoves, reachable, winners };
}

describe('on the small board the expert', () => {
  const { empty, moverOf, bestMoves, expertMoves, reachable, winners } = levelOf('basic');

  test.each([0, 1])('never loses from seat %i, over every line of play', (seat) => {
    expect(winners(seat)).toEqual(new Set([seat, null]));
  });

  test('chooses among exactly the best moves in every position: the soonest win, or the latest loss', () => {
    const open = reachable([empty], game.legalMoves).filter((state) => moverOf(state) !== undefined);
    expect(open).toHaveLength(4520);
    expect(
      open.filter((state) => JSON.stringify(expertMoves(state)) !== JSON.stringify(bestMoves(state))),
    ).toEqual([]);
  });

  test('opens on every square, given enough seeds', () => {
    const openings = Array.from({ length: 80 }, (_, n) =>
      new Match(game.id, { seed: `${n}` }).choice('bot:expert'),
    );
    expect(new Set(openings.map((move) => JSON.stringify(move))).size).toBe(9);
  });
});

describe('on the large board the expert', () => {
  const { empty, after, winners } = levelOf('advanced');

  test('always wins going first, over every line of play', () => {
    expect(winners(0)).toEqual(new Set([0]));
  });

  test('wins from any opening that it is handed', () => {
    const opened = game.legalMoves(empty).map((move) => after(empty, move));
    expect(winners(0, opened)).toEqual(new Set([0]));
  });
});

test.each(['basic', 'advanced'])('at level %s the casual bot lies between the other two', (level) => {
  const series = { seed: 'casual', matches: 400, options: { level } };
  const overRandom = sharesOf(game, 'bot:casual', 'bot:random', series);
  const overExpert = sharesOf(game, 'bot:casual', 'bot:expert', series);
  expect(overRandom.won - overRandom.lost).toBeGreaterThan(0.3);
  expect(overRandom.lost).toBeGreaterThan(0.02);
  expect(overExpert.lost - overExpert.won).toBeGreaterThan(0.3);
});
