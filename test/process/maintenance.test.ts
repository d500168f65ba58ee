import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { Client } from '../support/client';
import { POSIX, testOnPosix } from '../support/platform';
import { runParlor } from '../support/process';
import { expectWhole } from './audit';
import { expectRefusal, useStage } from './stage';

const stage = useStage();
const run = ({ url }, args, options = {}) => runParlor(args, { env: { DATABASE_URL: url }, ...options });

describe('parlor backup', () => {
  test('under load gives a file that a new server opens whole', async () => {
    const [database, copy] = [stage.sqlite(), stage.sqlite()];
    const server = await stage.serve(database);
    const traffic = await stage.traffic(server);
    await traffic.advance(150);
    const before = [...traffic.acknowledged].map(([id, { moves }]) => [id, [...moves]]);
    expect(await run(database, ['backup', copy.path])).toMatchObject({ code: 0, stderr: '' });
    await traffic.finish();
    expect(readdirSync(dirname(copy.path))).toEqual(['parlor.db']);
    if (POSIX) expect(statSync(copy.path).mode & 0o777).toBe(0o600);

    const restored = await stage.serve(copy);
    const stored = await expectWhole(restored);
    for (const [id, moves] of before) expect(stored.get(id).moves.slice(0, moves.length)).toEqual(moves);
    await traffic.players[0].on(restored).create({ game: 'tic-tac-toe' });
  });

  test('overwrites nothing, and leaves nothing behind when it fails', async () => {
    const database = stage.sqlite();
    const folder = stage.folder();
    const [fresh, taken] = [join(folder, 'fresh.db'), join(folder, 'taken.db')];
    writeFileSync(taken, 'yesterday');
    expectRefusal(await run(database, ['backup', fresh]), /no database at/);
    migrateSqlite(database.path);
    expectRefusal(await run(database, ['backup', taken]), /exists already/);
    expectRefusal(await run(database, ['backup', join(folder, 'missing/fresh.db')]), /Cannot write/);
    expectRefusal(await run(database, ['backup', join(taken, 'fresh.db')]), /Cannot write/);
    expect(readdirSync(folder)).toEqual(['taken.db']);
    expect(readFileSync(taken, 'utf8')).toBe('yesterday');
  });

  testOnPosix('onto a full disk says so, and leaves nothing behind', async () => {
    const [database, folder] = [stage.sqlite(), stage.folder()];
    migrateSqlite(database.path);
    const wrap = ['sh', '-c', 'ulimit -f 80; exec "$@"', 'sh'];
    expectRefusal(
      await run(database, ['backup', join(folder, 'fresh.db')], { wrap }),
      /Cannot write.*disk is full/,
    );
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe('parlor token', () => {
  test('ends the old token and its streams on a busy server', async () => {
    const database = stage.sqlite();
    const server = await stage.serve(database);
    const ada = await server.signUp('Ada');
    const stream = await ada.events((await ada.create({ game: 'tic-tac-toe' })).id);
    await stream.next();
    const traffic = await stage.traffic(server);

    const { stdout, ...outcome } = await run(database, ['token', 'ADA']);
    expect(outcome).toMatchObject({ code: 0, stderr: '' });
    await traffic.finish();
    expect(await stream.next()).toBeNull();
    await ada.get('/v1/players/me').expect(401);
    expect((await new Client(server, { token: stdout.trim() }).read('/v1/players/me')).name).toBe('Ada');
  });

  test('refuses a stranger and a bot, and makes no database', async () => {
    const database = stage.sqlite();
    expectRefusal(await run(database, ['token', 'Ada']), /no database at/);
    expect(readdirSync(dirname(database.path))).toEqual([]);
    migrateSqlite(database.path);
    expectRefusal(await run(database, ['token', 'Ada']), /No player is called "Ada"/);
    expectRefusal(await run(database, ['token', 'bot:expert']), /has no token/);
  });
});
