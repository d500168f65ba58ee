import { createHash } from 'node:crypto';
import { raw } from '@prisma/client/runtime/client';
import Sqlite from 'better-sqlite3';
import { migrateSqlite } from '../../src/store/database/sqlite/migrate';
import { writeSqlite } from '../../src/store/database/sqlite/writer';
import { expectExactly } from './audit';
import { useStage } from './stage';

const stage = useStage();

test('twenty kills under load lose nothing that was acknowledged, and store nothing twice', async () => {
  const database = stage.sqlite();
  const server = await stage.serve(database);
  const traffic = await stage.traffic(server);
  for (const byte of createHash('sha256').update('kills').digest().subarray(0, 20)) {
    await traffic.advance(1 + (byte % 64));
    await server.stop('SIGKILL');
    await server.start({ samePort: true });
  }
  await expectExactly(traffic, server);

  const file = stage.kept(new Sqlite(database.path), (opened) => opened.close());
  expect(file.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(file.pragma('foreign_key_check')).toEqual([]);
}, 300_000);

test('a move that is retried after a kill gets its first answer, and is played once', async () => {
  const server = await stage.serve(stage.sqlite());
  const ada = await server.signUp();
  const { id } = await ada.create({ game: 'pseudo-war' });
  const move = () => ada.post(`/v1/matches/${id}/moves`, 'c').set('Idempotency-Key', 'first').expect(201);
  const first = await move();
  await server.stop('SIGKILL');
  await server.start();
  expect((await move()).body).toEqual(first.body);
  expect((await ada.read(`/v1/matches/${id}`)).moveCount).toBe(1);
});

// A kill leaves the system's cache intact, so only this setting shows that a power cut would lose nothing.
test('the writing connection syncs every commit', async () => {
  const FULL = 2;
  const { path } = stage.sqlite();
  migrateSqlite(path);
  const writer = stage.kept(writeSqlite(path), (opened) => opened.close());
  const [{ synchronous }] = await writer.transact(({ run }) => run(raw('PRAGMA synchronous')));
  expect(await writer.transact(({ run }) => run(raw('PRAGMA fullfsync')))).toEqual([{ fullfsync: 1 }]);
  expect(Number(synchronous)).toBe(FULL);
});
