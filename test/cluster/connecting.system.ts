import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { raw } from '@prisma/client/runtime/client';
import { writePostgresql } from '../../src/store/database/postgresql/writer';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { expectExactly } from '../process/audit';
import { expectRefusal, useStage } from '../process/stage';
import { eventually, playOut } from '../support/client';
import { CLUSTER_URL, queryPostgresql } from '../support/database';
import { freePort } from '../support/ports';
import { runParlor } from '../support/process';
import { nameOf } from './pair';

const stage = useStage();
const FOLDER = process.env.TEST_POSTGRESQL_FOLDER;
const { port: PORT } = new URL(CLUSTER_URL);

/** Plays a match, and has a worker thread count it. Returns how the node's connections reached the cluster. */
async function connectionsOf(node, database) {
  const ada = await node.signUp();
  await playOut((await ada.create({ game: 'tic-tac-toe' })).id, ada);
  expect((await ada.read('/v1/stats')).matches).toBe(1);
  expect(node.output.stderr).toBe('');
  return queryPostgresql(
    CLUSTER_URL,
    `SELECT DISTINCT ssl, client_addr IS NULL AS socket FROM pg_stat_activity JOIN pg_stat_ssl USING (pid)
      WHERE datname = $1 AND application_name = 'parlor'`,
    [nameOf(database)],
  );
}

describe('through PgBouncer in session mode', () => {
  /** A new database, behind a pooler that has its defaults. */
  async function pooledDatabase() {
    const [database, port, folder] = [await stage.postgresql(), await freePort(), stage.folder()];
    const settings = `[databases]
* = host=127.0.0.1 port=${PORT} user=parlor
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = session
`;
    writeFileSync(join(folder, 'pgbouncer.ini'), settings);
    // It refuses to run as root, and Debian keeps it off other users' PATH.
    const user = process.getuid() === 0 ? ['--user', 'nobody'] : [];
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    const pooler = spawn('pgbouncer', [...user, 'pgbouncer.ini'], { cwd: folder, env });
    await once(pooler, 'spawn');
    const closed = once(pooler, 'close');
    stage.kept(pooler, () => pooler.kill('SIGKILL') && closed);
    let log = '';
    pooler.stderr.on('data', (text) => (log += text));
    await eventually(() => log.includes('process up') || pooler.exitCode !== null);
    expect(log).toContain('process up');
    return { url: Object.assign(new URL(database.url), { port }).href };
  }

  test("two nodes migrate, share the load and hear of each other's moves", async () => {
    const database = await pooledDatabase();
    const [one, two] = await Promise.all([stage.serve(database), stage.serve(database)]);
    await one.guest.get('/healthz').expect(200);
    const traffic = await stage.traffic(one, two);
    await traffic.advance(100);
    await expectExactly(traffic, one);
    await two.guest.get('/v1/stats').expect(200);

    const ada = await one.signUp();
    const { id, version } = await ada.create({ game: 'tic-tac-toe' });
    const stream = await ada.on(two).events(id);
    await stream.next();
    await ada.move(id, 'b2');
    expect(await stream.next()).not.toBeNull();
    expect((await ada.on(two).read(`/v1/matches/${id}`)).version).toBeGreaterThan(version);
  });

  test('a transaction that is left idle still has its time limit', async () => {
    const writer = stage.kept(writePostgresql((await pooledDatabase()).url, 'test'), (opened) =>
      opened.close(),
    );
    expect(await writer.transact(({ run }) => run(raw('SHOW idle_in_transaction_session_timeout')))).toEqual([
      { idle_in_transaction_session_timeout: '500ms' },
    ]);
  });
});

describe('by a Unix socket', () => {
  test.each([
    (name) => `postgresql://parlor@/${name}?host=${FOLDER}&port=${PORT}`,
    (name) => `postgres://parlor:hunter2@:${PORT}/${name}?host=${FOLDER}`,
    (name) => `postgresql://parlor@${encodeURIComponent(FOLDER)}:${PORT}/${name}`,
  ])('form %# of the URL can be copied to and served', async (urlOf) => {
    const [source, database] = [stage.sqlite(), await stage.postgresql()];
    const url = urlOf(nameOf(database));
    migrateSqlite(source.path);
    const copied = await runParlor(['copy', source.path, url]);
    expect(copied).toMatchObject({ code: 0, stderr: '' });
    const node = await stage.serve({ url });
    expect(await connectionsOf(node, database)).toEqual([{ ssl: false, socket: true }]);
    expect(copied.stdout + node.output.stdout).not.toContain('hunter2');
  });

  test('a failure names the socket, and no password', async () => {
    const outcome = await stage.failedStart({
      url: `postgresql://parlor:hunter2@:${PORT}/none?host=${FOLDER}`,
    });
    expectRefusal(
      outcome,
      `Cannot use postgresql:///none?host=${FOLDER}&port=${PORT}: database "none" does not`,
    );
    expect(outcome.stderr).not.toContain('hunter2');
  });
});

describe('by TLS with a private CA', () => {
  const adviceOf = ({ stderr }) =>
    /\S*sslrootcert=FILE/.exec(stderr)[0].replace('FILE', join(FOLDER, 'ca.crt'));

  test('sslmode=require is refused with advice that works', async () => {
    const database = await stage.postgresql();
    const url = `${database.url}?sslmode=require`;
    const outcome = await stage.failedStart({ url });
    expectRefusal(outcome, /private CA, add sslrootcert=FILE/);
    const node = await stage.serve({ url: `${url}&${adviceOf(outcome)}` });
    expect(await connectionsOf(node, database)).toEqual([{ ssl: true, socket: false }]);
  });

  test("the certificate's name is checked too, unless the URL says otherwise as advised", async () => {
    const database = await stage.postgresql();
    const url = database.url.replace('127.0.0.1', 'localhost');
    const outcome = await stage.failedStart({ url: `${url}?sslmode=require&sslrootcert=${FOLDER}/ca.crt` });
    expectRefusal(outcome, /use a host name that the certificate has/);
    const node = await stage.serve({ url: `${url}?${adviceOf(outcome)}` });
    expect(await connectionsOf(node, database)).toEqual([{ ssl: true, socket: false }]);
  });

  test("uselibpqcompat gives sslmode=require psql's meaning", async () => {
    const database = await stage.postgresql();
    const node = await stage.serve({ url: `${database.url}?uselibpqcompat=true&sslmode=require` });
    expect(await connectionsOf(node, database)).toEqual([{ ssl: true, socket: false }]);
  });
});
