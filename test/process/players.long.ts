import { join } from 'node:path';
import { verdictOf } from '../api/matches/requests';
import { query } from '../releases/released-database';
import { Client, eventually } from '../support/client';
import { Contract } from '../support/conformance';
import { runParlor } from '../support/process';
import { tablesWith } from '../support/tables';
import { expectRefusal, useStage } from './stage';

const stage = useStage();

test('parlor players signs a class up before the first start, and a running server follows each change', async () => {
  const database = stage.sqlite();
  const players = (...args) => runParlor(['players', ...args], { env: { DATABASE_URL: database.url } });
  const added = await players('add', 'Ada', 'ADA', 'Ben Ng');
  expect([added.code, added.stderr]).toEqual([1, expect.stringMatching(/^Not added, "ADA": .+\n$/)]);
  const rows = added.stdout
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  expect(rows.map(([name]) => name)).toEqual(['Ada', 'Ben Ng']);

  const server = await stage.serve(database);
  const [ada, ben] = rows.map(([, token]) => new Client(server, { token }));
  const { id } = await ada.start({ game: 'tic-tac-toe' }, ben);
  await ada.move(id, 'b2');
  await players('rename', 'ada', 'Augusta');
  expect([(await ada.read('/v1/players/me')).name, await ben.text(`/v1/matches/${id}`)]).toEqual([
    'Augusta',
    expect.stringContaining('Augusta places X'),
  ]);

  await ada.create({ game: 'tic-tac-toe', seats: [{ player: 'me', label: 'Poopface' }, {}] });
  await players('clear-labels', `id:${(await ada.read('/v1/players/me')).id}`);
  expect(await tablesWith(database, 'Poopface')).toEqual([]);

  await players('suspend', 'Ben Ng');
  expect([
    await verdictOf(ben.post(`/v1/matches/${id}/moves`, 'a1')),
    (await ada.read(`/v1/matches/${id}`)).result.winner,
  ]).toEqual(['forbidden', 0]);
  expect((await players('list')).stdout).toMatch(/Augusta .+ active\nBen Ng .+ suspended\n$/);
  await players('restore', 'Ben Ng');
  await ben.create({ game: 'tic-tac-toe' });

  await players('delete', 'Augusta');
  expect([await verdictOf(ada.get('/v1/players/me')), await tablesWith(database, 'Augusta')]).toEqual([
    'unauthenticated',
    [],
  ]);
  expectRefusal(await players('delete', 'Augusta'), /No player is called "Augusta"/);
}, 120_000);

test("it does not guess at a game that only the shell's GAMES lacks", async () => {
  const database = stage.sqlite();
  const GAMES = join(__dirname, '../../docs/examples/nim.mjs');
  const server = await stage.serve(database, { GAMES });
  server.contract = await Contract.servedAt(server.url);
  const player = await server.signUp('1');
  const { id } = await player.create({ game: 'nim' });
  await player.move(id, '1 1');
  const rename = (env) =>
    runParlor(['players', 'rename', '1', 'Ada'], { env: { DATABASE_URL: database.url, ...env } });
  expectRefusal(await rename(), /matches of nim\. Set GAMES/);
  await rename({ GAMES });
  expect(await player.text(`/v1/matches/${id}/moves`)).toContain('Ada takes 1 from heap 1');
});

test('an erasure that is killed midway is finished after the start', async () => {
  const database = stage.sqlite();
  const server = await stage.serve(database);
  const player = await server.signUp('Goner');
  const play = async () =>
    player.post(
      `/v1/matches/${(await player.create({ game: 'pseudo-war', options: { rounds: 300 } })).id}/rounds`,
      { count: 300 },
    );
  for (let made = 0; made < 30; made++) await play();

  const erasing = player.request('delete', '/v1/players/me').catch(() => {});
  const left = async () =>
    (await query(database, `SELECT count(*) AS "left" FROM "ResultSeat" WHERE "label" = 'Goner'`))[0].left;
  await eventually(async () => (await left()) < 30);
  await server.stop('SIGKILL');
  await erasing;
  expect(await left()).toBeGreaterThan(0);
  await server.start();
  await eventually(async () => (await query(database, 'SELECT * FROM "Amendment"')).length === 0);
  expect(await tablesWith(database, 'Goner')).toEqual([]);
}, 120_000);
