import { raw } from '@prisma/client/runtime/client';
import { migrationsFor } from '../../src/store/database/migrations';
import { migratePostgresql } from '../../src/store/database/postgresql/migrate';
import { writePostgresql } from '../../src/store/database/postgresql/writer';
import { expectExactly } from '../process/audit';
import { expectRefusal, useStage } from '../process/stage';
import { eventually } from '../support/client';
import { CLUSTER_URL, queryPostgresql } from '../support/database';
import { nameOf, openSession } from './pair';

const stage = useStage();
const serve = (url) => stage.failedStart({ url });
const MIGRATION_LOCK = 72707369;

async function configure(database, settings) {
  for (const setting of settings)
    await queryPostgresql(CLUSTER_URL, `ALTER DATABASE ${nameOf(database)} SET ${setting}`);
}

/** Starts nodes, and keeps them at the door of the migration until the returned session ends its transaction. */
async function heldAtMigration(database, nodes) {
  const session = await openSession(stage, database);
  await session.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  const started = Promise.allSettled(nodes.map((node) => node.start()));
  const waiting = `SELECT 1 FROM pg_locks WHERE objid = ${MIGRATION_LOCK} AND NOT granted`;
  await eventually(async () => (await session.query(waiting)).rowCount === nodes.length);
  return { session, started };
}

test('nodes that start together migrate once', async () => {
  const database = await stage.postgresql();
  await configure(database, [`default_transaction_isolation = 'repeatable read'`]);
  const nodes = [1, 2, 3].map(() => stage.server(database));
  const { session, started } = await heldAtMigration(database, nodes);
  await session.query('COMMIT');
  expect(await started).toMatchObject(Array(3).fill({ status: 'fulfilled' }));
  expect((await session.query('SELECT 1 FROM _prisma_migrations')).rowCount).toBe(
    migrationsFor('postgresql').length,
  );
});

test('a node that waits for its turn to migrate can be stopped', async () => {
  const database = await stage.postgresql();
  const node = stage.server(database);
  await heldAtMigration(database, [node]);
  expect(await node.stop()).toMatchObject({ code: 0, stderr: '' });
});

test('a migration that fails leaves the data as it was', async () => {
  const { url } = await stage.postgresql();
  await migratePostgresql(url);
  const players = await queryPostgresql(url, 'SELECT * FROM "Player"');
  const broken = { name: '2999_broken', sql: 'DELETE FROM "Player"; DROP TABLE "Missing"', checksum: '' };
  await expect(migratePostgresql(url, [...migrationsFor('postgresql'), broken])).rejects.toThrow(
    /2999_broken failed/,
  );
  expect(await queryPostgresql(url, 'SELECT * FROM "Player"')).toEqual(players);
});

test("a database that is missing, another program's or a newer release's stops the start", async () => {
  const [foreign, newer] = [await stage.postgresql(), await stage.postgresql()];
  const missing = await serve(
    Object.assign(new URL(CLUSTER_URL), { pathname: 'none', password: 'hunter2' }).href,
  );
  expectRefusal(missing, /database "none" does not exist/);
  expect(missing.stderr).not.toContain('hunter2');

  await queryPostgresql(foreign.url, 'CREATE TABLE recipe (name text)');
  expectRefusal(await serve(foreign.url), /another program's tables/);
  await migratePostgresql(newer.url, [
    ...migrationsFor('postgresql'),
    { name: '2999', sql: '', checksum: '' },
  ]);
  expectRefusal(await serve(newer.url), /newer release/);
});

test('a schema of its own, a missing certificate and an encoding other than UTF-8 stop the start', async () => {
  const database = await stage.postgresql();
  expectRefusal(await serve(`${database.url}?schema=games`), /only the schema "public"/);
  expectRefusal(await serve(`${database.url}?sslrootcert=${stage.folder()}/ca.pem`), /Cannot use .*ca\.pem/);
  await database.drop();
  await queryPostgresql(
    CLUSTER_URL,
    `CREATE DATABASE ${nameOf(database)} ENCODING LATIN1 TEMPLATE template0`,
  );
  expectRefusal(await serve(database.url), /LATIN1.*UTF8/);
});

test('time zones, date styles and other defaults of the database or the node change nothing', async () => {
  const database = await stage.postgresql();
  await queryPostgresql(database.url, 'CREATE SCHEMA elsewhere');
  await configure(database, [
    `timezone = 'Asia/Kathmandu'`,
    `datestyle = 'SQL, DMY'`,
    'extra_float_digits = -12',
    'search_path = elsewhere',
    `default_transaction_isolation = 'serializable'`,
  ]);
  const url = `${database.url}?schema=public`;
  const nodes = await Promise.all(
    ['America/St_Johns', 'Pacific/Auckland'].map((TZ) => stage.serve({ url }, { TZ })),
  );
  const since = new Date().toISOString();
  const traffic = await stage.traffic(...nodes);
  await traffic.advance(200);
  await expectExactly(traffic, nodes[0]);
  const until = new Date(Date.now() + 1).toISOString();
  const { matches } = await nodes[1].guest.read(`/v1/stats?since=${since}&until=${until}`);
  expect(matches).toBe(traffic.acknowledged.size);
});

test.each([
  ['off', 'on'],
  ['remote_apply', 'remote_apply'],
])('where synchronous_commit is %s, commits are made with %s', async (given, used) => {
  const url = `${(await stage.postgresql()).url}?options=-c%20synchronous_commit%3D${given}`;
  const writer = stage.kept(writePostgresql(url, 'test'), (opened) => opened.close());
  const rows = await writer.transact(({ run }) => run(raw('SHOW synchronous_commit')));
  expect(rows).toEqual([{ synchronous_commit: used }]);
});
