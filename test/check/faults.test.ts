import { failureText } from '../../src/check/failure';
import { checkGame } from '../../src/check/suite';
import * as builtIn from '../../src/games';
import { startMatch } from '../../src/library/rules';
import faultsOf from './faulty-games';

const faults = faultsOf(builtIn);

describe.each(Object.keys(faults))('the rule %s', (rule) => {
  test.each(Object.keys(faults[rule]))('is broken by: %s', (name) => {
    const [game, words] = faults[rule][name];
    const { failure } = checkGame(game);
    expect(failure).toMatchObject({ rule });
    expect(failure.detail).toMatch(words);
  });
});

test('a failure is the same at every run, and its seed, options and moves lead to it', () => {
  const [game] = faults['fits-schemas']['a view with the largest option'];
  const { failure } = checkGame(game);
  expect(checkGame(game).failure).toEqual(failure);

  const { seed, options, setups, moves } = failure.trail;
  const start = startMatch(game, { seed, options, seats: setups.length });
  const reached = moves.reduce((match, { seat, move }) => match.play(move, seat), start);
  expect(reached.view(null).total).toBe(41);
  expect(failureText(failure)).toContain(
    `Seed: ${seed}\nOptions: ${JSON.stringify(options)}\nSeats: 2\nMoves:\n  1. seat 0 {"type":"add","by":`,
  );
});
