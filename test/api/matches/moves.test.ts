import { useServer } from '../../support/server';
import { BOT, ME, numbersOf, OPEN, pathOf, signUps, UNO_SEED, upTo, verdictOf } from './requests';

const server = useServer();
let ada, grace, alan;
beforeAll(async () => ([ada, grace, alan] = await signUps(server, 3)));

const moving = (player, match, move, query = '') => player.post(pathOf(match, `/moves${query}`), move);

test.each([
  ['tic-tac-toe', ' B1\r\n', { type: 'place', row: 0, column: 1 }],
  ['rock-paper-scissors', 'S', { type: 'throw', shape: 'scissors' }],
  ['rock-paper-scissors', 'Paper', { type: 'throw', shape: 'paper' }],
  ['uno-express', 'n', { type: 'draw' }],
  ['pseudo-war', '', { type: 'continue' }],
  ['battle-arena', 'c', { type: 'continue' }],
])('in %s, typing %j is the same as posting %j', async (game, notation, move) => {
  const played = async (body) =>
    (await ada.move((await ada.create({ game, seed: UNO_SEED })).id, body)).moves;
  const typed = await played(notation);
  expect(typed[0]).toMatchObject({ game, number: 1, round: 1, seat: 0, by: 'player', move });
  expect(await played(move)).toEqual(typed);
});

test("the answer to a move holds the bot's reply", async () => {
  const before = await ada.create({ game: 'tic-tac-toe' });
  const { match, moves } = await ada.move(before.id, 'b2');
  expect(moves).toMatchObject([
    { number: 1, seat: 0, by: 'player' },
    { number: 2, seat: 1, by: 'bot' },
  ]);
  expect(match).toMatchObject({ turn: 3, round: 2, moveCount: 2, awaiting: [0] });
  expect(match.version).toBeGreaterThan(before.version);
});

test.each(['rock-paper-scissors', 'pseudo-war', 'battle-arena'])(
  'in %s a bot does not move while a person is awaited, even from seat 0',
  async (game) => {
    expect(await ada.create({ game, seats: [BOT, ME] })).toMatchObject({ moveCount: 0, awaiting: [0, 1] });
  },
);

test('the first throw of a round leaves the turn as it is', async () => {
  const { id } = await ada.start({ game: 'rock-paper-scissors', options: { rounds: 2 } }, grace);
  expect((await grace.move(id, 'rock', '?turn=1')).match).toMatchObject({ turn: 1, awaiting: [0] });
  expect(await verdictOf(moving(grace, { id }, 'paper', '?turn=1'))).toBe('not-your-turn');
  expect((await ada.move(id, 'rock', '?turn=1')).match).toMatchObject({
    turn: 2,
    round: 2,
    awaiting: [0, 1],
  });
});

test('a move is checked for its seat, its form, the status, the turn, the mover and the rules, in that order', async () => {
  const match = await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] });
  expect(await verdictOf(moving(server.guest, match, 'nonsense', '?turn=9'))).toBe('unauthenticated');
  expect(await verdictOf(moving(alan, match, 'nonsense', '?turn=9'))).toBe('forbidden');
  expect(await verdictOf(moving(ada, match, '{"broken', '?turn=9&seat=1'))).toBe('forbidden');
  expect(await verdictOf(moving(ada, match, 'nonsense', '?turn=9'))).toBe('invalid-request');
  expect(await verdictOf(moving(ada, match, 'z9', '?turn=9'))).toBe('match-not-active');
  const started = await grace.join(match.id);
  expect(await verdictOf(moving(grace, match, 'z9', '?turn=9'))).toBe('stale-turn');
  expect(await verdictOf(moving(grace, match, 'z9', '?turn=1'))).toBe('not-your-turn');
  expect(await verdictOf(moving(ada, match, 'z9', '?turn=1'))).toBe('illegal-move');
  expect(await grace.read(pathOf(match))).toEqual(started);
  await ada.resign(match.id);
  expect(await verdictOf(moving(grace, match, 'z9', '?turn=9'))).toBe('match-not-active');
});

test.each([
  ['tic-tac-toe', ''],
  ['tic-tac-toe', { type: 'throw', shape: 'rock' }],
  ['tic-tac-toe', { type: 'resign' }],
  ['tic-tac-toe', { type: 'place', row: '0', column: 0 }],
  ['tic-tac-toe', { type: 'place', row: 0, column: 0, force: true }],
  ['rock-paper-scissors', 'lizard'],
  ['uno-express', { type: 'play', card: 'R3', color: 'blue' }],
  ['pseudo-war', 'resign'],
])('in %s, %j is no move at all', async (game, move) => {
  expect(await verdictOf(moving(ada, await ada.create({ game }), move))).toBe('invalid-request');
});

test.each([
  ['off-board', 'tic-tac-toe', [], 'z9'],
  ['off-board', 'tic-tac-toe', [], 'd1'],
  ['off-board', 'tic-tac-toe', [], { type: 'place', row: -1, column: 0 }],
  ['square-taken', 'tic-tac-toe', ['b2'], 'b2'],
  ['already-drew', 'uno-express', ['N'], 'N'],
  ['must-draw-first', 'uno-express', [], 'E'],
  ['must-play', 'uno-express', ['N', 'E'], 'N'],
  ['card-not-held', 'uno-express', [], 'R6'],
  ['card-not-held', 'uno-express', [], 'AW'],
  ['color-required', 'uno-express', ['N', 'E'], 'AT'],
  ['card-does-not-match', 'uno-express', [], 'B0'],
])('%s: in %s after %j, %j is illegal and changes nothing', async (reason, game, opening, move) => {
  const match = await ada.create({ game, seed: UNO_SEED, seats: [ME, ME] });
  for (const earlier of opening) await ada.move(match.id, earlier);
  const before = await ada.read(pathOf(match));
  expect((await moving(ada, match, move)).body).toMatchObject({ code: 'illegal-move', reason });
  expect(await ada.read(pathOf(match))).toEqual(before);
});

test('moves are listed oldest first, in pages, from any number', async () => {
  const match = await ada.create({ game: 'pseudo-war', options: { rounds: 450 } });
  const { moves } = (await ada.post(pathOf(match, '/rounds'), { count: 450 })).body;
  expect(await server.guest.readAll(pathOf(match, '/moves?limit=200'))).toEqual(moves);
  expect(numbersOf((await ada.read(pathOf(match, '/moves'))).items)).toEqual(upTo(50));
  expect(numbersOf(await ada.readAll(pathOf(match, '/moves?after=446&limit=3')))).toEqual([
    447, 448, 449, 450,
  ]);
  expect(await ada.read(pathOf(match, '/moves?after=450'))).toEqual({ items: [], nextCursor: null });
});
