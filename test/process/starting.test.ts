import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { migrationsFor } from '../../src/store/database/migrations';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { expectRefusal, useStage } from './stage';

const stage = useStage();
const execute = (path, sql) => new Sqlite(path).exec(sql).close();

test.each([
  [
    'is from a newer release',
    /newer release of Parlor \(migration 29990101000000_later\)/,
    (path) => {
      migrateSqlite(path);
      execute(
        path,
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
          VALUES ('1', '', '29990101000000_later', 1)`,
      );
    },
  ],
  ['is no database', /is not a database/, (path) => writeFileSync(path, 'name,score\nAda,3\n'.repeat(100))],
  ['holds one byte', /is not a database/, (path) => writeFileSync(path, 'x')],
  ["is another program's", /another program's tables/, (path) => execute(path, 'CREATE TABLE recipe (name)')],
  [
    'was cut short',
    /malformed/,
    (path) => {
      migrateSqlite(path);
      writeFileSync(path, readFileSync(path).subarray(0, 20_000));
    },
  ],
])('a file that %s stops the start, and is left as it was', async (_, reason, make) => {
  const database = stage.sqlite();
  make(database.path);
  const before = readFileSync(database.path);
  expectRefusal(await stage.failedStart(database), reason);
  expect(readFileSync(database.path).equals(before)).toBe(true);
  expect(readdirSync(dirname(database.path))).toEqual(['parlor.db']);
});

test('a folder that is missing, or in the place of the file, stops the start', async () => {
  const folder = stage.folder();
  expectRefusal(
    await stage.failedStart({ url: `file:${folder}/missing/parlor.db` }),
    /missing does not exist/,
  );
  expectRefusal(await stage.failedStart({ url: `file:${folder}` }), /is a folder/);
  expect(readdirSync(folder)).toEqual([]);
});

test('a folder that cannot be written to stops the start', async () => {
  const folder = join(stage.folder(), 'locked');
  mkdirSync(folder, 0o555);
  chmodSync(dirname(folder), 0o755);
  // Root may write anywhere. The server gives that up once it has loaded its code, which may be root's alone.
  const preload = join(dirname(folder), 'nobody.js');
  writeFileSync(
    preload,
    `require(${JSON.stringify(join(__dirname, '../../dist/store/database/sqlite/migrate'))});
    const { Server } = require('node:net');
    const { listen } = Server.prototype;
    Server.prototype.listen = function (...given) {
      if (process.getuid() === 0) process.setuid(65534);
      return listen.apply(this, given);
    };`,
  );
  const outcome = await stage.failedStart(
    { url: `file:${folder}/parlor.db` },
    { NODE_OPTIONS: `--require "${preload}"` },
  );
  expectRefusal(outcome, /its folder must be writable/);
  expect(readdirSync(folder)).toEqual([]);
});

test('a busy port or a wrong setting stops the start before any database is made', async () => {
  const { url } = await stage.serve(stage.sqlite());
  const database = stage.sqlite();
  expectRefusal(await stage.failedStart(database, { PORT: new URL(url).port }), /Port \d+ is in use/);
  expectRefusal(await stage.failedStart(database, { RATE_LIMIT: 'lots' }), /RATE_LIMIT must be/);
  expect(existsSync(database.path)).toBe(false);
});

test('settings come from .env, the environment wins, and the database is for its owner alone', async () => {
  const cwd = stage.folder();
  writeFileSync(join(cwd, '.env'), 'DATABASE_URL=file:club.db\nSIGNUP_KEY=sesame\nPORT=none\n');
  const server = await stage.serve({ url: '' }, {}, { cwd });
  await server.guest.post('/v1/players').expect(401);
  await server.guest.post('/v1/players').set('Authorization', 'Bearer sesame').expect(201);
  expect(statSync(join(cwd, 'club.db')).mode & 0o777).toBe(0o600);
});

describe('migrations', () => {
  const later = (...scripts) => [
    ...migrationsFor('sqlite'),
    ...scripts.map((sql, index) => ({ name: `2999_${index}`, sql, checksum: '' })),
  ];
  const withPlayer = () => {
    const { path } = stage.sqlite();
    migrateSqlite(path);
    execute(
      path,
      `INSERT INTO Player VALUES ('1', 'Ada', 'ada', 0); INSERT INTO Token VALUES ('h', '1', NULL)`,
    );
    return path;
  };

  test.each([
    ['has a mistake', 'DELETE FROM Token; DROP TABLE Missing', /2999_1 failed.*no such table/],
    ['would break a reference', 'DELETE FROM Player', /2999_1 failed.*break a reference/],
  ])('one that %s leaves the data as it was, and undoes those before it', (_, sql, reason) => {
    const path = withPlayer();
    const before = readFileSync(path);
    expect(() => migrateSqlite(path, later(`UPDATE Player SET name = 'Grace'`, sql))).toThrow(reason);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test('each is applied once', () => {
    const path = withPlayer();
    for (let start = 0; start < 2; start++)
      migrateSqlite(path, later(`UPDATE Player SET name = name || '!'`));
    const file = stage.kept(new Sqlite(path), (opened) => opened.close());
    expect(file.prepare(`SELECT name FROM Player WHERE id = '1'`).pluck().get()).toBe('Ada!');
  });
});
