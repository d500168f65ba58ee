import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { migrationsFor } from '../../src/store/database/migrations';
import { pathTo, playThrough } from '../api/tournaments/steps';
import { Client, playOut } from '../support/client';
import { expectFileVerified, expectVerified } from '../support/proof';
import { TestServer } from '../support/server';
import { tablesWith } from '../support/tables';
import { FIXTURES, query, releasedDatabase } from './released-database';

/** Wording may change between releases, and a running clock gets back the time since the recording. */
function lasting(key, value) {
  if (key === 'text' || (key === 'note' && value !== null)) return undefined;
  if (!value?.deadline) return value;
  const { deadline, version, ...rest } = value;
  return rest;
}

describe.each(readdirSync(FIXTURES))('what %s stored', (release) => {
  const folder = join(FIXTURES, release);
  const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'), lasting);
  const { recordedAt, tokens, answers, retry, tournamentRetry = retry } = read('answers.json');
  const transcripts = readdirSync(folder).filter((name) => name.endsWith('.transcript.json'));
  const server = new TestServer();
  const [ada, grace] = tokens.map((token) => new Client(server, { token }));

  beforeAll(async () => {
    server.database = await releasedDatabase(release);
    server.now = recordedAt + 60_000;
    await server.start();
  });
  afterAll(() => server.stop());

  test('its tokens work, and every answer still holds all that it did', async () => {
    for (const [path, answer] of Object.entries(answers)) expect(await ada.read(path)).toMatchObject(answer);
  });

  test('the migrations that it applied are unchanged, line endings included', async () => {
    const ledger = 'SELECT "checksum" FROM "_prisma_migrations" ORDER BY "migration_name"';
    const ours = migrationsFor(server.database.path ? 'sqlite' : 'postgresql');
    expect(await query(server.database, ledger)).toEqual(ours.map(({ checksum }) => ({ checksum })));
  });

  test('a retry still gets its first answer', async () => {
    for (const { path, body, key, answer } of new Set([retry, tournamentRetry]))
      expect((await ada.post(path, body).set('Idempotency-Key', key).expect(201)).body).toMatchObject(answer);
  });

  test.each(transcripts)('%s verifies, and is what the database gives', async (name) => {
    expectFileVerified(server, readFileSync(join(folder, name)));
    const transcript = read(name);
    expect(await ada.read(`/v1/matches/${transcript.matchId}/transcript`)).toMatchObject(transcript);
  });

  test('its running tournaments can be paused and resumed', async () => {
    for (const tournament of await ada.readAll('/v1/tournaments?status=running'))
      for (const verb of ['/pause', '/resume']) await ada.post(pathTo(tournament, verb)).expect(200);
  });

  test('its unfinished matches can be joined and played out, and then verify', async () => {
    for (const { id } of await ada.readAll('/v1/matches?status=waiting')) await grace.join(id);
    const active = await ada.readAll('/v1/matches?status=active');
    expect(active.length).toBeGreaterThan(5);
    for (const { id } of active) {
      expect((await playOut(id, ada, grace)).status).toBe('finished');
      await expectVerified(server, id);
    }
  });

  test('its tournaments can be played to their ends', async () => {
    for (const tournament of await ada.readAll('/v1/tournaments')) {
      if (answers[pathTo(tournament)].status !== 'running') continue;
      await Promise.all(
        [ada, grace].map((player) => playThrough(player, tournament, ({ legalMoves }) => legalMoves[0])),
      );
      expect((await ada.read(pathTo(tournament))).status).toBe('finished');
    }
  });

  test('its aborted matches have a reason, its names keep doubles out, and its players can be erased', async () => {
    const [{ abort }] = await ada.readAll('/v1/matches?status=aborted');
    expect(abort.reason).toBe(['format-1', 'format-2'].includes(release) ? 'unknown' : 'cancelled');
    await server.guest.post('/v1/players', { name: '\u0410da' }).expect(409);
    await ada.request('delete', '/v1/players/me').expect(204);
    expect(await tablesWith(server.database, /\bAda\b/i)).toEqual([]);
    for (const { matchId } of await grace.readAll('/v1/results')) await expectVerified(server, matchId);
  });
});
