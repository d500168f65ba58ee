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
import { migrateSqlite, withFile } from '../../src/store/database/sqlite/migrate';
import { POSIX, testOnPosix } from '../support/platform';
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

testOnPosix('a folder that cannot be written to stops the start', async () => {
  const folder = join(stage.folder(), 'locked');
  mkdirSync(folder, 0o555);
  chmodSync(dirname(folder), 0o755);
  // Root may write anywhere. The server gives that up only as it looks at the folder: its code may be root's alone.
  const preload = join(dirname(folder), 'nobody.js');
  writeFileSync(
    preload,
    `const fs = require('node:fs');
    const { accessSync } = fs;
    fs.accessSync = (path, mode) => {
      if (path === ${JSON.stringify(folder)} && process.getuid() === 0) process.setuid(65534);
      return accessSync(path, mode);
    };`,
  );
  const outcome = await stage.failedStart(
    { url: `file:${folder}/parlor.db` },
    { NODE_OPTIONS: `--require "${preload}"` },
  );
  expectRefusal(outcome, /its folder must be writable/);
  expect(readdirSync(folder)).toEqual([]);
});

testOnPosix.each([
  ['a new database', 0, () => {}],
  ['a new database, half way through its tables', 80, () => {}],
  ['a database that is up to date', 0, migrateSqlite],
])('a full disk under %s stops the start and says so, and harms no later one', async (_, blocks, make) => {
  const database = stage.sqlite();
  make(database.path);
  const wrap = ['sh', '-c', `ulimit -f ${blocks}; exec "$@"`, 'sh'];
  expectRefusal(await stage.failedStart(database, {}, { wrap }), /the disk is full/);
  await (await stage.serve(database)).signUp();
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
  if (POSIX) expect(statSync(join(cwd, 'club.db')).mode & 0o777).toBe(0o600);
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
      `INSERT INTO Player (id, name, nameKey, createdAt) VALUES ('1', 'Ada', 'ada', 0); INSERT INTO Token VALUES ('h', '1', NULL)`,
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

  test("their connection, which backups use too, syncs past the drive's cache on macOS", () => {
    expect(withFile(withPlayer(), (file) => file.pragma('fullfsync', { simple: true }))).toBe(1);
  });

  test('each is applied once', () => {
    const path = withPlayer();
    for (let start = 0; start < 2; start++)
      migrateSqlite(path, later(`UPDATE Player SET name = name || '!'`));
    const file = stage.kept(new Sqlite(path), (opened) => opened.close());
    expect(file.prepare(`SELECT name FROM Player WHERE id = '1'`).pluck().get()).toBe('Ada!');
  });
});
