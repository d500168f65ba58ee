import { useServer } from '../../support/server';
import { pathOf, SECOND, signUps, tallyOf, UNO_SEED, upTo } from '../matches/requests';
import { battle } from './battles';

const server = useServer({ STORAGE_LIMIT: '1' });
/** About 0.7 MB. */
const LARGE = battle(60);

test('past STORAGE_LIMIT, large writes get 429 until the time that it names; others and ordinary play go on', async () => {
  const [ada, grace] = await signUps(server, 2);
  expect(await tallyOf(upTo(5).map(() => ada.post('/v1/matches', LARGE)))).toEqual({
    201: 2,
    'rate-limited': 3,
  });
  expect(await ada.readAll('/v1/matches')).toHaveLength(2);

  await grace.create(LARGE);
  // With some deals, the bot's reply is so long that it counts as a large write.
  const match = await ada.create({ game: 'uno-express', seed: UNO_SEED });
  await ada.post(pathOf(match, '/moves'), match.legalMoves[0]).set('Idempotency-Key', 'move').expect(201);

  const { headers } = await ada.post('/v1/matches', LARGE).expect(429);
  await server.advance((headers['retry-after'] - 5) * SECOND);
  await ada.post('/v1/matches', LARGE).expect(429);
  await server.advance(5 * SECOND);
  await ada.create(LARGE);
});

test("a clock's moves are charged to the match's creator, and put off no other clock", async () => {
  const [ada, grace] = await signUps(server, 2);
  const clock = { seconds: 1, onTimeout: 'move' };
  const large = await Promise.all(upTo(3).map(() => ada.create({ ...battle(400, 'me'), clock })));
  const ordinary = await grace.create({ game: 'pseudo-war', clock });
  await server.advance(SECOND);
  const counts = await Promise.all(
    [...large, ordinary].map(async (one) => (await ada.read(pathOf(one))).moveCount),
  );
  expect([counts.slice(0, 3).sort(), counts[3]]).toEqual([[0, 0, 1], 1]);
});
