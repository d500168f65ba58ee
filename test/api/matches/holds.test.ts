import { Client, eventually } from '../../support/client';
import { useServer } from '../../support/server';
import { held, holding, pathOf, SECOND, signUps, verdictOf } from './requests';

// What open streams and waits cost, and how they end.

const server = useServer({ STREAM_LIMIT: '3' });
let ada, grace, match, waits;
beforeEach(async () => {
  await holding(server, 0);
  [ada, grace] = await signUps(server, 2);
  match = await ada.start({ game: 'tic-tac-toe' }, grace);
  waits = (seconds) => [
    pathOf(match, `?afterVersion=${match.version}&wait=${seconds}`),
    `/v1/players/me/turns?wait=${seconds}`,
  ];
});

/** Opens a stream and both kinds of wait for Grace, whose turn it is not. */
async function holdAll() {
  const stream = await grace.events(match.id);
  await stream.next();
  const hangUp = new AbortController();
  const answers = waits(60).map((path) =>
    fetch(server.url + path, { headers: grace.headers, signal: hangUp.signal }).then(
      ({ status }) => status,
      () => 'hung up',
    ),
  );
  await holding(server, 3);
  return { stream, answers: Promise.all(answers), hangUp };
}

/** Counts every query of the reading client but those for tokens, whose cache runs out in real time. */
async function readsDuring(work) {
  const queries = jest.spyOn(server.running.store.database.reader, '_request');
  const { matches, moves } = server.running.store;
  const raw = [matches, moves].map((part) => jest.spyOn(part, 'query'));
  await work();
  const calls = [queries, ...raw].flatMap(({ mock }) => mock.calls);
  jest.restoreAllMocks();
  return calls.filter(([{ model }]) => model !== 'Player').length;
}

test('waiting reads no more from the database than asking once', async () => {
  const stream = await grace.events(match.id);
  await stream.next();
  const asking = (seconds) => async () => {
    await Promise.all(waits(seconds).map((path) => grace.read(path)));
    for (let done = 0; done < 3; done++) await server.advance(SECOND);
  };
  const waiting = await readsDuring(asking(1.2));
  stream.close();
  await holding(server, 0);
  expect(waiting).toBeGreaterThan(0);
  expect(waiting).toBe(await readsDuring(asking(0)));
});

test('telling streams of a move reads nothing', async () => {
  const unheard = await readsDuring(() => ada.move(match.id, 'a1'));
  const streams = await Promise.all([ada, grace, server.guest].map((viewer) => viewer.events(match.id)));
  for (const stream of streams) await stream.next();
  const heard = await readsDuring(async () => {
    await grace.move(match.id, 'b2');
    for (const stream of streams) await stream.next();
  });
  for (const stream of streams) stream.close();
  expect(heard).toBe(unheard);
});

test('a closed connection frees all that it held', async () => {
  const { stream, answers, hangUp } = await holdAll();
  const { feed, streams } = server.running.services.watch;
  const listened = () => [feed.matches, feed.players, streams.byToken].flatMap((topics) => topics.keys());
  await eventually(() => listened().length === 3);
  stream.close();
  hangUp.abort();
  await answers;
  await holding(server, 0);
  expect(listened()).toEqual([]);
});

test('past STREAM_LIMIT an address must close one first, but can still read and move', async () => {
  const { stream, answers } = await holdAll();
  for (const path of [pathOf(match, '/events'), ...waits(60)]) {
    const { body, headers } = await ada.get(path);
    expect([body.code, headers['retry-after']]).toEqual(['rate-limited', '1']);
  }
  expect(await verdictOf(ada.get(pathOf(match)))).toBe(200);
  stream.close();
  await holding(server, 2);
  expect(await verdictOf(ada.get(waits(0.01)[0]))).toBe(200);
  await ada.move(match.id, 'b2');
  expect(await answers).toEqual([200, 200]);
});

test("a replaced token's streams and waits end at once, and the new token plays on", async () => {
  const { stream, answers } = await holdAll();
  const { body } = await grace.post('/v1/players/me/token').expect(201);
  expect(await stream.next()).toBeNull();
  expect(await answers).toEqual([401, 401]);
  expect(await verdictOf(grace.get(pathOf(match, '/events')))).toBe('unauthenticated');
  expect((await new Client(server, body).read(pathOf(match))).you).toBe(1);
});

test("replacing a token leaves other people's waits alone", async () => {
  const { answer } = await held(server, ada.get(waits(60)[0]));
  await grace.post('/v1/players/me/token').expect(201);
  await ada.move(match.id, 'b2');
  expect((await answer).body.moveCount).toBe(1);
});

test('a token that another process replaced ends its streams and waits at the next upkeep', async () => {
  const { stream, answers } = await holdAll();
  await server.running.store.players.replaceToken(grace.id, { hash: 'another hash' }, server.now);
  await server.advance(SECOND);
  expect(await stream.next()).toBeNull();
  expect(await answers).toEqual([401, 401]);
});

test('a server that stops answers its waits as they stand', async () => {
  const { stream, answers } = await holdAll();
  await server.restart();
  expect(await stream.next()).toBeNull();
  expect(await answers).toEqual([200, 200]);
});
