import { useServer } from '../../support/server';
import { csvRows, download } from './downloads';
import { beat, playMany } from './histories';

const server = useServer();
const { guest } = server;
const HOUR = 3_600_000;
let ada;
let grace;

/** The second to move resigns, unless the opener is to lose. */
async function open(square, wins = true) {
  const { id } = await ada.start({ game: 'tic-tac-toe', tag: 'openings' }, grace);
  await ada.move(id, square);
  await grace.move(id, 'c3');
  await (wins ? grace : ada).resign(id);
}

const counts = async (query) =>
  (await guest.readAll(`/v1/stats/groups?${query}`)).map(({ key, matches }) => [key, matches]);

beforeAll(async () => {
  [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
  await open('a1'); // 1 January, 12:00 UTC
  await server.advance(6.25 * HOUR - 1);
  await open('B2');
  await server.advance(1); // Midnight in Kathmandu
  await open({ type: 'place', row: 1, column: 1 }, false);
  await server.advance(7 * HOUR);
  await beat(ada, grace, { tag: 'openings' });
});

test('an opening is in notation, however it was sent, and the commonest comes first', async () => {
  const group = { draws: 0, meanSeconds: 0, meanMoves: 3 };
  expect(await guest.read('/v1/stats/groups?by=opening&tag=openings')).toEqual({
    items: [
      { ...group, key: 'b2', matches: 2, winsBySeat: [1, 1] },
      { ...group, key: 'a1', matches: 1, winsBySeat: [1, 0] },
      { ...group, key: 'resign', matches: 1, winsBySeat: [1, 0], meanMoves: 1 },
    ],
    nextCursor: null,
    truncated: false,
  });
});

test.each([
  [
    '',
    [
      ['2030-01-02', 1],
      ['2030-01-01', 3],
    ],
  ],
  [
    '&timeZone=Asia/Kathmandu',
    [
      ['2030-01-02', 2],
      ['2030-01-01', 2],
    ],
  ],
  ['&timeZone=america/new_york', [['2030-01-01', 4]]],
  ['&timeZone=Etc/GMT+5', [['2030-01-01', 4]]],
])('days%s begin at midnight there, newest first', async (zone, expected) => {
  expect(await counts(`by=day&tag=openings${zone}`)).toEqual(expected);
});

test('as text, a group is a line with its shares', async () => {
  expect((await guest.text('/v1/stats/groups?by=opening&tag=openings&limit=2')).split('\n')).toEqual([
    'Opening  Matches  Seat 0 won  Seat 1 won     Drawn  Mean moves  Mean seconds',
    '-------  -------  ----------  ----------  --------  ----------  ------------',
    'b2             2    1  50.0%    1  50.0%  0   0.0%        3.00          0.00',
    'a1             1    1 100.0%    0   0.0%  0   0.0%        3.00          0.00',
    '',
    expect.stringMatching(/^For more, add cursor=/),
    '',
  ]);
  expect(await guest.text('/v1/stats/groups?by=day&tag=none')).toBe('No results.\n');
});

test.each([
  ['&format=csv', {}],
  ['', { Accept: 'text/csv' }],
  ['', { Accept: 'text/csv; charset=utf-8' }],
])('%j with %j is CSV', async (query, headers) => {
  expect(await download(server, `/v1/stats/groups?by=game&tag=openings${query}`, headers)).toEqual({
    type: 'text/csv',
    text: '\uFEFFkey,matches,draws,meanMoves,meanSeconds,truncated,winsBySeat0,winsBySeat1\r\ntic-tac-toe,4,0,2.5,0,false,3,1\r\n',
  });
});

test.each([
  ['', 'by', /day, game, seats, options, reason, tag or opening/],
  ['by=day&timeZone=Paris', 'timeZone', /such as Europe\/Paris/],
  ['by=game&timeZone=UTC', 'timeZone', /with by=day/],
  ['by=game&cursor=x&format=csv', 'cursor', /nextCursor/],
])('%j says what is accepted', async (query, field, accepts) => {
  const { body } = await guest.get(`/v1/stats/groups?${query}`).expect(400);
  expect(body.errors).toEqual([{ field, message: expect.stringMatching(accepts) }]);
});

test('CSV has every group, and pages keep their order while results arrive', async () => {
  const tags = Array.from({ length: 60 }, (_, index) => `-t${index}`).sort();
  for (const tag of tags) await playMany(ada, 1, { tag });
  const path = '/v1/stats/groups?by=tag&game=rock-paper-scissors';
  expect((await csvRows(server, `${path}&format=csv`)).map(({ key }) => key)).toEqual(
    tags.map((tag) => `'${tag}`),
  );
  expect(await csvRows(server, `${path}&format=csv&limit=3`)).toHaveLength(3);

  const first = await guest.read(path);
  await playMany(ada, 2, { tag: tags.at(-1) });
  const second = await guest.read(`${path}&cursor=${first.nextCursor}`);
  expect([...first.items, ...second.items].map(({ key }) => key)).toEqual(tags);
  await guest.get(`/v1/stats/groups?by=game&cursor=${first.nextCursor}`).expect(400);
});

test('a person is counted against two of one bot, and text warns of tables that may differ in size', async () => {
  const seats = ['me', 'bot:random', 'bot:random'].map((player) => ({ player }));
  await ada.resign((await ada.create({ game: 'uno-express', seats })).id);
  expect((await guest.read('/v1/stats?game=uno-express')).players).toMatchObject([
    { player: 'Ada', played: 1, losses: 1 },
  ]);
  expect(await guest.text('/v1/stats?game=uno-express')).toContain('add seats=');
  expect(await guest.text('/v1/stats?game=uno-express&seats=3')).not.toContain('add seats=');
});
