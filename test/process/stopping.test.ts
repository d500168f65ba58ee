import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { eventually } from '../support/client';
import { testOnPosix } from '../support/platform';
import { expectExactly } from './audit';
import { metric, useStage } from './stage';

const stage = useStage();

testOnPosix(
  'SIGTERM answers the writes in flight, ends streams, waits and simulations, and exits',
  async () => {
    const database = stage.sqlite();
    const server = await stage.serve(database);
    const ada = await server.signUp();
    const { id, version } = await ada.create({ game: 'pseudo-war' });
    const stream = await ada.events(id);
    await stream.next();
    const waiting = ada.read(`/v1/matches/${id}?afterVersion=${version}&wait=60`);
    const endless = { game: 'pseudo-war', options: { rounds: 1000 }, bots: ['bot:random', 'bot:random'] };
    const simulation = ada
      .post('/v1/simulations', { ...endless, matches: 100_000 })
      .then(({ status }) => status);
    await eventually(async () => (await metric(server, 'parlor_open_streams')) === 2);
    await eventually(async () => (await metric(server, 'parlor_heavy_jobs')) === 1);

    // The lock keeps the move in flight until the server has begun to stop.
    const file = new Sqlite(database.path).exec('BEGIN IMMEDIATE');
    const move = ada.post(`/v1/matches/${id}/moves`, 'c').then(({ status }) => status);
    let answered = false;
    move.finally(() => (answered = true));
    await eventually(async () => answered || (await metric(server, 'parlor_queued_writes')) > 0);
    const exited = server.stop();
    expect(await stream.next()).toBeNull();
    file.close();

    expect((await waiting).version).toBe(version);
    expect(await simulation).toBe(503);
    expect(await exited).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('"stopped"') });
    expect(existsSync(`${database.path}-wal`)).toBe(false);
    await server.start();
    // On a very busy machine, the move may have given up on the lock first.
    expect((await ada.read(`/v1/matches/${id}`)).moveCount).toBe({ 201: 1, 503: 0 }[await move]);
  },
);

testOnPosix('Ctrl-C under load, even pressed twice, loses nothing', async () => {
  const server = await stage.serve(stage.sqlite());
  const traffic = await stage.traffic(server);
  await traffic.advance(100);
  server.child.kill('SIGINT');
  expect(await server.stop('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  await server.start({ samePort: true });
  await expectExactly(traffic, server);
});
