import { TestServer } from '../support/server';
import { query, releasedDatabase } from './released-database';

/** With the key and the skeleton that the release of format 3 gave each. */
const STORED = [
  ['Alice', 'alice', 'allce'],
  ['Ali\u03F2e', 'aliσe', 'alloe'],
  ['\u03F9arol', 'σarol', 'ʃarol'],
];

test('doubles that an earlier release let in keep their names, and from now on keep their like out', async () => {
  const server = new TestServer();
  server.database = await releasedDatabase('format-3');
  for (const [name, key, skeleton] of STORED)
    await query(
      server.database,
      `INSERT INTO "Player" ("id", "name", "nameKey", "skeleton", "createdAt")
        VALUES ('old ${key}', '${name}', '${key}', '${skeleton}', '2026-01-01T00:00:00.000+00:00')`,
    );
  await server.start();
  try {
    for (const [name] of STORED)
      expect((await server.guest.read(`/v1/players/${encodeURIComponent(name)}`)).name).toBe(name);
    for (const name of ['Carol', 'Al\u0456\u03F2e'])
      expect((await server.guest.post('/v1/players', { name })).body.code).toBe('name-taken');
  } finally {
    await server.stop();
  }
});
