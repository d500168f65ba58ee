import { readdirSync } from 'node:fs';
import { FIXTURES, releasedDatabase } from '../../releases/released-database';
import { TestServer } from '../../support/server';
import { ndjsonRows } from './downloads';
import { scan } from './plain-scan';

test.each(readdirSync(FIXTURES))(
  'the results that %s stored are filtered, grouped and exported',
  async (release) => {
    const server = new TestServer();
    server.database = await releasedDatabase(release);
    await server.start();
    try {
      const results = await server.guest.readAll('/v1/results');
      expect(results).not.toEqual([]);
      for (const { reason, seats, options } of results) {
        const pairs = Object.entries(options).map(([name, value]) => [`options.${name}`, value]);
        const filters = { reason, seats: seats.length, ...Object.fromEntries(pairs) };
        expect(await server.guest.readAll(`/v1/results?${new URLSearchParams(filters)}`)).toEqual(
          scan(results, filters),
        );
      }
      const total = (items, field) => items.reduce((sum, item) => sum + item[field], 0);
      expect(total(await server.guest.readAll('/v1/stats/groups?by=opening'), 'matches')).toBe(
        results.length,
      );
      expect(await ndjsonRows(server, '/v1/moves/export')).toHaveLength(total(results, 'moveCount'));
    } finally {
      await server.stop();
    }
  },
);
