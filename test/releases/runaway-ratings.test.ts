import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, playOut } from '../support/client';
import { CLUSTER_URL } from '../support/database';
import { TestServer } from '../support/server';
import { FIXTURES, query, releasedDatabase } from './released-database';

const { recordedAt, tokens } = JSON.parse(readFileSync(join(FIXTURES, 'format-1/answers.json'), 'utf8'));
const GAME = 'tic-tac-toe';
const WILD = 261376714294.5;
const INFINITY = CLUSTER_URL ? `'Infinity'` : '9e999';
const AFRESH = [1500, 350, 0.06];

// A result is the player's rating before and after, then the opponent's.
const sound = (before, after) => [before, after, 1500, 1490];
const spoilt = (before, after) => [before, after, WILD, WILD];

/** A rule; the rating, deviation and volatility before and after the upgrade; the player's results, oldest first. */
const CASES = [
  ['a rating that ran away starts again', [WILD, 2849000, 945], AFRESH],
  ['so does one that ran downwards', [-WILD, 60, 0.06], AFRESH],
  ['so does one that is swinging through the usual range', [2900, 900, 4], AFRESH],
  ['so does one that has only just come back', [2900, 80, 0.06], AFRESH, [[WILD, 2900, 1500, 1500]]],
  ['so does an infinite one', [INFINITY, 60, 0.06], AFRESH, [[1500, INFINITY, 1500, 1500]]],
  ['so does one with an infinite deviation', [1600, INFINITY, 0.06], AFRESH],
  // SQLite stores NaN as NULL, which a standing cannot hold.
  ...(CLUSTER_URL
    ? [
        ['so does NaN', [`'NaN'`, 60, 0.06], AFRESH, [[`'NaN'`, `'NaN'`, 1500, 1500]]],
        ['so does one whose deviation is NaN', [1600, `'NaN'`, 0.06], AFRESH],
        ['so does one whose volatility is NaN', [1600, 60, `'NaN'`], AFRESH],
      ]
    : []),
  ['a volatility that had begun to creep is capped', [1588.25, 101.5, 0.17], [1588.25, 101.5, 0.1]],
  ['a long streak keeps its rating', [5554.5, 2330, 0.059], [5554.5, 350, 0.059]],
  ['a standing at the caps is sound', [1700.125, 350, 0.1], [1700.125, 350, 0.1]],
  [
    'an opponent whose rating could not move is a newcomer still',
    [1500, 350.2, 0.06],
    AFRESH,
    [spoilt(1500, 1500)],
  ],
  [
    'an opponent loses what spoilt results gave, and keeps what sound ones did',
    [2580, 200, 0.061],
    [1580, 200, 0.061],
    [sound(1500, 1600), spoilt(1600, 2300), spoilt(2300, 2600), sound(2600, 2580)],
  ],
  [
    'an opponent gets back what was lost to a rating that was never stored',
    [1300, 200, 0.06],
    [1500, 200, 0.06],
    [[1500, 1300, 'NULL', 'NULL']],
  ],
  [
    'an opponent whom 30 sound results have corrected is left alone',
    [1610, 70, 0.06],
    [1610, 70, 0.06],
    [spoilt(1500, 2200), ...Array(30).fill(sound(1610, 1610))],
  ],
].map(([rule, before, after, results = []], index) => ({
  rule,
  before,
  after,
  results,
  id: `case-${index}`,
}));

const server = new TestServer();
const [ada, grace] = tokens.map((token) => new Client(server, { token }));
const run = (sql) => query(server.database, sql);
const RELEASED = `SELECT * FROM "Standing" WHERE "playerId" NOT LIKE 'case-%' ORDER BY "playerId", "game"`;
const SEATS = `SELECT "resultNumber", "seat", "playerId", "label", "outcome", "score", "ratingBefore", "ratingAfter"
  FROM "ResultSeat" ORDER BY "resultNumber", "seat"`;
const before = {};

/** Inserts copies of a stored row, with other values in some columns. */
async function addLike(table, where, changes) {
  const [row] = await run(`SELECT * FROM "${table}" WHERE ${where} LIMIT 1`);
  const columns = Object.keys(row);
  for (const change of changes) {
    const values = columns.map((column) => change[column] ?? `"${column}"`);
    await run(`INSERT INTO "${table}" SELECT ${values.join(', ')} FROM "${table}" WHERE ${where} LIMIT 1`);
  }
}

beforeAll(async () => {
  server.database = await releasedDatabase('format-1');
  server.now = recordedAt + 60_000;
  const results = CASES.flatMap(({ id, results }) => results.map((ratings) => ({ id, ratings }))).map(
    (result, index) => ({ ...result, number: 1000 + index, matchId: `'match-${index}'` }),
  );
  const players = CASES.map(({ id }) => ({ id: `'${id}'`, name: `'${id}'`, nameKey: `'${id}'` }));
  await addLike('Player', `"name" = 'Ada'`, players);
  await addLike(
    'Match',
    `"game" = '${GAME}' AND "status" = 'finished'`,
    results.map(({ matchId }) => ({ id: matchId })),
  );
  await addLike(
    'Result',
    `"game" = '${GAME}' AND "rated"`,
    results.map(({ number, matchId }) => ({ number, matchId })),
  );
  const seats = results.flatMap(({ id, number, ratings }) => [
    `(${number}, 0, '${id}', 'A', 'win', 1, ${ratings[0]}, ${ratings[1]})`,
    `(${number}, 1, 'bot:random', 'B', 'loss', 0, ${ratings[2]}, ${ratings[3]})`,
  ]);
  await run(`INSERT INTO "ResultSeat" VALUES ${seats.join(', ')}`);
  const standings = CASES.flatMap(({ id, before }) => [
    `('${id}', '${GAME}', ${before.join(', ')}, 60, 30, 20, 10)`,
    `('${id}', 'pseudo-war', 1234.5, 99, 0.06, 1, 1, 0, 0)`,
  ]);
  await run(`INSERT INTO "Standing" VALUES ${standings.join(', ')}`);
  Object.assign(before, { standings: await run(RELEASED), seats: await run(SEATS) });
  await server.start();
});
afterAll(() => server.stop());

test.each(CASES.map((each) => [each.rule, each]))('%s', async (_, { id, after }) => {
  const [rating, deviation, volatility] = after;
  expect(await run(`SELECT * FROM "Standing" WHERE "playerId" = '${id}' ORDER BY "game"`)).toMatchObject([
    { game: 'pseudo-war', rating: 1234.5, deviation: 99, volatility: 0.06 },
    { game: GAME, rating, deviation, volatility, played: 60, wins: 30, losses: 20, draws: 10 },
  ]);
});

test('sound standings are exactly as they were', async () => {
  expect(before.standings.length).toBeGreaterThan(5);
  expect(await run(RELEASED)).toEqual(before.standings);
});

test('results keep every rating that is a number, however wild', async () => {
  const kept = (seat) =>
    Number.isFinite(seat.ratingAfter) ? seat : { ...seat, ratingBefore: null, ratingAfter: null };
  expect(await run(SEATS)).toEqual(before.seats.map(kept));
});

test('a match that was in play is rated as usual, and the leaderboard is in range', async () => {
  const [{ id }] = await ada.readAll(`/v1/matches?status=active&game=${GAME}`);
  const { result } = await playOut(id, ada, grace);
  for (const { rating } of result.seats) expect(Math.abs(rating.after - rating.before)).toBeLessThan(400);
  const board = await ada.readAll(`/v1/leaderboards/${GAME}`);
  expect(board.length).toBeGreaterThan(CASES.length);
  expect(board.filter(({ rating }) => !(Math.abs(rating - 1500) <= 5000))).toEqual([]);
});
