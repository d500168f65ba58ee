import { eventually } from '../../support/client';
import { useServer } from '../../support/server';

const server = useServer();
let ada;
beforeAll(async () => void (ada = await server.signUp()));

const RANDOM = ['bot:random', 'bot:random'];
/** Far more than a test could wait for. The server's clock stands still, so it runs until it is stopped. */
const ENDLESS = { game: 'pseudo-war', options: { rounds: 1000 }, bots: RANDOM, matches: 100_000 };

const simulate = async (request) => (await ada.post('/v1/simulations', request).expect(200)).body;
const jobsReach = (count) => eventually(() => server.running.services.load().jobs === count);

/** Starts endless simulations, one for each player listed, and returns what hangs them all up. */
async function occupy(players) {
  const line = new AbortController();
  for (const { headers } of players) {
    const request = { method: 'POST', headers, body: JSON.stringify(ENDLESS), signal: line.signal };
    fetch(`${server.url}/v1/simulations`, request).catch(() => {});
  }
  await jobsReach(players.length);
  return () => {
    line.abort();
    return jobsReach(0);
  };
}

test.each([
  ['pseudo-war', RANDOM],
  ['rock-paper-scissors', ['bot:expert', 'bot:casual']],
  ['uno-express', ['bot:casual', 'bot:expert', ...RANDOM]],
  ['battle-arena', RANDOM],
  ['tic-tac-toe', ['bot:random', 'bot:casual']],
])('a simulation of %s counts what real matches with its seeds come to', async (game, bots) => {
  const results = [];
  for (const number of [1, 2, 3, 4]) {
    const seats = bots.map((player) => ({ player }));
    results.push((await ada.create({ game, seats, seed: `same-${number}` })).result);
  }
  const wonBy = (seat) => results.filter(({ winner }) => winner === seat).length;
  expect(await simulate({ game, bots, matches: 4, seed: 'same' })).toEqual({
    matches: 4,
    wins: [...bots.keys()].map(wonBy),
    draws: wonBy(null),
    meanMoves: results.reduce((sum, { moveCount }) => sum + moveCount, 0) / 4,
    seed: 'same',
  });
});

test('a simulation is repeated by the seed that it reports, and stores nothing', async () => {
  const stored = await ada.readAll('/v1/matches');
  const request = { game: 'uno-express', bots: RANDOM, matches: 1500 };
  const first = await simulate(request);
  expect(first.wins[0] + first.wins[1] + first.draws).toBe(1500);
  expect(await simulate({ ...request, seed: first.seed })).toEqual(first);
  expect(await ada.readAll('/v1/matches')).toEqual(stored);
});

test.each([
  [{ bots: ['bot:random'] }, 'bots'],
  [{ bots: ['bot:random', 'me'] }, 'bots[1]'],
  [{ matches: 100_001 }, 'matches'],
  [{ matches: undefined }, 'matches'],
  [{ options: { level: 'basic' } }, 'options.level'],
])('a simulation with %j is refused, naming %s', async (change, field) => {
  const { body } = await ada.post('/v1/simulations', { ...ENDLESS, ...change }).expect(400);
  expect(body.errors.map((error) => error.field)).toEqual([field]);
});

test('a simulation stops after 20 seconds, and reports what was played', async () => {
  const answer = simulate(ENDLESS);
  await jobsReach(1);
  await server.advance(19_999);
  // One caller's jobs take turns, so the endless one looks at the clock between any two of these.
  for (let turn = 0; turn < 4; turn++) await simulate({ ...ENDLESS, matches: 1 });
  expect(server.running.services.load().jobs).toBe(1);
  await server.advance(1);
  const { matches, wins, draws, meanMoves } = await answer;
  expect(matches).toBeLessThan(100_000);
  expect([wins[0] + wins[1] + draws, meanMoves]).toEqual([matches, 1000]);
});

test('a fifth heavy request of one caller is a 429, until they hang up on the others', async () => {
  const grace = await server.signUp();
  const hangUp = await occupy([ada, ada, ada, ada]);
  for (const request of [
    () => ada.post('/v1/simulations', ENDLESS),
    () => ada.post('/v1/games/pseudo-war/fairness-tests'),
    () => ada.get('/v1/stats'),
    () => ada.get('/v1/results/export'),
  ]) {
    await request().expect(429).expect('Retry-After', /^\d+$/);
  }
  await grace.get('/v1/stats').expect(200);
  await hangUp();
  await ada.get('/v1/stats').expect(200);
});

test("other people's heavy requests refuse nobody, and moves keep flowing meanwhile", async () => {
  const others = await Promise.all([1, 2, 3, 4].map(() => server.signUp()));
  const hangUp = await occupy(others.flatMap((player) => Array(4).fill(player)));
  await ada.get('/v1/stats').expect(200);
  expect((await simulate({ ...ENDLESS, matches: 1 })).matches).toBe(1);
  const { id } = await ada.create({ game: 'rock-paper-scissors' });
  expect((await ada.move(id, 'rock')).match.status).toBe('finished');
  expect(server.running.services.load().jobs).toBe(16);
  await hangUp();
});

test('a server that stops answers its simulations with a 503', async () => {
  const answer = ada.post('/v1/simulations', ENDLESS).then(({ status }) => status);
  await jobsReach(1);
  await server.restart();
  expect(await answer).toBe(503);
});
