import { once } from 'node:events';
import { request } from 'node:http';
import { eventually } from '../../support/client';
import { CLUSTER_URL } from '../../support/database';
import { TestServer, useServer } from '../../support/server';
import { pathOf, SECOND, signUps } from '../matches/requests';

// A move that arrived in time counts, however long the server then keeps it waiting.

const server = useServer();
let ada, grace, match;
beforeEach(async () => {
  [ada, grace] = await signUps(server, 2);
  match = await ada.start({ game: 'tic-tac-toe', clock: { seconds: 2, onTimeout: 'forfeit' } }, grace);
  await ada.move(match.id, 'a1');
  await grace.move(match.id, 'b2');
});
afterEach(() => jest.restoreAllMocks());

const statusOf = async () => (await ada.read(pathOf(match))).status;

/** Sends a move that the node does not get round to. Returns what lets it go on, and gives its status. */
async function delayed(player, node = server) {
  const { play } = node.running.services;
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  const spy = jest
    .spyOn(play, 'move')
    .mockImplementationOnce((...given) => gate.then(() => play.move(...given)));
  const answer = player
    .on(node)
    .post(pathOf(match, '/moves'), 'c3')
    .then(({ status }) => status);
  await eventually(() => spy.mock.calls.length > 0);
  return () => (release(), answer);
}

test('the clock waits for a move that arrived in time', async () => {
  await server.advance(SECOND);
  const proceed = await delayed(ada);
  await server.advance(10 * SECOND);
  expect([await statusOf(), await proceed()]).toEqual(['active', 201]);
});

test('a move that is sent later does not slip in meanwhile', async () => {
  const proceed = await delayed(ada);
  await server.advance(10 * SECOND);
  await ada.post(pathOf(match, '/moves'), 'b1').expect(409);
  expect([await statusOf(), await proceed()]).toEqual(['finished', 409]);
});

test('nor does one that was begun in time, and finished later', async () => {
  const upload = request(server.url + pathOf(match, '/moves'), {
    method: 'POST',
    headers: ada.headers,
    agent: false,
  });
  upload.write('b');
  await eventually(() => server.running.services.clocks.arrivals.length === 1);
  const proceed = await delayed(ada);
  await server.advance(10 * SECOND);
  const [response] = await once(upload.end('1'), 'response');
  expect([response.resume().statusCode, await proceed()]).toEqual([409, 409]);
});

test("the time that a move waits is not taken from the next player's turn", async () => {
  const { storage } = server.running.services.budgets;
  jest.spyOn(storage, 'wait').mockImplementationOnce(async () => void (server.now += 5 * SECOND));
  const { deadline } = (await ada.move(match.id, 'c3')).match;
  expect([deadline, (await grace.read(pathOf(match))).deadline]).toEqual(
    Array(2).fill(new Date(server.now + 2 * SECOND).toISOString()),
  );
});

test('the clock does not wait for more than 30 seconds', async () => {
  const proceed = await delayed(ada);
  await server.advance(32 * SECOND);
  expect([await statusOf(), await proceed()]).toEqual(['finished', 409]);
});

test("it does not wait for the opponent's request", async () => {
  const proceed = await delayed(grace);
  await server.advance(2 * SECOND);
  expect([await statusOf(), await proceed()]).toEqual(['finished', 409]);
});

test('it does not wait for a move that has not arrived whole', async () => {
  const upload = request(server.url + pathOf(match, '/moves'), {
    method: 'POST',
    headers: ada.headers,
    agent: false,
  });
  upload.on('error', () => {}).write('c');
  await eventually(() => server.running.services.clocks.arrivals.length === 1);
  await server.advance(2 * SECOND);
  upload.destroy();
  expect(await statusOf()).toBe('finished');
});

(CLUSTER_URL ? describe : describe.skip)('with two nodes', () => {
  let other;
  beforeEach(async () => {
    other = await Object.assign(new TestServer(), { database: server.database, now: server.now }).start();
  });
  afterEach(() => other.running.close());

  test('the clock waits for a move that has arrived at the other', async () => {
    const proceed = await delayed(ada, other);
    await other.advance(3 * SECOND);
    await server.advance(3 * SECOND);
    expect([await statusOf(), await proceed()]).toEqual(['active', 201]);
  });

  test('and for five seconds for a node that has gone silent', async () => {
    await server.advance(5 * SECOND);
    expect(await statusOf()).toBe('active');
    await server.advance(1);
    expect(await statusOf()).toBe('finished');
  });
});
