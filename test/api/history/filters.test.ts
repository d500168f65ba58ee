import { useServer } from '../../support/server';
import { playHistory, randomOf } from './histories';
import { outcomesOf, playersOf, recordOf, recount, scan, seatsAPlayerTwice } from './plain-scan';

const server = useServer();
const { guest } = server;
let people;
let results;
beforeAll(async () => void ({ people, results } = await playHistory(server, 120)), 180_000);

const idsOf = (found) => found.map(({ matchId }) => matchId);
const queryOf = (filters) => new URLSearchParams(filters).toString();

/** Mixes of filters whose values come from the history itself, so that most of them find something. */
function someFilters(count) {
  const random = randomOf('filters');
  return Array.from({ length: count }, () => {
    const { game, rated, tag, seats, reason, options } = random.pick(results);
    const { player, outcome } = random.pick(seats);
    const { player: opponent, label } = random.pick(seats);
    const [since, until] = [random.pick(results).finishedAt, random.pick(results).finishedAt].sort();
    const some = (filters) =>
      Object.fromEntries(
        Object.entries(filters).filter(([, value]) => value !== null && random.below(3) === 0),
      );
    return {
      ...some({ game, rated, tag, label, since, until, reason, seats: seats.length }),
      ...some(Object.fromEntries(Object.entries(options).map(([name, value]) => [`options.${name}`, value]))),
      ...(random.below(3) > 0 && { player, ...some({ opponent, outcome }) }),
    };
  });
}

test('the history has every seating and every ending', () => {
  const kinds = (kindOf) => [...new Set(results.map(kindOf))].sort();
  expect(kinds(({ reason }) => reason)).toEqual(['played-out', 'resignation', 'timeout']);
  expect(kinds(({ seats }) => seats.length)).toEqual([2, 3, 4]);
  expect(kinds(seatsAPlayerTwice)).toEqual([false, true]);
});

test('results come newest first, each once, 50 to a page', async () => {
  expect((await guest.read('/v1/results')).items).toEqual(results.slice(0, 50));
  expect(await guest.readAll('/v1/results?limit=7')).toEqual(results);
});

test('any mix of filters finds what a plain scan finds', async () => {
  for (const filters of someFilters(200)) {
    const found = await guest.readAll(`/v1/results?limit=11&${queryOf(filters)}`);
    expect([filters, idsOf(found)]).toEqual([filters, idsOf(scan(results, filters))]);
  }
});

test('statistics equal a recount, with the most active players first', async () => {
  const byName = (stats) => ({
    ...stats,
    players: Object.fromEntries(stats.players.map((row) => [row.player, row])),
  });
  for (const filters of [{}, { player: 'Ada', opponent: 'Grace' }, { tag: 'none' }, ...someFilters(30)]) {
    const stats = await guest.read(`/v1/stats?${queryOf(filters)}`);
    expect([filters, byName(stats)]).toEqual([filters, byName(recount(scan(results, filters)))]);
    const played = stats.players.map((row) => row.played);
    expect(played).toEqual(played.toSorted((a, b) => b - a));
  }
});

test('an export takes the same filters', async () => {
  for (const filters of someFilters(15)) {
    const response = await fetch(`${server.url}/v1/results/export?format=ndjson&${queryOf(filters)}`);
    const lines = scan(results, filters).map((result) => `${JSON.stringify(result)}\n`);
    expect(await response.text()).toBe(lines.join(''));
  }
});

describe.each(['day', 'game', 'seats', 'options', 'reason', 'tag'])('groups by %s', (by) => {
  const keyOf = (result) =>
    ({
      ...result,
      day: result.finishedAt.slice(0, 10),
      seats: String(result.seats.length),
      options: JSON.stringify(result.options),
    })[by];

  test('equal a recount of each', async () => {
    for (const filters of [{}, ...someFilters(5)]) {
      const found = scan(results, filters);
      const expected = [...new Set(found.map(keyOf))].map((key) => {
        const {
          players: _players,
          truncated: _truncated,
          ...totals
        } = recount(found.filter((one) => keyOf(one) === key));
        return { key, ...totals };
      });
      const groups = await guest.readAll(`/v1/stats/groups?by=${by}&limit=2&${queryOf(filters)}`);
      expect(groups).toHaveLength(expected.length);
      expect(groups).toEqual(expect.arrayContaining(expected));
    }
  });
});

test("the moves' export takes the same filters", async () => {
  for (const filters of [{}, ...someFilters(10)]) {
    const response = await fetch(`${server.url}/v1/moves/export?format=ndjson&${queryOf(filters)}`);
    const rows = (await response.text())
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    expect(rows.map(({ matchId, number }) => `${matchId} ${number}`)).toEqual(
      scan(results, filters).flatMap(({ matchId, moveCount }) =>
        Array.from({ length: moveCount }, (_, index) => `${matchId} ${index + 1}`),
      ),
    );
  }
});

test.each([
  'options.rounds=2',
  'options[rounds]=2',
  'options%5Brounds%5D=2',
  'options={"rounds":2}',
  'options.rounds=2.0',
])('%s is the matches of two rounds', async (query) => {
  const expected = idsOf(scan(results, { game: 'pseudo-war' }));
  expect(expected).not.toEqual([]);
  expect(idsOf(await guest.readAll(`/v1/results?${query}`))).toEqual(expected);
});

test('profiles and leaderboards equal a recount of the rated results', async () => {
  for (const { id: game } of await guest.readAll('/v1/games')) {
    const rated = scan(results, { game, rated: true });
    const board = await guest.readAll(`/v1/leaderboards/${game}`);
    expect(board.map(({ player }) => player).sort()).toEqual(playersOf(rated).sort());
    for (const { rank: _rank, player, ...figures } of board) {
      const latest = rated.flatMap(({ seats }) => seats).find((seat) => seat.player === player);
      expect(figures).toMatchObject({ ...recordOf(outcomesOf(rated, player)), rating: latest.rating.after });
      const { standings } = await guest.read(`/v1/players/${encodeURIComponent(player)}`);
      expect(standings).toContainEqual({ game, rank: expect.any(Number), ...figures });
    }
  }
});

test('names and labels are found whatever their case or composition, and me is the caller', async () => {
  const found = (query) => people.Zoë.readAll(`/v1/results?${queryOf(query)}`);
  expect(await found({ player: 'ZOE\u0308' })).toEqual(scan(results, { player: 'Zoë' }));
  expect(await found({ player: 'ada', opponent: 'me' })).toEqual(
    scan(results, { player: 'Ada', opponent: 'Zoë' }),
  );
  expect(await found({ label: 'e\u0301quipe' })).toEqual(scan(results, { label: 'Équipe' }));
  await guest.get('/v1/results?player=me').expect(401);
});

test.each([
  'player=Nobody',
  'player=Ada&opponent=Nobody',
  'label=%25',
  'tag=CLASS-A',
  'seats=5',
  'options.rounds=20',
  'options.rounds=1&options.level=basic',
  'until=0001-01-01',
  'since=9999-12-31T23:00Z',
])('%s finds nothing', async (query) => {
  expect(await guest.read(`/v1/results?${query}`)).toEqual({ items: [], nextCursor: null });
  expect(await guest.text(`/v1/stats?${query}`)).toBe('No results.\n');
});

test.each([
  '2030-01-02',
  '2030-01-02T00:00',
  '2030-01-02T00:00Z',
  '2030-01-02T00:00:00',
  '2030-01-02T00:00:00.000000Z',
  '2030-01-02+00:00:00',
  '2030-01-02T05:30:00%2B05:30',
  '2030-01-02T05:30:00+05:30',
  '2030-01-01T16:00:00-0800',
])('%s is midnight in UTC', async (time) => {
  for (const bound of ['since', 'until']) {
    const expected = idsOf(scan(results, { [bound]: '2030-01-02T00:00:00Z' }));
    expect(expected).not.toEqual([]);
    expect(idsOf(await guest.readAll(`/v1/results?limit=200&${bound}=${time}`))).toEqual(expected);
  }
});

describe.each(['/v1/results', '/v1/stats', '/v1/results/export', '/v1/moves/export'])(
  '%s says what is accepted',
  (path) => {
    const errorsOf = async (query) => (await guest.get(`${path}?${query}`).expect(400)).body.errors;

    test('for a wrong date', async () => {
      const dates = ['yesterday', '01/02/2030', '2030', '1893456000', '2030-02-30', '2030-13-01'];
      for (const date of [...dates, '2030-01-01T25:00Z', '2030-01-01T10:00:00-99:00', 'T'.repeat(10_000)]) {
        expect(await errorsOf(`since=${date}`)).toEqual([
          { field: 'since', message: expect.stringContaining('such as 2026-03-01') },
        ]);
      }
    });

    test.each([
      ['opponent=Ada', 'opponent', /with player/],
      ['outcome=win', 'outcome', /with player/],
      ['player=Ada&outcome=won', 'outcome', /win, loss or draw/],
      ['reason=resign', 'reason', /played-out, resignation, timeout or walkover/],
      ['seats=two', 'seats', /an integer/],
      ['options=rounds', 'options', /options.NAME=VALUE/],
      ['options.round=5', 'options.round', /use rounds, mode or level/],
      ['game=uno-express&options.rounds=5', 'options.rounds', /has no options/],
      ['options.rounds=five', 'options.rounds', /a number/],
      ['options.level=hard', 'options.level', /basic/],
      ['options.level=%00', 'options.level', /NUL/],
      ['options.rounds=1&options[rounds]=2', 'options.rounds', /only once/],
      ['format=xlsx', 'format', /csv or ndjson|not known/],
    ])('for %s', async (query, field, accepts) => {
      expect(await errorsOf(query)).toEqual([{ field, message: expect.stringMatching(accepts) }]);
    });
  },
);
