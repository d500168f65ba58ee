import { games } from '../../../src/games';
import { upperTail } from '../../../src/services/jobs/chi-square';
import { useServer } from '../../support/server';

const server = useServer();
const { guest } = server;
const fairness = async (game, request) =>
  (await guest.post(`/v1/games/${game}/fairness-tests`, request).expect(200)).body;

describe('the games', () => {
  test('are listed with their seats and default options, in pages of any size', async () => {
    const { items, nextCursor } = await guest.read('/v1/games');
    expect(nextCursor).toBeNull();
    expect(items.map(({ id }) => id)).toEqual([...new Set(games.map(({ id }) => id))]);
    expect(
      Object.fromEntries(items.map(({ id, seats, options }) => [id, [seats.max, options]])),
    ).toMatchObject({
      'pseudo-war': [2, { rounds: 7 }],
      'rock-paper-scissors': [2, { rounds: 1 }],
      'uno-express': [4, {}],
      'battle-arena': [2, { mode: 'teams' }],
      'tic-tac-toe': [2, { level: 'basic' }],
    });
    for (const limit of [1, 2, 5]) expect(await guest.readAll(`/v1/games?limit=${limit}`)).toEqual(items);
  });

  test('each has its rules and notation, as JSON and as text', async () => {
    const list = await guest.text('/v1/games');
    for (const game of await guest.readAll('/v1/games')) {
      expect(await guest.read(`/v1/games/${game.id}`)).toEqual(game);
      expect(list).toContain(game.name);
      const text = await guest.text(`/v1/games/${game.id}`);
      expect(text).toContain(game.help);
      expect(text).toContain(game.notation);
    }
  });

  test('an unknown one is answered with those that there are', async () => {
    expect((await guest.get('/v1/games/chess').expect(404)).body.detail).toMatch(/"chess".*tic-tac-toe/);
  });
});

describe('a fairness test', () => {
  test.each([
    ['rock-paper-scissors', 3],
    ['pseudo-war', 52],
  ])('of %s makes 10,000 draws among %i outcomes, and finds them even', async (game, outcomes) => {
    const { samples, counts, chiSquare, pValue } = await fairness(game, { seed: 'even' });
    const sum = (figure) => counts.reduce((total, { count }) => total + figure(count), 0);
    expect([samples, sum((count) => count), counts.length]).toEqual([10_000, 10_000, outcomes]);
    expect(chiSquare).toBeCloseTo((sum((count) => count ** 2) * outcomes) / samples - samples, 6);
    expect(pValue).toBeCloseTo(upperTail(chiSquare, outcomes - 1), 9);
    expect(pValue).toBeGreaterThan(0.001);
  });

  test('is repeated by the seed that it reports', async () => {
    const first = await fairness('pseudo-war', { samples: 500 });
    expect(await fairness('pseudo-war', { samples: 500, seed: first.seed })).toEqual(first);
    expect((await fairness('pseudo-war', { samples: 500 })).counts).not.toEqual(first.counts);
  });

  test('adds exactly one draw for one more sample, also where the work is split', async () => {
    const [fewer, more] = await Promise.all(
      [50_000, 50_001].map((samples) => fairness('rock-paper-scissors', { samples, seed: 'split' })),
    );
    expect(more.counts.map(({ count }, index) => count - fewer.counts[index].count).sort()).toEqual([
      0, 0, 1,
    ]);
  });

  test('draws what a real match with that seed draws', async () => {
    const ada = await server.signUp();
    const { id } = await ada.create({ game: 'pseudo-war', options: { rounds: 30 }, seed: 'real' });
    const { moves } = (await ada.post(`/v1/matches/${id}/rounds`, { count: 30 }).expect(201)).body;
    const { counts } = await fairness('pseudo-war', { samples: 30, seed: 'real' });
    expect(counts.flatMap(({ outcome, count }) => Array(count).fill(Number(outcome)))).toEqual(
      moves.map(({ events }) => events[0].numbers[0]).sort((a, b) => a - b),
    );
  });

  test('as text, is a table with its verdict', async () => {
    const { text } = await guest
      .post('/v1/games/rock-paper-scissors/fairness-tests', 'samples=1')
      .accept('text/plain')
      .expect(200);
    expect(text).toMatch(/^1 sample from.* 100\.0% +#{30}\n.*Chi-square 2\.00, p = 0\.3679/s);
  });

  test('of a game without one names the games that have one', async () => {
    const { body } = await guest.post('/v1/games/tic-tac-toe/fairness-tests').expect(422);
    expect(body).toMatchObject({ code: 'not-supported', detail: expect.stringContaining('pseudo-war') });
  });

  test.each([0, 1_000_001])('of %i samples is refused', async (samples) => {
    const { body } = await guest.post('/v1/games/pseudo-war/fairness-tests', { samples }).expect(400);
    expect(body.errors).toEqual([{ field: 'samples', message: 'must be an integer from 1 to 1000000' }]);
  });
});

test.each([
  [3.841, 1, 0.05],
  [0.103, 2, 0.95],
  [5.991, 2, 0.05],
  [9.21, 2, 0.01],
  [11.07, 5, 0.05],
  [34.764, 50, 0.95],
  [68.669, 51, 0.05],
  [77.386, 51, 0.01],
  [87.968, 51, 0.001],
  [0, 51, 1],
  [2_000_000, 2, 0],
])('a chi-square of %d with %i degrees of freedom has p = %d, as in the tables', (value, degrees, p) => {
  expect(upperTail(value, degrees)).toBeCloseTo(p, 3);
});
