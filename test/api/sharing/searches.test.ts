import { useServer } from '../../support/server';
import { callerOf, idsOf, upTo } from '../matches/requests';

// Filters that few rows pass are walked a stretch at a time, and still give whole pages.

const server = useServer();
const MATCHES = 2400;
let ada, rare;

beforeAll(async () => {
  ada = await server.signUp();
  const { lobby } = server.running.services;
  const creators = await Promise.all(upTo(8).map(() => server.signUp()));
  const made = [];
  const create = async (index) => {
    const both = index % 550 === 1;
    const seats = [
      {
        player: both || index % 2 === 0 ? 'bot:random' : 'bot:casual',
        label: both || index % 2 === 1 ? 'Odd' : 'Even',
      },
      { player: 'bot:expert' },
    ];
    const game = both ? 'rock-paper-scissors' : 'pseudo-war';
    const caller = callerOf(server, creators[index % creators.length]);
    const { match } = await lobby.create(caller, { game, options: { rounds: 1 }, seats, tag: 'many' });
    if (both) made.push(match.id);
  };
  for (let from = 0; from < MATCHES; from += 100)
    await Promise.all(upTo(100).map((step) => create(from + step)));
  rare = made.toReversed();
}, 180_000);
afterEach(() => jest.restoreAllMocks());

test.each([
  ['tag=many', 'matchReader', 'search', '/v1/matches?game=rock-paper-scissors&tag=many', idsOf],
  ['a player', 'matchReader', 'search', '/v1/matches?game=rock-paper-scissors&player=bot:expert', idsOf],
  [
    'a label beside a player',
    'results',
    'searchSome',
    '/v1/results?player=bot:random&label=odd',
    (items) => items.map(({ matchId }) => matchId),
  ],
])('few of the matches of %s are found in several steps', async (_, part, method, path, shown) => {
  const steps = jest.spyOn(server.running.store[part], method);
  const page = await ada.read(path);
  expect([shown(page.items), page.nextCursor]).toEqual([rare, null]);
  expect(steps.mock.calls.length).toBeGreaterThan(1);
  expect(shown(await ada.readAll(`${path}&limit=2`))).toEqual(rare);
});
