import { Client } from '../../support/client';
import { useServer } from '../../support/server';
import { countUp } from '../games/count-up';
import { faultyFields, signUps, tallyOf, verdictOf } from '../matches/requests';
import { begin, create, pathTo, TERMS } from './steps';

const server = useServer({ OPERATOR_KEY: 'key' }, [
  countUp({ id: 'crowd', seats: { min: 3, max: 3 }, withdraw: (state) => state }),
]);
const operator = new Client(server, { token: 'key' });
let teacher, ada, grace, alan;
beforeEach(async () => ([teacher, ada, grace, alan] = await signUps(server, 4)));

const act = (player, tournament, deed, body) => verdictOf(player.post(pathTo(tournament, `/${deed}`), body));
const entrantsOf = async (tournament) =>
  (await ada.read(pathTo(tournament))).entrants.map(({ player }) => player);

test('a new tournament is open, with a clock that nobody can stall, and its organiser is no entrant', async () => {
  const { body, headers } = await teacher
    .post('/v1/tournaments', 'name=Cup&game=tic-tac-toe&format=swiss')
    .expect(201);
  expect(body).toMatchObject({
    status: 'open',
    round: 0,
    organiser: teacher.name,
    entrants: [],
    players: null,
    options: { level: 'basic' },
    clock: { seconds: 60, onTimeout: 'forfeit', noShow: 'forfeit' },
    matchesPerPairing: 2,
    fairness: { seed: null },
  });
  expect(await server.guest.read(headers.location)).toEqual(body);
});

test.each([
  ['name', { name: '  ' }],
  ['format', { game: 'crowd', format: 'swiss' }],
  ['options.rounds', { options: { rounds: 0 } }],
  ['clock.onTimeout', { clock: { seconds: 5, onTimeout: 'warn' } }],
  ['matchesPerPairing', { matchesPerPairing: 11 }],
  ['rounds', { rounds: 3 }],
  ['players[1]', { players: ['bot:random', 'Nobody at all'] }],
])('it takes no such %s', async (field, terms) => {
  expect(await faultyFields(teacher.post('/v1/tournaments', { ...TERMS, ...terms }))).toEqual([field]);
});

test('named bots are entered at once; named people alone may join, and are not entered until they do', async () => {
  const tournament = await create(teacher, { players: [ada.name.toUpperCase(), 'bot:expert', grace.name] });
  expect(tournament.players).toEqual([ada.name, grace.name]);
  expect([
    await act(alan, tournament, 'join'),
    await act(ada, tournament, 'join'),
    await act(ada, tournament, 'join'),
  ]).toEqual(['forbidden', 200, 'already-entered']);
  expect(await entrantsOf(tournament)).toEqual(['bot:expert', ada.name]);
});

test('before the start, withdrawing leaves no trace, and only the organiser and the operator withdraw others', async () => {
  const tournament = await create(teacher);
  for (const player of [ada, grace, alan]) await act(player, tournament, 'join');
  expect(await act(ada, tournament, 'withdraw', { player: grace.name })).toBe('forbidden');
  expect([await act(ada, tournament, 'withdraw'), await act(ada, tournament, 'withdraw')]).toEqual([
    200,
    'not-entered',
  ]);
  expect(await act(teacher, tournament, 'withdraw', { player: grace.name })).toBe(200);
  await act(ada, tournament, 'join');
  await server.restart();
  expect(await act(grace, tournament, 'join')).toBe('forbidden');
  expect(await entrantsOf(tournament)).toEqual([alan.name, ada.name]);
  expect(await act(operator, tournament, 'withdraw', { player: alan.name })).toBe(200);
});

test('it starts once, for its organiser or the operator, with two entrants', async () => {
  const tournament = await create(teacher);
  await act(ada, tournament, 'join');
  expect(await act(teacher, tournament, 'start')).toBe('too-few-entrants');
  await act(grace, tournament, 'join');
  expect([
    await act(ada, tournament, 'start'),
    await act(ada, tournament, 'cancel'),
    await act(server.guest, tournament, 'start'),
  ]).toEqual(['forbidden', 'forbidden', 'unauthenticated']);
  expect(
    await tallyOf([teacher, operator, teacher].map((one) => one.post(pathTo(tournament, '/start')))),
  ).toEqual({ 200: 1, 'tournament-not-open': 2 });
  expect(await ada.readAll(`/v1/matches?tournament=${tournament.id}`)).toHaveLength(1);
  expect(await act(alan, tournament, 'join')).toBe('tournament-not-open');
});

test('a round robin takes 64, however many join at once', async () => {
  const tournament = await create(teacher);
  const joins = (await signUps(server, 66)).map((player) => player.post(pathTo(tournament, '/join')));
  expect(await tallyOf(joins)).toEqual({ 200: 64, 'tournament-full': 2 });
});

test('a repeat gets the first answer, under the names of today', async () => {
  const once = (player, path, body) => player.post(path, body).set('Idempotency-Key', path);
  const [first, second] = [
    await once(teacher, '/v1/tournaments', TERMS),
    await once(teacher, '/v1/tournaments', TERMS),
  ];
  expect([second.status, second.body]).toEqual([201, first.body]);
  const { body } = await once(ada, pathTo(first.body, '/join')).expect(200);
  await act(grace, body, 'join');
  await ada.patch('/v1/players/me', { name: `New ${ada.name}` }).expect(200);
  const entrants = [{ playerId: ada.id, player: `New ${ada.name}`, withdrawn: false, withdrawnReason: null }];
  expect((await once(ada, pathTo(body, '/join')).expect(200)).body).toEqual({ ...body, entrants });
});

test('they are listed by game, status, entrant and organiser, newest first', async () => {
  const running = await begin(teacher, [ada, grace], { game: 'uno-express' });
  const open = await create(teacher);
  await act(ada, open, 'join');
  const found = async (query) => (await ada.readAll(`/v1/tournaments?limit=1&${query}`)).map(({ id }) => id);
  expect(await found('player=me')).toEqual([open.id, running.id]);
  expect(await found('player=me&status=running')).toEqual([running.id]);
  expect(await found(`organiser=${teacher.name}&game=rock-paper-scissors`)).toEqual([open.id]);
  expect([await found(`player=${teacher.name}`), await found('player=Nobody')]).toEqual([[], []]);
});

test('a read waits for the next version', async () => {
  const tournament = await create(teacher);
  const waiting = alan.read(pathTo(tournament, `?afterVersion=${tournament.version}&wait=30`));
  await act(ada, tournament, 'join');
  expect(await waiting).toMatchObject({ version: tournament.version + 1, entrantCount: 1 });
});
