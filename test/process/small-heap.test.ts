import { once } from 'node:events';
import { request } from 'node:http';
import { plainRequest } from '../support/plain-request';
import { runParlor } from '../support/process';
import { useStage } from './stage';

const env = { NODE_OPTIONS: '--max-old-space-size=256' };
const stage = useStage(afterAll);
let server, ada;
beforeAll(async () => {
  // This server works hard, and its memory is what is tested, so it runs with Node's usual flags.
  server = await stage.serve(stage.sqlite(), { ...env, STREAM_LIMIT: '3' }, { flags: [] });
  ada = await server.signUp();
});

const BOTS = ['bot:random', 'bot:random'];
const LONGEST_NAME = '𠮷'.repeat(32);
const team = (size, health) => ({
  heroes: Array(size).fill({
    name: LONGEST_NAME,
    health,
    attacks: Array(4).fill({ name: LONGEST_NAME, min: 0, max: 1 }),
  }),
});
const battle = (setup, player = 'bot:random', mode = 'teams') => ({
  game: 'battle-arena',
  options: { mode },
  seats: [player, 'bot:random'].map((name) => ({ player: name, setup })),
});

test.each([
  ['a body of 128 KiB and a byte', '/v1/matches', 'x'.repeat(128 * 1024 + 1), 413],
  ['JSON nested 60,000 deep', '/v1/matches', `{"game":${'['.repeat(60_000)}${']'.repeat(60_000)}}`, 400],
  ['40,000 seats', '/v1/matches', { game: 'uno-express', seats: Array(40_000).fill({}) }, 400],
  ['a form with a huge index', '/v1/matches', 'game=uno-express&seats.999999999.player=me', 400],
  ['1,001 rounds', '/v1/matches', { game: 'pseudo-war', options: { rounds: 1001 } }, 400],
  ['21 heroes', '/v1/matches', battle(team(21, 1)), 400],
  ['a team with too much health', '/v1/matches', battle(team(20, 126)), 400],
  ['a name of 100,000 characters', '/v1/players', { name: 'a'.repeat(100_000) }, 400],
  ['1,000,001 samples', '/v1/games/pseudo-war/fairness-tests', { samples: 1_000_001 }, 400],
  ['100,001 simulated matches', '/v1/simulations', { game: 'pseudo-war', bots: BOTS, matches: 100_001 }, 400],
])('%s is refused', async (_, path, body, status) => {
  await ada.post(path, body).expect(status);
});

test('an overlong key, header or page is refused', async () => {
  const create = () => ada.post('/v1/matches', { game: 'pseudo-war' });
  await create().set('Idempotency-Key', 'k'.repeat(256)).expect(400);
  await create().set('Cookie', 'k'.repeat(20_000)).expect(413);
  await ada.get('/v1/results?limit=201').expect(400);
});

test('a body that never ends is refused without waiting for its end', async () => {
  const upload = request(`${server.url}/v1/matches`, { method: 'POST', headers: ada.headers, agent: false });
  upload.write(' '.repeat(129 * 1024));
  const [response] = await once(upload, 'response');
  upload.destroy();
  expect(response.statusCode).toBe(413);
});

test('a stream past the limit is refused', async () => {
  const { id } = await ada.create({ game: 'tic-tac-toe' });
  const streams = [];
  for (let count = 0; count < 4; count++) streams.push(await ada.events(id));
  for (const stream of streams) stream.close();
  expect(streams.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
});

test('the match after 1,000 unfinished ones is refused', async () => {
  const { headers } = await server.signUp();
  const statuses = [];
  const caller = async () => {
    for (let count = 0; count < 13; count++) {
      const { status, text } = await plainRequest(`${server.url}/v1/matches`, {
        method: 'POST',
        headers,
        body: 'game=pseudo-war',
      });
      statuses.push(JSON.parse(text).code ?? status);
    }
  };
  await Promise.all(Array.from({ length: 77 }, caller));
  expect(statuses.filter((status) => status !== 201)).toEqual(['too-many-matches']);
});

test.each([
  ['battle of teams', battle(team(20, 125))],
  ['series of duels', battle(team(20, 125), 'bot:random', 'duels')],
  [
    'match of throws',
    { game: 'rock-paper-scissors', options: { rounds: 1000 }, seats: BOTS.map((player) => ({ player })) },
  ],
])('the longest %s is played, and its transcript verifies', async (_, terms) => {
  const { id, status } = await ada.create(terms);
  expect(status).toBe('finished');
  const verdict = await runParlor(['verify', `${server.url}/v1/matches/${id}/transcript`], { env });
  expect(verdict).toMatchObject({ code: 0, stderr: '' });
});

test('several of the longest battles are fought at once, each in one request', async () => {
  const fight = async (_, index) => {
    const { id } = await ada.create(battle(team(20, 125), 'me'));
    const { body } = await ada
      .post(`/v1/matches/${id}/rounds`, { count: 1000 })
      .set('Idempotency-Key', `fight-${index}`);
    return body.match.status;
  };
  expect(await Promise.all(Array.from({ length: 4 }, fight))).toEqual(Array(4).fill('finished'));
});
