import { operations } from '../../support/conformance';
import { useServer } from '../../support/server';
import { BOT, DAY, faultyFields, ME, OPEN, pathOf, signUps, tallyOf, upTo, verdictOf } from './requests';

const server = useServer();
const game = 'pseudo-war';
let ada, grace;
beforeEach(async () => ([ada, grace] = await signUps(server, 2)));

const keyed = (player, path, body, key = 'once') => player.post(path, body).set('Idempotency-Key', key);

/** For each operation that takes a key: a path and a body that Ada can post. */
const REQUESTS = {
  createMatch: async () => ['/v1/matches', { game }],
  findMatch: async () => ['/v1/matchmaking', { game, tag: ada.id }],
  joinMatch: async () => [pathOf(await grace.create({ game, seats: [ME, OPEN] }), '/join')],
  startMatch: async () => [
    pathOf(await ada.create({ game: 'uno-express', seats: [ME, BOT, OPEN] }), '/start'),
  ],
  makeMove: async () => [pathOf(await ada.create({ game }), '/moves'), 'c'],
  playRounds: async () => [pathOf(await ada.create({ game }), '/rounds'), { count: 7 }],
  resign: async () => [pathOf(await ada.create({ game }), '/resign')],
  abortMatch: async () => [pathOf(await ada.create({ game, seats: [ME, OPEN] }), '/abort')],
  rematch: async () => [pathOf(await ada.resign((await ada.create({ game })).id), '/rematch')],
};

const postsOnMatches = operations
  .filter(({ method, path }) => method === 'post' && path.startsWith('/v1/match'))
  .map(({ operation }) => operation.operationId);

test.each(postsOnMatches)('%s takes effect once: in flight, later, and after a restart', async (name) => {
  const [path, body] = await REQUESTS[name]();
  const send = async () => {
    const { status, text, headers } = await keyed(ada, path, body);
    return { status, text, location: headers.location };
  };
  const [first, ...inFlight] = await Promise.all(upTo(5).map(send));
  expect(first.status).toBeLessThan(300);
  expect(inFlight).toEqual(Array(4).fill(first));

  const matches = await ada.readAll('/v1/matches?player=me');
  const answer = JSON.parse(first.text);
  const { id, version } = answer.match ?? answer;
  expect(matches[0]).toMatchObject({ id, version });
  expect(await send()).toEqual(first);
  await server.restart();
  expect(await send()).toEqual(first);
  expect(await ada.readAll('/v1/matches?player=me')).toEqual(matches);
});

test('a repeat gets the first answer, though the match has moved on, and as text if it asks', async () => {
  const match = await ada.start({ game: 'tic-tac-toe' }, grace);
  const path = pathOf(match, '/moves');
  const { text } = await keyed(ada, path, 'b2').accept('text/plain').expect(201);
  await grace.move(match.id, 'a1');
  expect((await keyed(ada, path, 'b2').expect(201)).body.match.moveCount).toBe(1);
  await keyed(ada, path, 'b2').accept('text/plain').expect(201, text);
});

test('an answer that changed nothing is kept too', async () => {
  const terms = { game, tag: ada.id };
  await ada.post('/v1/matchmaking', terms).expect(201);
  const { body } = await keyed(ada, '/v1/matchmaking', terms).expect(200);
  await grace.post('/v1/matchmaking', terms).expect(200);
  await keyed(ada, '/v1/matchmaking', terms).expect(200, body);
});

test('a key cannot be used for another body, query, route or match', async () => {
  const [match, other] = [await ada.create({ game }), await ada.create({ game })];
  await keyed(ada, pathOf(match, '/rounds'), { count: 1 }).expect(201);
  const misuses = [
    keyed(ada, pathOf(match, '/rounds'), { count: 2 }),
    keyed(ada, pathOf(match, '/rounds?turn=2'), { count: 1 }),
    keyed(ada, pathOf(match, '/resign')),
    keyed(ada, pathOf(other, '/rounds'), { count: 1 }),
  ];
  expect(await tallyOf(misuses)).toEqual({ 'idempotency-key-reused': 4 });
  expect(await ada.readAll('/v1/matches?player=me')).toMatchObject([{ moveCount: 0 }, { moveCount: 1 }]);
});

test('of different requests sent at once with one key, one takes effect', async () => {
  const creations = upTo(5).map((rounds) => keyed(ada, '/v1/matches', { game, options: { rounds } }));
  expect(await tallyOf(creations)).toEqual({ 201: 1, 'idempotency-key-reused': 4 });
});

test("one player's key means nothing to another", async () => {
  const path = pathOf(await ada.start({ game }, grace), '/moves');
  await keyed(ada, path, 'c').expect(201);
  expect((await keyed(grace, path, 'c')).body.match).toMatchObject({ you: 1, moveCount: 2 });
});

test('a refusal does not use a key up', async () => {
  const match = await ada.start({ game: 'tic-tac-toe' }, grace);
  expect(await verdictOf(keyed(grace, pathOf(match, '/moves'), 'a1'))).toBe('not-your-turn');
  await ada.move(match.id, 'b2');
  expect(await verdictOf(keyed(grace, pathOf(match, '/moves'), 'a1'))).toBe(201);
});

test('a key lasts for 24 hours', async () => {
  const path = pathOf(await ada.create({ game }), '/moves');
  const moveCount = async () => (await keyed(ada, path, 'c').expect(201)).body.match.moveCount;
  expect(await moveCount()).toBe(1);
  await server.advance(DAY - 1);
  expect(await moveCount()).toBe(1);
  // With no upkeep in between, so the old answer is still stored.
  server.now += 1;
  expect([await moveCount(), await moveCount()]).toEqual([2, 2]);
  await server.advance(DAY);
  expect(await moveCount()).toBe(3);
});

test('a key has at most 255 characters', async () => {
  await keyed(ada, '/v1/matches', { game }, 'k'.repeat(255)).expect(201);
  expect(await faultyFields(keyed(ada, '/v1/matches', { game }, 'k'.repeat(256)))).toEqual([
    'Idempotency-Key',
  ]);
});
