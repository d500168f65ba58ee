import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expectExactly, expectWhole } from '../process/audit';
import { metric, useStage } from '../process/stage';
import { expectTimeGivenBack, nextVersion, pastDeadline, timedMatch } from '../process/timed-match';
import { eventually } from '../support/client';
import { queryPostgresql } from '../support/database';
import { nameOf, openSession, startPair } from './pair';

const stage = useStage();
const control = (...words) => promisify(execFile)(process.env.TEST_POSTGRESQL_CTL, words);

/** `fast` says goodbye to each session. `immediate` is a crash. */
async function withDatabaseDown(mode, meanwhile) {
  await control('stop', mode);
  try {
    await meanwhile();
  } finally {
    await control('start');
  }
}

function expectNoBugs(...nodes) {
  for (const { output } of nodes) {
    expect(output.stdout.split('\n').filter((line) => line.includes('"level":"error"'))).toEqual([]);
    expect(output.stderr).toBe('');
  }
}

test('nodes that are killed under load lose nothing, and count nothing twice', async () => {
  const { one, two } = await startPair(stage);
  const traffic = await stage.traffic(one, two);
  for (const node of [one, two, one]) {
    await traffic.advance(100);
    await node.stop('SIGKILL');
    await traffic.advance(50);
    await node.start({ samePort: true });
  }
  await expectExactly(traffic, one);
}, 120_000);

test.each(['fast', 'immediate'])('restarting the database under load (%s) loses nothing', async (mode) => {
  const { one, two } = await startPair(stage);
  const traffic = await stage.traffic(one, two);
  for (let restart = 0; restart < 2; restart++) {
    await traffic.advance(100);
    const before = traffic.unavailable;
    await withDatabaseDown(mode, () => traffic.until(() => traffic.unavailable > before + 30));
  }
  await traffic.advance(100);
  await expectExactly(traffic, two);
  expectNoBugs(one, two);
});

test('without the database requests get 503; with it back, waiters catch up and nobody has lost on time', async () => {
  const { one, two } = await startPair(stage);
  const reads = ['/healthz', '/v1/stats', '/v1/results/export', '/v1/results', '/v1/matches'];
  for (const path of reads) await two.guest.get(path).expect(200);
  const { ada, grace, match } = await timedMatch(one);
  const stream = await grace.on(two).events(match.id);
  await stream.next();
  const waiting = grace
    .on(two)
    .get('/v1/players/me/turns?wait=50')
    .then(({ body }) => body);
  await eventually(async () => (await metric(two, 'parlor_open_streams')) === 2);

  await withDatabaseDown('fast', async () => {
    for (const path of reads) await two.guest.get(path).expect(503);
    await ada.post(`/v1/matches/${match.id}/moves`, 'b1').expect(503);
    await pastDeadline(match);
    // This node sleeps through the return of the database, and so through the news of the move.
    two.child.kill('SIGSTOP');
  });
  await expectTimeGivenBack(ada, match);
  await ada.move(match.id, 'b1');
  two.child.kill('SIGCONT');

  let moves = [];
  while (moves.length === 0) ({ moves } = (await stream.next()).update);
  expect(moves).toMatchObject([{ number: 3 }]);
  expect(await waiting).toMatchObject({ items: [{ id: match.id }] });
  for (const path of reads) await two.guest.get(path).expect(200);
  expectNoBugs(one, two);
});

test('a node stops cleanly while the database is away', async () => {
  const node = await stage.serve(await stage.postgresql());
  await node.guest.read('/v1/stats');
  await withDatabaseDown('immediate', async () => {
    expect(await node.stop()).toMatchObject({ code: 0, stderr: '' });
  });
});

test('a clock fires although its node is dead, and one live node means no downtime', async () => {
  const { database, one, two } = await startPair(stage);
  const { ada, match } = await timedMatch(one);
  await one.stop('SIGKILL');
  await one.start();
  await one.stop('SIGKILL');
  let latest = match;
  while (latest.status === 'active') latest = await nextVersion(ada.on(two), latest);
  expect(latest).toMatchObject({ moveCount: 3, result: { reason: 'timeout', winner: 1 } });
  // A starved machine may miss beats for a moment. That is downtime, but the node's absence is not.
  const short = `SELECT 1 FROM "Outage" WHERE "endedAt" - "startedAt" <= interval '1.5 s'`;
  expect(await queryPostgresql(database.url, short)).toEqual([]);
});

test('time with every node down costs nobody a match', async () => {
  const { one, two } = await startPair(stage);
  const { ada, match } = await timedMatch(one);
  await Promise.all([one.stop('SIGKILL'), two.stop('SIGKILL')]);
  await pastDeadline(match);
  await Promise.all([one.start(), two.start()]);
  await expectTimeGivenBack(ada, match);
});

test('a transaction that a node gave up on is never committed with a later one', async () => {
  const database = await stage.postgresql();
  // The driver then gives up before the database does, as it would on a network that has stalled.
  const node = await stage.serve({ url: `${database.url}?query_timeout=1500` });
  const ada = await node.signUp();
  const { id } = await ada.create({ game: 'pseudo-war', options: { rounds: 1 } });
  const session = await openSession(stage, database);
  await session.query('BEGIN; LOCK TABLE "Move"');
  await ada.post(`/v1/matches/${id}/moves`, 'c').expect(503);
  await session.query('ROLLBACK');

  await eventually(async () => (await node.guest.post('/v1/players')).status === 201);
  expect(await ada.read(`/v1/matches/${id}`)).toMatchObject({ status: 'active', moveCount: 0 });
  await ada.move(id, 'c');
  await expectWhole(node);
});

test('a node whose sessions are all ended by an operator carries on', async () => {
  const { database, one, two } = await startPair(stage);
  const traffic = await stage.traffic(one, two);
  const endAll = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1 AND pid <> pg_backend_pid()`;
  for (let round = 0; round < 8; round++) {
    await traffic.advance(30);
    await queryPostgresql(database.url, endAll, [nameOf(database)]);
  }
  await expectExactly(traffic, one);
  expectNoBugs(one, two);
});
