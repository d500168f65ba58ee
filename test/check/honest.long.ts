import { checkGame } from '../../src/check/suite';
import { rockPaperScissors, unoExpress } from '../../src/games';
import { checkedDefinition } from '../../src/loading/definition';
import honest from './honest-games';

test.each(Object.keys(honest))('the honest game %s passes', (id) => {
  expect(checkGame(checkedDefinition(honest[id])).failure).toBeNull();
});

test.each([rockPaperScissors, unoExpress])('$id passes when its secrets have to be inferred', (game) => {
  expect(checkGame({ ...game, disguise: undefined }).failure).toBeNull();
});

test('the suite leaves the clock and Math.random as it found them', () => {
  const before = [Date, Date.now, Math.random, performance.now];
  checkGame({ ...honest.count, start: () => Date.now() });
  expect([Date, Date.now, Math.random, performance.now]).toEqual(before);
});
