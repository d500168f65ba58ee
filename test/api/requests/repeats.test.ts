import { randomUUID } from 'node:crypto';
import { Client } from '../../support/client';
import { operations } from '../../support/conformance';
import { useServer } from '../../support/server';
import { ME, OPEN, pathOf, signUps, verdictOf } from '../matches/requests';
import { begin, create, pathTo, TERMS } from '../tournaments/steps';

const server = useServer({ OPERATOR_KEY: 'key' });
const operator = new Client(server, { token: 'key' });
const game = 'tic-tac-toe';
let ada, ben;
beforeEach(async () => ([ada, ben] = await signUps(server, 2)));

const of = ({ name }, rest = '') => `/v1/players/${name}${rest}`;
const keyed = (key, caller, method, path, body) =>
  caller.request(method, path).set('Idempotency-Key', key).send(body);

async function entered(...players) {
  const tournament = await create(ada);
  for (const player of players) await player.post(pathTo(tournament, '/join')).expect(200);
  return tournament;
}

/** For each operation, `[caller, path, body]` of a request that succeeds. */
const REQUESTS = {
  signUp: () => [server.guest, '/v1/players'],
  replaceToken: () => [ada, '/v1/players/me/token'],
  replaceLostToken: () => [operator, of(ada, '/token')],
  changePlayer: () => [ada, of(ada), { name: `New ${ada.id}` }],
  erasePlayer: () => [ada, '/v1/players/me'],
  testFairness: () => [server.guest, '/v1/games/pseudo-war/fairness-tests', { samples: 1000 }],
  simulate: () => [ada, '/v1/simulations', { game, bots: ['bot:random', 'bot:random'], matches: 5 }],
  createMatch: () => [ada, '/v1/matches', { game }],
  findMatch: () => [ada, '/v1/matchmaking', { game, tag: ada.id }],
  joinMatch: async () => [ben, pathOf(await ada.create({ game, seats: [ME, OPEN] }), '/join')],
  startMatch: async () => [
    ada,
    pathOf(await ada.create({ game: 'uno-express', seats: [ME, ME, OPEN] }), '/start'),
  ],
  makeMove: async () => [ada, pathOf(await ada.create({ game }), '/moves'), 'b2'],
  playRounds: async () => [ada, pathOf(await ada.create({ game: 'pseudo-war' }), '/rounds')],
  resign: async () => [ada, pathOf(await ada.create({ game }), '/resign')],
  abortMatch: async () => [operator, pathOf(await ada.create({ game }), '/abort')],
  rematch: async () => [ada, pathOf(await ada.resign((await ada.create({ game })).id), '/rematch')],
  createTournament: () => [ada, '/v1/tournaments', TERMS],
  joinTournament: async () => [ben, pathTo(await entered(), '/join')],
  withdrawFromTournament: async () => [ben, pathTo(await entered(ben), '/withdraw')],
  startTournament: async () => [ada, pathTo(await entered(ada, ben), '/start')],
  pauseTournament: async () => [ada, pathTo(await begin(ada, [ada, ben]), '/pause')],
  resumeTournament: async () => [ada, pathTo(await begin(ada, [ada, ben]), '/resume')],
  cancelTournament: async () => [ada, pathTo(await entered(), '/cancel')],
};

const unsafe = operations.filter(({ method }) => method !== 'get');

test.each(unsafe.map(({ method, operation }) => [operation.operationId, method, operation]))(
  'a repeat of %s gets the first answer, and stores nothing',
  async (operationId, method, { parameters }) => {
    expect(parameters.map(({ name }) => name)).toContain('Idempotency-Key');
    const [caller, path, body] = await REQUESTS[operationId]();
    const key = randomUUID();
    const first = await keyed(key, caller, method, path, body);
    expect(first.ok).toBe(true);

    await server.advance(0);
    const { commits } = server.running.store.queue;
    const again = await keyed(key, caller, method, path, body);
    expect([again.status, again.body, server.running.store.queue.commits]).toEqual([
      first.status,
      first.body,
      commits,
    ]);
  },
);

test('a repeated erasure does not reach whoever has the name now', async () => {
  const erase = () => keyed('once', operator, 'delete', of(ada)).expect(204);
  await erase();
  const namesake = await server.signUp(ada.name);
  await erase();
  expect((await namesake.read('/v1/players/me')).name).toBe(ada.name);
  expect(await verdictOf(keyed('once', operator, 'delete', of(ben)))).toBe('idempotency-key-reused');
});

test("an erased player's token repeats their erasure, and opens nothing else", async () => {
  await keyed('mine', ada, 'delete', '/v1/players/me').expect(204);
  const tries = [keyed('other', ada, 'delete', of(ben)), keyed('other', ada, 'delete', '/v1/players/me')];
  expect(await Promise.all(tries.map(verdictOf))).toEqual(['unauthenticated', 'unauthenticated']);
  await ben.read('/v1/players/me');
});

test('a repeated suspension does not undo a later restoring, and a repeated rename leaves a namesake alone', async () => {
  const suspend = () => keyed('suspend', operator, 'patch', of(ben), { suspended: true }).expect(200);
  await suspend();
  await operator.patch(of(ben), { suspended: false }).expect(200);
  expect([(await suspend()).body.suspended, (await ben.read('/v1/players/me')).suspended]).toEqual([
    true,
    false,
  ]);

  const rename = () => keyed('rename', operator, 'patch', of(ada), { name: `New ${ada.id}` }).expect(200);
  await rename();
  const namesake = await server.signUp(ada.name);
  expect([(await rename()).body.id, (await namesake.read('/v1/players/me')).name]).toEqual([
    ada.id,
    ada.name,
  ]);
});
