import { createHash } from 'node:crypto';
import { useServer } from '../../support/server';
import { BOT, CUSTOM_TEAM, EXPERT, faultyFields, ME, OPEN, pathOf, verdictOf } from './requests';

const server = useServer();
const game = 'tic-tac-toe';
let ada;
beforeAll(async () => {
  ada = await server.signUp('Ada');
  await server.signUp('Grace');
});

test('naming a game is enough to face the computer', async () => {
  const { body, headers } = await ada.post('/v1/matches', 'game=tic-tac-toe').expect(201);
  expect(body).toMatchObject({
    game,
    status: 'active',
    turn: 1,
    round: 1,
    moveCount: 0,
    options: { level: 'basic' },
    rated: true,
    listed: true,
    tag: null,
    seats: [
      { seat: 0, status: 'seated', playerId: ada.id, player: 'Ada', label: 'Ada', setup: { symbol: 'X' } },
      { seat: 1, status: 'seated', player: 'bot:random', label: 'bot:random', setup: { symbol: 'O' } },
    ],
    awaiting: [0],
    you: 0,
    clock: null,
    deadline: null,
    overdue: [],
    fairness: { seed: null, entropy: [null, null] },
    result: null,
    rematchId: null,
    createdAt: new Date(server.now).toISOString(),
  });
  expect(body.legalMoves).toHaveLength(9);
  expect(await ada.read(headers.location)).toEqual(body);
});

test('a spectator reads the same match, without a seat or moves to make', async () => {
  const match = await ada.create({ game });
  expect(await server.guest.read(pathOf(match))).toEqual({ ...match, you: null, legalMoves: [] });
});

test('a match waits, without a view, while a seat is open or kept', async () => {
  const match = await ada.create({ game: 'uno-express', seats: [ME, { player: 'gRACE' }, OPEN, BOT] });
  expect(match).toMatchObject({ status: 'waiting', view: null, awaiting: [], legalMoves: [], you: 0 });
  expect(match.seats.map(({ status, player }) => [status, player])).toEqual([
    ['seated', 'Ada'],
    ['invited', 'Grace'],
    ['open', null],
    ['seated', 'bot:random'],
  ]);
});

test('a bot that starts has moved by the time of the answer', async () => {
  expect(await ada.create({ game, seats: [BOT, ME] })).toMatchObject({ moveCount: 1, awaiting: [1], you: 1 });
});

test.each(['pseudo-war', 'rock-paper-scissors', 'uno-express', 'battle-arena', 'tic-tac-toe'])(
  'bots alone play %s out as it is created',
  async (game) => {
    const match = await ada.create({ game, seats: [EXPERT, BOT] });
    expect(match).toMatchObject({ status: 'finished', you: null, rated: false });
    const moves = await ada.readAll(pathOf(match, '/moves'));
    expect(moves.map(({ by }) => by)).toEqual(Array(match.moveCount).fill('bot'));
    expect(moves[0].seat).toBe(0);
  },
);

test.each([
  ['game', { game: 'chess' }],
  ['options.level', { game, options: { level: 'hard' } }],
  ['options.rounds', { game, options: { rounds: 3 } }],
  ['options.rounds', { game: 'pseudo-war', options: { rounds: 1001 } }],
  ['seats', { game, seats: [ME] }],
  ['seats', { game: 'uno-express', seats: [ME, BOT, BOT, BOT, BOT] }],
  ['seats[1].player', { game, seats: [ME, { player: 'Nobody' }] }],
  ['seats[1].player', { game, seats: [ME, { player: 'bot:genius' }] }],
  ['seats[0].label', { game, seats: [{ ...ME, label: 'two\nlines' }, BOT] }],
  ['seats[0].label', { game, seats: [{ ...ME, label: 'x'.repeat(33) }, BOT] }],
  ['seats[0].setup.symbol', { game, seats: [{ ...ME, setup: { symbol: 'XX' } }, BOT] }],
  ['seats[0].setup.symbol', { game: 'pseudo-war', seats: [{ ...ME, setup: { symbol: 'X' } }, BOT] }],
  ['clock.onTimeout', { game, clock: { seconds: 5 } }],
  ['clock.seconds', { game, clock: { seconds: 604_801, onTimeout: 'warn' } }],
  ['seed', { game, seed: 'no spaces' }],
  ['tag', { game, tag: '' }],
])('a bad %s is named, and nothing is created: %j', async (field, request) => {
  const player = await server.signUp();
  expect(await faultyFields(player.post('/v1/matches', request))).toContain(field);
  expect(await player.readAll('/v1/matches?player=me')).toEqual([]);
});

test('two seats cannot be given one symbol', async () => {
  const seats = [
    { ...ME, setup: { symbol: 'q' } },
    { ...BOT, setup: { symbol: 'Q' } },
  ];
  expect(await verdictOf(ada.post('/v1/matches', { game, seats }))).toBe('setup-conflict');
});

test.each(['nothing', '%00', 'x'.repeat(200)])('the id %s is not found', async (id) => {
  expect(await verdictOf(ada.get(pathOf({ id })))).toBe('not-found');
  expect(await verdictOf(ada.post(pathOf({ id }, '/moves'), 'b2'))).toBe('not-found');
});

describe.each([
  ['a chosen seed', { game, seed: 'again' }],
  ['custom heroes', { game: 'battle-arena', seats: [{ ...ME, setup: CUSTOM_TEAM }, BOT] }],
  ['one player twice', { game, seats: [ME, { player: 'Ada' }] }],
  ['one guest twice', { game: 'uno-express', seats: [ME, { player: 'Grace' }, { player: 'grace' }] }],
  ['one bot twice', { game: 'uno-express', seats: [ME, BOT, BOT] }],
  ['only bots', { game, seats: [BOT, EXPERT] }],
])('a match with %s', (_, request) => {
  test('is not rated', async () => {
    expect((await ada.create(request)).rated).toBe(false);
  });

  test('cannot be asked to be rated', async () => {
    expect(await faultyFields(ada.post('/v1/matches', { ...request, rated: true }))).toEqual(['rated']);
  });
});

describe('fairness', () => {
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');

  test.each([
    ['finished', [ME, BOT]],
    ['aborted', [ME, OPEN]],
  ])('the seed behind the commitment is shown once the match is %s', async (status, seats) => {
    const before = await ada.create({ game, seats });
    const after = await ada.resign(before.id);
    expect(after.status).toBe(status);
    expect(before.fairness.seed).toBeNull();
    expect(after.fairness.seed).toMatch(/^[0-9a-f]{64}$/);
    expect(sha256(after.fairness.seed)).toBe(before.fairness.commitment);
  });

  test('a chosen seed is shown to everyone from the start, and takes no entropy', async () => {
    const joiner = await server.signUp();
    const match = await ada.create({ game, seed: 'again', seats: [ME, OPEN] });
    const { fairness } = await server.guest.read(pathOf(match));
    expect(fairness).toMatchObject({ seed: 'again', commitment: sha256('again') });
    expect(await faultyFields(joiner.post(pathOf(match, '/join'), { entropy: 'mine' }))).toEqual(['entropy']);
  });
});
