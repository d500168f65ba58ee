import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { TABLES } from '../../src/store/database/copy';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { begin, pathTo } from '../api/tournaments/steps';
import { expectWhole } from '../process/audit';
import { expectRefusal, useStage } from '../process/stage';
import { Client, playOut } from '../support/client';
import { queryPostgresql } from '../support/database';
import { runParlor } from '../support/process';

const stage = useStage();
const copy = (from, to) => runParlor(['copy', from, to]);

test('every table of the schema is copied', () => {
  const schema = readFileSync(join(__dirname, '../../prisma/schema.prisma'), 'utf8');
  expect([...TABLES].sort()).toEqual([...schema.matchAll(/^model (\w+)/gm)].map(([, name]) => name).sort());
});

test('tokens, unfinished matches, tournaments, ratings and receipts carry over, even from a server that was killed', async () => {
  const [source, target] = [stage.sqlite(), await stage.postgresql()];
  const server = await stage.serve(source);
  const traffic = await stage.traffic(server);
  await traffic.advance(100);
  await traffic.finish();
  const replaced = await server.signUp("Zoë O'Neil");
  const zoe = new Client(server, (await replaced.post('/v1/players/me/token').expect(201)).body);
  const [ada] = traffic.players;
  const seats = [{ player: 'me', label: '"🎲" \\ $1' }, {}];
  const { id } = await zoe.start({ game: 'uno-express', seats }, ada);
  const { legalMoves } = await zoe.read(`/v1/matches/${id}`);
  const move = () =>
    zoe.post(`/v1/matches/${id}/moves`, legalMoves[0]).set('Idempotency-Key', 'k').expect(201);
  const first = await move();
  const queued = (await zoe.post('/v1/matchmaking', { game: 'tic-tac-toe' }).expect(201)).body;
  const cup = await begin(ada, [ada, zoe], { format: 'swiss', players: ['bot:random'] });
  const calledOff = await begin(ada, [ada, zoe], { rated: false, hints: false, players: ['bot:random'] });
  await ada.post(pathTo(calledOff, '/withdraw'), { player: "Zoë O'Neil" }).expect(200);
  await ada.post(pathTo(calledOff, '/cancel')).expect(200);
  const table = await begin(ada, [ada, zoe], { game: 'uno-express', seats: 3, players: ['bot:random'] });
  await ada.post(pathTo(table, '/pause')).expect(200);
  const contest = await begin(ada, [], {
    ...{
      players: ['bot:random', 'bot:casual'],
      matchesPerPairing: 20,
      contest: { seconds: 1, seed: 'copy' },
    },
  });
  const paths = [
    ...[table, contest].flatMap((one) => ['', '/pairings', '/standings'].map((rest) => pathTo(one, rest))),
    pathTo(calledOff),
    `/v1/matches?tournament=${calledOff.id}`,
    pathTo(cup),
    pathTo(cup, '/pairings'),
    pathTo(cup, '/standings'),
    '/v1/players?search=z',
    '/v1/results?limit=200',
    '/v1/stats',
    '/v1/leaderboards/tic-tac-toe',
    '/v1/players/me',
  ];
  expect((await runParlor(['players', 'lock', "Zoë O'Neil"], { env: server.env })).code).toBe(0);
  const look = () =>
    Promise.all(
      [...paths, `/v1/matches/${id}/moves`, `/v1/matches/${id}/replay`].map((path) => ada.read(path)),
    );
  const before = await look();
  await server.stop('SIGKILL');

  const outcome = await copy(source.path, target.url);
  expect(outcome).toMatchObject({ code: 0, stderr: '' });
  expect(outcome.stdout).toMatch(/^Move: (\d+) of \1$/m);
  server.env.DATABASE_URL = target.url;
  stage.kept(await server.start(), (node) => node.stop());

  expect(await look()).toEqual(before);
  await replaced.get('/v1/players/me').expect(401);
  expect((await move()).body).toEqual(first.body);
  expect((await ada.post('/v1/matchmaking', { game: 'tic-tac-toe' }).expect(200)).body.id).toBe(queued.id);
  await playOut(queued.id, zoe, ada);
  await playOut(id, zoe, ada);
  await expectWhole(server);
});

test('a target that was only started counts as empty, and one that holds a player is refused', async () => {
  const [source, target] = [stage.sqlite(), await stage.postgresql()];
  migrateSqlite(source.path);
  await (await stage.serve(target)).stop();
  expect(await copy(source.url, target.url)).toMatchObject({ code: 0, stderr: '' });

  const node = await stage.serve(target);
  const ada = await node.signUp();
  expectRefusal(await copy(source.url, target.url), /holds data already/);
  await ada.read(`/v1/players/${ada.name}`);
});

test('a source that is missing, no database, in use or impossible to store leaves the target empty', async () => {
  const [source, target] = [stage.sqlite(), await stage.postgresql()];
  expectRefusal(await copy(source.path, target.url), /no database at/);
  expectRefusal(await copy(target.url, source.url), /FROM must be a SQLite file/);
  expectRefusal(await copy(source.path, source.url), /TO must be postgresql/);
  const notes = join(stage.folder(), 'notes.txt');
  writeFileSync(notes, 'Buy milk.\n'.repeat(100));
  expectRefusal(await copy(notes, target.url), /not a database/);

  const server = await stage.serve(source);
  expectRefusal(await copy(source.path, target.url), /Stop the server first/);
  await server.stop();
  new Sqlite(source.path).exec(`UPDATE Heartbeat SET beatAt = 'teatime'`).close();
  expectRefusal(await copy(source.path, target.url), /Heartbeat.*teatime/);
  expect(await queryPostgresql(target.url, `SELECT 1 FROM pg_tables WHERE schemaname = 'public'`)).toEqual(
    [],
  );
});
