import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  battleArena,
  MatchError,
  rockPaperScissors,
  startMatch,
  ticTacToe,
  unoExpress,
} from '../../src/library/rules';

const seed = 'library';

test('a move gives a new match, and the old one may be played on from', () => {
  const start = startMatch(ticTacToe, { seed });
  const [centre, corner] = [start.play('B2'), start.play({ type: 'place', row: 0, column: 0 })];
  expect([start, centre, corner].map((match) => match.view(null).board.flat().indexOf(0))).toEqual([
    -1, 4, 0,
  ]);
  expect(centre).toMatchObject({ awaiting: [1], moveCount: 1, turn: 2, ending: null });
  expect(corner.history(null)).toMatchObject([{ seat: 0, events: [{ text: 'Player 1 places X on a1' }] }]);
});

test('changing what a match was given, or has handed out, does not change the match', () => {
  const options = { rounds: 3 };
  const move = { type: 'throw', shape: 'rock' };
  const match = startMatch(rockPaperScissors, { seed, options }).play(move).play('s');
  const all = () => JSON.stringify([match.options, match.scores, match.view(0), match.history(0)]);
  const before = all();
  options.rounds = match.options.rounds = 1;
  move.shape = match.history(0)[0].move.shape = 'paper';
  match.view(0).scores[0] = match.scores[0] = 9;
  expect(all()).toBe(before);
});

test('a sealed move is hidden from the others until they have answered', () => {
  const match = startMatch(rockPaperScissors, { seed }).play('rock', 1);
  expect([0, 1, null].map((viewer) => match.history(viewer)[0].move?.shape)).toEqual([
    undefined,
    'rock',
    undefined,
  ]);
  expect(match.legalMoves(1)).toEqual([]);
  expect(match.play('paper').history(null)[0].move.shape).toBe('rock');
});

test('the others play on when one of three resigns, and the last one wins', () => {
  const match = startMatch(unoExpress, { seed, seats: 3 }).resign(0);
  expect(match).toMatchObject({ awaiting: [1], resigned: [0], ending: null });
  expect(match.resign(2).ending).toEqual({ winner: 1, reason: 'resignation' });
  expect(match.resign(2)).toMatchObject({
    winners: [1],
    places: [2, 1, 2],
  });
  expect(match.resign(2).legalMoves()).toEqual([]);
});

describe('a refusal has the code that the server gives', () => {
  const match = startMatch(ticTacToe, { seed }).play('a1');
  const marks = (symbol) => ({ setup: { symbol } });
  test.each([
    ['illegal-move', 'a1 is taken', () => match.play('a1')],
    ['invalid-request', 'move must be a move of Tic-tac-toe', () => match.play('nonsense')],
    ['invalid-request', 'row must be an integer', () => match.play({ type: 'place', row: 0.5, column: 0 })],
    ['invalid-request', 'call resign', () => match.play({ type: 'resign' })],
    ['invalid-request', 'seat must be', () => match.view(2)],
    ['invalid-request', 'bot must be', () => match.botMove('expert')],
    ['not-your-turn', 'waiting for seat 1', () => match.play('b2', 0)],
    ['match-not-active', 'over', () => match.resign(0).play('b2')],
    [
      'match-not-active',
      'resigned already',
      () => startMatch(unoExpress, { seed, seats: 3 }).resign(0).resign(0),
    ],
    ['invalid-request', 'seed must be', () => startMatch(ticTacToe, { seed: 'two words' })],
    ['invalid-request', 'seats must be from 2 to 4', () => startMatch(unoExpress, { seed, seats: 5 })],
    [
      'invalid-request',
      'options.mode must be',
      () => startMatch(battleArena, { seed, options: { mode: 'x' } }),
    ],
    ['invalid-request', 'seats[1].label', () => startMatch(ticTacToe, { seed, seats: [{}, { label: '' }] })],
    [
      'invalid-request',
      'seats[0].setup.symbol',
      () => startMatch(ticTacToe, { seed, seats: [marks('ab'), {}] }),
    ],
    ['setup-conflict', 'Both seats', () => startMatch(ticTacToe, { seed, seats: [marks('x'), marks('X')] })],
  ])('%s: %s', (code, words, act) => {
    expect(act).toThrow(MatchError);
    expect(act).toThrow(expect.objectContaining({ code, message: expect.stringContaining(words) }));
  });
});

const run = (...args) =>
  execFileSync(process.execPath, args, { cwd: join(__dirname, '../..'), encoding: 'utf8' });

test('the rules load no database or HTTP code', () => {
  const script = `const { startMatch, ticTacToe } = require('parlor');
    startMatch(ticTacToe, { seed: 'a' }).play('a1');
    console.log(Object.keys(require.cache).join('\\n'));`;
  const loaded = run('-e', script).split('\n');
  expect(loaded).toContainEqual(expect.stringMatching(/dist\/library\/rules\.js$/));
  const unwanted =
    /dist\/(store|services|http|server|cli)\/|node_modules\/(@prisma|@tsoa|better-sqlite3|pg|express|pino)\//;
  expect(loaded.filter((file) => unwanted.test(file))).toEqual([]);
});

test('import and require give the same few names', () => {
  const names = 'MatchError,battleArena,games,pseudoWar,rockPaperScissors,startMatch,ticTacToe,unoExpress';
  expect(run('-p', "Object.keys(require('parlor')).sort().join()").trim()).toBe(names);
  const imported = `import { ${names} } from 'parlor'; console.log([${names}].every(Boolean));`;
  expect(run('--input-type=module', '-e', imported).trim()).toBe('true');
});

test("the manual's program plays a match to its end", () => {
  const page = readFileSync(join(__dirname, '../../docs/reference/library.md'), 'utf8');
  const [, program] = /^```js\n(.*?)^```/ms.exec(page);
  expect(run('--input-type=module', '-e', program)).toMatch(/winner: \d, reason: 'played-out'/);
});
