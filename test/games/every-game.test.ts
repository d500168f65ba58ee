import { failureText } from '../../src/check/failure';
import { checkGame } from '../../src/check/suite';
import { games } from '../../src/games';
import { checkedDefinition } from '../../src/loading/definition';

test.each(games)('$id, rules version $rulesVersion, passes the suite of parlor check-game', (game) => {
  const { failure, matches } = checkGame(checkedDefinition(game));
  expect(failure && failureText(failure)).toBeNull();
  expect(matches).toBeGreaterThan(20);
});
