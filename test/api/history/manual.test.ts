// Runs the questions of docs/history.md as they are printed there.
import { textOf } from '../../docs/manual';
import { query } from '../../releases/released-database';
import { useServer } from '../../support/server';
import { csvRows } from './downloads';
import { playHistory, playMany } from './histories';
import { outcomesOf, recordOf, scan, thinkingOf } from './plain-scan';

const MANUAL = textOf('docs/history.md') + textOf('docs/reference/history.md');
const server = useServer();
const { guest } = server;
let results;
/** Every move of a finished match, from its transcript. */
const moves = [];

beforeAll(async () => {
  const { people } = await playHistory(server, 40);
  const { Ada: ada, Grace: grace } = people;
  await playMany(ada, 6, { game: 'uno-express', tag: 'class-7b' });
  for (const [square, loser] of [
    ['b2', grace],
    ['b2', ada],
    ['a1', grace],
  ]) {
    const { id } = await ada.start({ game: 'tic-tac-toe', tag: 'class-7b' }, grace);
    await ada.move(id, square);
    await loser.resign(id);
  }
  for (const shape of ['paper', 'scissors']) {
    const { id } = await ada.start({ game: 'rock-paper-scissors' }, grace);
    await ada.move(id, shape);
    await grace.resign(id);
  }
  // In play, so that no view may show it.
  await ada.move((await ada.start({ game: 'rock-paper-scissors' }, grace)).id, 'rock');

  results = await guest.readAll('/v1/results?limit=200');
  for (const result of results) {
    const transcript = await guest.read(`/v1/matches/${result.matchId}/transcript`);
    for (const move of thinkingOf(transcript)) moves.push({ ...move, ...result.seats[move.seat], result });
  }
}, 120_000);

/** The cells of each line of a call's last table. */
async function call(number) {
  const [, path] = new RegExp(
    `^# ${number}\\. .*\ncurl 'localhost:3000(.*)' -H 'Accept: text/plain'$`,
    'm',
  ).exec(MANUAL);
  const tables = (await guest.text(path)).trimEnd().split('\n\n');
  return tables
    .findLast((part) => part.includes('\n---'))
    .split('\n')
    .slice(2)
    .map((line) => line.split(/ +/));
}

/** PostgreSQL sends large numbers as text. */
async function ask(title) {
  const [, sql] = new RegExp(`^-- ${title}.*\n([^;]*);`, 'm').exec(MANUAL);
  const rows = await query(server.database, sql);
  return rows.map((row) => Object.values(row).map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell)));
}

/** Expects a row to begin with each key of the items, and then the `figures` of the items that have it. */
function expectGroups(rows, items, keyOf, figures = (group) => [group.length]) {
  const keys = [...new Set(items.map(keyOf))];
  expect(keys.length).toBeGreaterThan(1);
  const expected = keys.map((key) =>
    [key, ...figures(items.filter((item) => keyOf(item) === key))].map(String),
  );
  expect(rows.map((row) => row.slice(0, expected[0].length).map(String)).sort()).toEqual(expected.sort());
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const withFirstSeatWins = (group) => [group.length, group.filter(({ winner }) => winner === 0).length];

test.each([
  [1, { tag: 'class-7b' }],
  [2, { player: 'Ada', opponent: 'Grace' }],
])("question %i has Ada's record", async (number, filters) => {
  const alone = scan(results, filters).filter((result) => outcomesOf([result], 'Ada').length === 1);
  const record = Object.values(recordOf(outcomesOf(alone, 'Ada'))).map(String);
  expect(await call(number)).toContainEqual(['Ada', ...record, expect.any(String)]);
});

test('question 3: going first, at each size of table', async () => {
  expectGroups(
    await call(3),
    scan(results, { game: 'uno-express' }),
    ({ seats }) => seats.length,
    withFirstSeatWins,
  );
});

test('question 4: how matches end', async () => {
  expectGroups(await call(4), results, ({ reason }) => reason);
});

test('question 5: activity by day', async () => {
  const inNewYork = ({ finishedAt }) =>
    new Date(new Date(finishedAt) - 5 * 3_600_000).toISOString().slice(0, 10);
  expectGroups(await call(5), results, inNewYork);
});

test('question 6: wins by opening', async () => {
  const openings = moves.filter(({ game, number }) => game === 'tic-tac-toe' && number === 1);
  const squareOf = ({ move }) => (move.type === 'resign' ? 'resign' : `${'abc'[move.column]}${move.row + 1}`);
  expectGroups(await call(6), openings, squareOf, (group) =>
    withFirstSeatWins(group.map(({ result }) => result)),
  );
});

test('question 7: thinking time', async () => {
  const seconds = (group) =>
    Math.round(sum(group.map(({ thinkingMs }) => thinkingMs)) / group.length / 100) / 10;
  const own = moves.filter(({ by }) => by === 'player');
  expectGroups(
    await ask('7. '),
    own,
    ({ player }) => player,
    (group) => [group.length, seconds(group)],
  );
});

test('question 8: the last card', async () => {
  const last = moves.filter(({ move, number, result }) => move.card && number === result.moveCount);
  expectGroups(await ask('8. '), last, ({ move }) => move.card);
});

test('question 9: the first throw', async () => {
  const first = moves.filter(({ move, number, by }) => move.shape && number <= 2 && by === 'player');
  const won = (group) => group.filter(({ outcome }) => outcome === 'win').length;
  expectGroups(
    await ask('9. '),
    first,
    ({ move }) => move.shape,
    (group) => [group.length, won(group)],
  );
});

test('question 10: damage by hero', async () => {
  const attacks = moves.flatMap(({ events }) => events).filter(({ type }) => type === 'attack');
  const damage = (group) => [sum(group.map((attack) => attack.damage))];
  expectGroups(await ask('10. '), attacks, ({ attacker }) => attacker.name, damage);
});

test('the queries on seats', async () => {
  const forTwo = results.filter(({ seats }) => seats.length === 2);
  expectGroups(await ask('How often does the first seat'), forTwo, ({ game }) => game);
  const rated = scan(results, { player: 'Ada', game: 'tic-tac-toe', rated: true }).reverse();
  expect((await ask("Ada's rating")).map(([, outcome]) => outcome)).toEqual(outcomesOf(rated, 'Ada'));
});

test('the views have each seat, move and event of the finished matches, and no others', async () => {
  const columns = ['matchId', 'seat', 'player', 'label', 'outcome', 'durationSeconds'];
  const lines = (rows) => rows.map((row) => columns.map((name) => row[name]).join()).sort();
  expect(lines(await query(server.database, 'SELECT * FROM "FinishedSeat"'))).toEqual(
    lines(await csvRows(server, '/v1/results/export')),
  );
  const count = async (view) => (await query(server.database, `SELECT * FROM "${view}"`)).length;
  expect(await count('FinishedMove')).toBe(moves.length);
  expect(await count('FinishedEvent')).toBe(moves.flatMap(({ events }) => events).length);
});
