import { sqltag as sql } from '@prisma/client/runtime/client';
import { writePostgresql } from '../../src/store/database/postgresql/writer';
import { useStage } from '../process/stage';
import { eventually } from '../support/client';
import { CLUSTER_URL, queryPostgresql } from '../support/database';
import { nameOf, openSession, startPair } from './pair';

const stage = useStage();

test('a node that is paused with a lock in hand holds up no other, and its own move stands once it goes on', async () => {
  const { database, one, two } = await startPair(stage);
  const ada = await one.signUp();
  const request = { game: 'pseudo-war', options: { rounds: 1 } };
  const [early, late] = [await ada.create(request), await ada.create(request)];

  // The second node takes the lock on results, and is kept waiting with it until it has been paused.
  const session = await openSession(stage, database);
  await session.query('BEGIN; LOCK TABLE "ResultTerm" IN EXCLUSIVE MODE');
  const paused = ada
    .on(two)
    .post(`/v1/matches/${early.id}/moves`, 'c')
    .then(({ status }) => status);
  const waiting = `SELECT 1 FROM pg_stat_activity WHERE datname = $1 AND wait_event = 'relation'`;
  await eventually(async () => (await queryPostgresql(database.url, waiting, [nameOf(database)])).length > 0);
  two.child.kill('SIGSTOP');
  try {
    await session.query('ROLLBACK');
    // Kept waiting for as long as a statement may take, this would be a 503.
    expect((await ada.move(late.id, 'c')).match.status).toBe('finished');
    expect(await ada.read(`/v1/matches/${early.id}`)).toMatchObject({ moveCount: 0 });
  } finally {
    two.child.kill('SIGCONT');
  }

  expect(await paused).toBe(201);
  const { items } = await ada.read('/v1/results');
  expect(items.map(({ matchId }) => matchId)).toEqual([early.id, late.id]);
  expect(items[0].seats[0].rating.before).toBe(items[1].seats[0].rating.after);
});

test('a transaction that was ended while its thread prepared a long statement is made again', async () => {
  const writer = stage.kept(writePostgresql(CLUSTER_URL, 'node'), (opened) => opened.close());
  let tries = 0;
  const rows = await writer.transact(({ run }) => {
    // Blocks the thread, as encoding a large write on a busy machine does.
    if (++tries === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    return run(sql`SELECT length(${'x'.repeat(10_000_000)}::text) AS "length"`);
  });
  expect([tries, rows]).toEqual([2, [{ length: 10_000_000 }]]);
});
