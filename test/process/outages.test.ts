import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { eventually } from '../support/client';
import { testOnPosix } from '../support/platform';
import { expectExactly } from './audit';
import { useStage } from './stage';
import { expectTimeGivenBack, pastDeadline, timedMatch } from './timed-match';

const stage = useStage();
const testWithPrlimit = spawnSync('prlimit', ['--version']).error ? test.skip : test;

/** Past this size, the process can write to no file, as if the disk were full. */
function limitFiles({ child }, bytes) {
  execFileSync('prlimit', ['--pid', String(child.pid), `--fsize=${bytes}:`]);
}

/** `begin` stops all writes, and returns what lets them through again. */
async function expectToRideOut(server, begin) {
  const { ada, match } = await timedMatch(server);
  const path = `/v1/matches/${match.id}`;
  const end = begin();

  const refused = await ada.post(`${path}/moves`, 'b1').expect(503);
  expect(refused.headers['retry-after']).toBe('1');
  await server.guest.post('/v1/players').expect(503);
  expect(await server.guest.read('/healthz')).toEqual({ status: 'ok', writable: false });
  expect((await ada.read('/v1/stats')).matches).toBe(0);
  await pastDeadline(match);
  expect(await ada.read(path)).toMatchObject({ status: 'active', version: match.version });

  end();
  await expectTimeGivenBack(ada, match);
  expect((await ada.move(match.id, 'b1')).match.moveCount).toBe(3);
  expect((await server.guest.read('/healthz')).writable).toBe(true);
  expect(server.output.stdout).toContain('the database takes no writes');
  expect(server.output.stdout).not.toContain('"level":"error"');
}

test('while another process holds the database locked, writes get 503, reads go on and clocks stand still', async () => {
  const database = stage.sqlite();
  const server = await stage.serve(database);
  const file = stage.kept(new Sqlite(database.path), (opened) => opened.close());
  await expectToRideOut(server, () => {
    file.exec('BEGIN EXCLUSIVE');
    return () => file.exec('ROLLBACK');
  });
});

testWithPrlimit('while the disk is full, writes get 503, reads go on and clocks stand still', async () => {
  const server = await stage.serve(stage.sqlite());
  await expectToRideOut(server, () => {
    limitFiles(server, 1024);
    return () => limitFiles(server, 'unlimited');
  });
});

testWithPrlimit('a disk with room for heartbeats but not for a move costs nobody a match', async () => {
  const database = stage.sqlite();
  const server = await stage.serve(database);
  const { ada, grace, match: opened } = await timedMatch(server);
  await ada.move(opened.id, 'b1');
  const { match } = await grace.move(opened.id, 'b2');
  const win = () => ada.post(`/v1/matches/${match.id}/moves`, 'c1').set('Idempotency-Key', 'win');

  // A heartbeat takes one page of the log, and a winning move more than twelve.
  limitFiles(server, statSync(`${database.path}-wal`).size + 12 * 4120);
  await win().expect(503);
  await pastDeadline(match);
  limitFiles(server, 'unlimited');
  await expectTimeGivenBack(ada, match);
  await win().expect(201);
});

testOnPosix('a disk that fills under load acknowledges nothing that it has not kept', async () => {
  const database = stage.sqlite();
  const server = await stage.serve(
    database,
    {},
    { wrap: ['sh', '-c', 'ulimit -S -f 4000; exec "$@"', 'sh'] },
  );
  const traffic = await stage.traffic(server);
  await traffic.until(() => traffic.unavailable >= 50);
  await eventually(async () => !(await server.guest.read('/healthz')).writable);

  await server.stop('SIGKILL');
  server.options = {};
  await server.start({ samePort: true });
  await expectExactly(traffic, server);
});
