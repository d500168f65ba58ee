import { useServer } from '../../support/server';
import { beat, playMany } from './histories';

const server = useServer();
const { guest } = server;

test('paging results while new ones arrive neither skips nor repeats', async () => {
  const ada = await server.signUp();
  await playMany(ada, 30);
  const before = await guest.readAll('/v1/results');
  const seen = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await guest.read(`/v1/results?limit=4${cursor && `&cursor=${cursor}`}`);
    seen.push(...page.items);
    cursor = page.nextCursor;
    await playMany(ada, 3);
    await server.advance(seen.length % 8);
  }
  expect([seen.length, seen]).toEqual([30, before]);
});

describe('a leaderboard full of ties', () => {
  const BOARD = '/v1/leaderboards/tic-tac-toe';
  const players = [];
  beforeAll(async () => {
    for (let index = 0; index < 16; index++) players.push(await server.signUp(`Player ${index}`));
    // A knock-out, so that whoever got equally far has exactly the same rating.
    for (const gap of [1, 2]) {
      for (let index = 0; index < 16; index += 2 * gap) await beat(players[index], players[index + gap]);
    }
  });

  test.each(['rating', 'wins'])('by %s has everyone once, in pages of any size', async (by) => {
    const { items } = await guest.read(`${BOARD}?by=${by}`);
    expect(items.map(({ rank }) => rank)).toEqual(players.map((_, index) => index + 1));
    const values = items.map((row) => row[by]);
    expect([new Set(values).size, values]).toEqual([3, values.toSorted((a, b) => b - a)]);
    for (const limit of [1, 3, 4, 16])
      expect(await guest.readAll(`${BOARD}?by=${by}&limit=${limit}`)).toEqual(items);
  });

  test('puts whoever signed up first ahead of their equals', async () => {
    const { items } = await guest.read(`${BOARD}?limit=4`);
    expect(items.map(({ player }) => player)).toEqual(['Player 0', 'Player 4', 'Player 8', 'Player 12']);
  });

  test('refuses the cursor of another board or order', async () => {
    const { nextCursor } = await guest.read(`${BOARD}?limit=1`);
    await guest.get(`${BOARD}?by=wins&cursor=${nextCursor}`).expect(400);
    await guest.get(`/v1/leaderboards/uno-express?cursor=${nextCursor}`).expect(400);
  });
});

test.each([
  ['pseudo-war', 'wins'],
  ['battle-arena', 'wins'],
  ['uno-express', 'rating'],
])('%s ranks by %s unless asked otherwise', async (game, by) => {
  const [busy, sharp, other] = [await server.signUp(), await server.signUp(), await server.signUp()];
  await beat(busy, other, { game });
  await beat(busy, other, { game });
  await beat(sharp, busy, { game });
  const [first] = (await guest.read(`/v1/leaderboards/${game}`)).items;
  expect(first.player).toBe({ wins: busy.name, rating: sharp.name }[by]);
});

test('statistics list the 200 most active players', async () => {
  const host = await server.signUp();
  const terms = { game: 'rock-paper-scissors', tag: 'crowd' };
  await Promise.all(Array.from({ length: 201 }, async () => beat(host, await server.signUp(), terms)));
  const { matches, players } = await guest.read('/v1/stats?tag=crowd');
  expect([matches, players.length]).toEqual([201, 200]);
  expect(players[0]).toMatchObject({ player: host.name, longestWinStreak: 201 });
});
