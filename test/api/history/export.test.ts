import { eventually } from '../../support/client';
import { useServer } from '../../support/server';
import { csvRows, ndjsonRows, parseCsv } from './downloads';
import { beat, playMany } from './histories';
import { recount } from './plain-scan';

const server = useServer();
const { guest } = server;
let ada;
beforeAll(async () => void (ada = await server.signUp('Ada')));

const download = async (query) =>
  await guest.get(`/v1/results/export?${query}`).responseType('blob').expect(200);
const textOf = async (query) => (await download(query)).body.toString();

test('CSV has a row for each seat, with the options, opponents and duration', async () => {
  const grace = await server.signUp('Grace');
  const { id } = await ada.start({ game: 'tic-tac-toe', tag: 'rows' }, grace);
  await server.advance(90_500);
  const { result } = await grace.resign(id);
  const match = {
    ...{ matchId: id, game: 'tic-tac-toe', options: '{"level":"basic"}', tag: 'rows', rated: 'true' },
    ...{
      reason: 'resignation',
      winner: '0',
      roundCount: '1',
      moveCount: '1',
      score: '0',
      ratingBefore: '1500',
    },
    ...{
      startedAt: result.startedAt,
      finishedAt: result.finishedAt,
      durationSeconds: '90.5',
      tournamentId: '',
    },
  };
  const who = ({ id: playerId, name }) => ({ ...match, playerId, player: name, label: name });
  expect(parseCsv(await textOf('tag=rows'))).toEqual([
    { ...who(ada), seat: '0', opponents: 'Grace', outcome: 'win', place: '1', ratingAfter: '1662.31' },
    { ...who(grace), seat: '1', opponents: 'Ada', outcome: 'loss', place: '2', ratingAfter: '1337.69' },
  ]);
});

test('CSV lists every opponent, and leaves what is null empty', async () => {
  const seats = ['bot:random', 'bot:casual', 'bot:expert'].map((player) => ({ player }));
  await ada.create({ game: 'uno-express', seats });
  const [, second] = parseCsv(await textOf('game=uno-express'));
  expect(second).toMatchObject({
    opponents: 'bot:random, bot:expert',
    tag: '',
    rated: 'false',
    ratingAfter: '',
  });
});

test.each([
  ...['=1+1', '+1', '-1', '@SUM(A1)', '  =1+1', '＝1+1'].map((label) => [label, `'${label}`]),
  ...['a=b', 'say "hi", all', 'a;b', 'Zoë 李 😀'].map((label) => [label, label]),
])('the label %j is the cell %j, and unchanged in NDJSON', async (label, cell) => {
  const { matchId } = await beat(ada, await server.signUp(), { seats: [{ player: 'me', label }, {}] });
  const rows = parseCsv(await textOf('player=Ada'));
  expect(rows[0]).toMatchObject({ matchId, label: cell });
  const [line] = (await textOf('player=Ada&format=ndjson')).split('\n');
  expect(JSON.parse(line).seats[0].label).toBe(label);
});

test('a tag that a spreadsheet would run stays text too', async () => {
  await playMany(ada, 1, { tag: '-A1' });
  expect(parseCsv(await textOf('tag=-A1'))[0].tag).toBe("'-A1");
});

test('with no hits, CSV is a byte order mark and its header, and NDJSON is empty', async () => {
  const { body, headers } = await download('tag=none');
  expect(body.toString()).toMatch(/^\uFEFFmatchId,[\w,]+\r\n$/);
  expect(headers['content-disposition']).toBe('attachment; filename="results.csv"');
  expect(await textOf('tag=none&format=ndjson')).toBe('');
});

test("the results' CSV keeps its columns in their places", async () => {
  expect(await textOf('tag=none')).toMatch(
    '\uFEFFmatchId,game,options,tag,rated,reason,winner,seat,playerId,player,label,opponents,outcome,score,' +
      'ratingBefore,ratingAfter,roundCount,moveCount,startedAt,finishedAt,durationSeconds,tournamentId,place',
  );
});

describe.each(['results', 'moves'])('the export of %s', (name) => {
  test.each([
    ['', '*/*', 'text/csv'],
    ['', 'application/json', 'text/csv'],
    ['', 'text/csv, application/x-ndjson', 'text/csv'],
    ['', 'application/x-ndjson', 'application/x-ndjson'],
    ['', 'application/x-ndjson; charset=utf-8', 'application/x-ndjson'],
    ['', 'text/csv;q=0.5, application/jsonl', 'application/x-ndjson'],
    ['format=csv', 'application/x-ndjson', 'text/csv'],
    ['format=ndjson', 'text/csv', 'application/x-ndjson'],
  ])('with %j and Accept: %s is %s', async (query, accept, type) => {
    const answer = await guest.get(`/v1/${name}/export?${query}`).set('Accept', accept).responseType('blob');
    expect([answer.status, answer.type]).toEqual([200, type]);
  });
});

describe('more results than are read at once', () => {
  let results;
  let oldest;
  beforeAll(async () => {
    ({ matchId: oldest } = await beat(ada, await server.signUp(), { tag: 'old' }));
    await playMany(ada, 2400, { tag: 'many' });
    results = await guest.readAll('/v1/results?tag=many&limit=200');
  }, 180_000);

  test('NDJSON has each once, newest first', async () => {
    expect(new Set(results.map(({ matchId }) => matchId)).size).toBe(2400);
    const lines = (await textOf('tag=many&format=ndjson')).split('\n');
    expect(lines).toEqual([...results.map((result) => JSON.stringify(result)), '']);
  });

  test('CSV has one header, and each seat once', async () => {
    expect(parseCsv(await textOf('tag=many')).map(({ matchId, seat }) => `${matchId} ${seat}`)).toEqual(
      results.flatMap(({ matchId }) => [`${matchId} 0`, `${matchId} 1`]),
    );
  });

  test('statistics count each once', async () => {
    const { players, ...totals } = recount(results);
    expect(await guest.read('/v1/stats?tag=many')).toEqual({
      ...totals,
      players: expect.arrayContaining(players),
    });
  });

  test('the moves come each once, in order', async () => {
    const expected = results.flatMap(({ matchId, moveCount }) =>
      Array.from({ length: moveCount }, (_, index) => `${matchId} ${index + 1}`),
    );
    for (const rowsOf of [csvRows, ndjsonRows]) {
      const rows = await rowsOf(server, '/v1/moves/export?tag=many');
      expect(rows.map(({ matchId, number }) => `${matchId} ${number}`)).toEqual(expected);
    }
  });

  test('a filter without an index walks a stretch at a time, and finds what lies beyond them all', async () => {
    const filter = { games: ['rock-paper-scissors', 'tic-tac-toe'], reason: 'resignation' };
    const first = await server.running.store.results.searchSome(filter, undefined, 1);
    expect(first).toEqual({ found: [], resumeBefore: expect.anything() });

    const { items } = await guest.read('/v1/results?reason=resignation');
    expect(items[0].matchId).toBe(oldest);
    const { length } = items;
    expect(await ndjsonRows(server, '/v1/results/export?reason=resignation')).toEqual(items);
    expect(await csvRows(server, '/v1/results/export?reason=resignation')).toHaveLength(2 * length);
    expect(await csvRows(server, '/v1/moves/export?reason=resignation')).toHaveLength(length);
    expect(await guest.read('/v1/stats?reason=resignation')).toMatchObject({ matches: length });
    expect(await guest.read('/v1/stats?reason=played-out&tag=many')).toMatchObject({ matches: 2400 });
  });

  test('a reader who hangs up, or wants only the headers, frees the place', async () => {
    const url = `${server.url}/v1/results/export`;
    await (await fetch(url)).body.cancel();
    expect((await fetch(url, { method: 'HEAD' })).status).toBe(200);
    await eventually(() => server.running.services.load().jobs === 0);
  });
});
