import { useServer } from '../../support/server';
import { beat } from './histories';

const server = useServer();
const lines = async (path) => (await server.guest.text(path)).trimEnd().split('\n');
let id;
beforeAll(async () => {
  ({ matchId: id } = await beat(await server.signUp('李雷李雷'), await server.signUp('Ada')));
});

test('a result shows each seat and its change of rating', async () => {
  expect(await lines(`/v1/matches/${id}/result`)).toEqual([
    `tic-tac-toe, match ${id}: 1 round, 1 move`,
    '',
    'Seat      Player    Outcome  Score  Rating',
    '--------  --------  -------  -----  ------------------',
    '李雷李雷  李雷李雷  win          0  1500.00 -> 1662.31',
    'Ada       Ada       loss         0  1500.00 -> 1337.69',
    '',
    '李雷李雷 wins the match by resignation.',
  ]);
});

test('results are a line each', async () => {
  expect((await lines('/v1/results')).slice(2)).toEqual([
    `2030-01-01 12:00  tic-tac-toe  李雷李雷 vs Ada  0-0    李雷李雷  ${id}`,
  ]);
  expect(await lines('/v1/results?tag=none')).toEqual(['No results.']);
});

test('statistics say who won most, and how going first fared', async () => {
  expect(await lines('/v1/stats')).toEqual([
    '1 match, of 1 move and 0 seconds on average',
    '',
    'Outcome                  Matches   Share',
    '-----------------------  -------  ------',
    'Seat 0 won (goes first)        1  100.0%',
    'Seat 1 won                     0    0.0%',
    'Drawn                          0    0.0%',
    '',
    'Player    Played  Wins  Losses  Draws  Longest streak',
    '--------  ------  ----  ------  -----  --------------',
    '李雷李雷       1     1       0      0               1',
    'Ada            1     0       1      0               0',
  ]);
});

test('a leaderboard marks provisional ratings, and says how to go on', async () => {
  const first = await lines('/v1/leaderboards/tic-tac-toe?limit=1');
  expect(first[2]).toBe('   1  李雷李雷  1662.31?     290.32       1     1       0      0');
  const next = await lines(`/v1/leaderboards/tic-tac-toe?${/cursor=\S+/.exec(first.at(-1))}`);
  expect(next[2]).toMatch(/^ +2 {2}Ada /);
  expect(await lines('/v1/leaderboards/uno-express')).toEqual([expect.stringMatching(/^Nobody/)]);
});
