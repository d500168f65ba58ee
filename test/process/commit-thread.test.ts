import { statSync } from 'node:fs';
import { raw } from '@prisma/client/runtime/client';
import Sqlite from 'better-sqlite3';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { writeSqlite } from '../../src/store/database/sqlite/writer';
import { useServer } from '../support/server';
import { useStage } from './stage';

const stage = useStage();
const server = useServer();

test('a write whose thread dies gets 503, and the next has a new thread', async () => {
  const ada = await server.signUp();
  const { thread } = server.running.store;
  jest.spyOn(thread.worker, 'postMessage').mockImplementationOnce(() => void thread.worker.terminate());
  await ada.post('/v1/matches', { game: 'pseudo-war' }).expect(503);
  await ada.create({ game: 'pseudo-war' });
  expect(await ada.readAll('/v1/matches')).toHaveLength(1);
});

test("SQLite's log is cut back once a long read by another program has ended", async () => {
  const { path } = stage.sqlite();
  migrateSqlite(path);
  const writer = stage.kept(writeSqlite(path), (opened) => opened.close());
  const write = (sql) => writer.transact(({ run }) => run(raw(sql)));
  const megabytes = () => statSync(`${path}-wal`).size / 1e6;
  await write('CREATE TABLE ballast (bytes)');
  const reader = new Sqlite(path).exec('BEGIN; SELECT * FROM Player');
  await write('INSERT INTO ballast VALUES (zeroblob(80000000))');
  expect(megabytes()).toBeGreaterThan(80);
  reader.close();
  for (let commit = 0; commit < 2; commit++) await write('INSERT INTO ballast VALUES (1)');
  expect(megabytes()).toBeLessThan(66);
});
