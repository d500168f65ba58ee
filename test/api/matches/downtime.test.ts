import { eventually } from '../../support/client';
import { useServer } from '../../support/server';
import { DAY, HOUR, ME, OPEN, pathOf, SECOND, signUps } from './requests';

const server = useServer();
let ada, grace;
beforeAll(async () => ([ada, grace] = await signUps(server, 2)));
afterEach(() => jest.restoreAllMocks());

const statusOf = async (match) => (await ada.read(pathOf(match))).status;
const fromNow = (ms) => new Date(server.now + ms).toISOString();

/** Ada is to move, with 40 of her 60 seconds left, and loses if she does not. */
async function running() {
  const match = await ada.start({ game: 'tic-tac-toe', clock: { seconds: 60, onTimeout: 'forfeit' } }, grace);
  await ada.move(match.id, 'a1');
  await grace.move(match.id, 'b2');
  await server.advance(20 * SECOND);
  return match;
}

async function expectToHaveLeft(match, ms) {
  expect(await ada.read(pathOf(match))).toMatchObject({ status: 'active', deadline: fromNow(ms) });
  await server.advance(ms - 1);
  expect(await statusOf(match)).toBe('active');
  await server.advance(1);
  expect(await statusOf(match)).toBe('finished');
}

/** Has the database refuse every write, as it does when the disk is full. Returns what mends it. */
function breakDatabase() {
  const failure = Object.assign(new Error('database or disk is full'), { code: 'SQLITE_FULL' });
  const broken = jest.spyOn(server.running.store.thread, 'commit').mockRejectedValue(failure);
  return () => broken.mockRestore();
}

const tick = () => server.running.services.upkeep.tick();

test('a clock stands still while the server is down, and fires after the restart', async () => {
  const match = await running();
  await server.restart(HOUR);
  await expectToHaveLeft(match, 40 * SECOND);
});

test('each outage is given back once', async () => {
  const match = await running();
  await server.restart(HOUR);
  await server.advance(10 * SECOND);
  await server.restart(5 * SECOND);
  await server.restart();
  await expectToHaveLeft(match, 30 * SECOND);
});

test('a turn that began after an outage gets nothing for it', async () => {
  await server.restart(HOUR);
  await expectToHaveLeft(await running(), 40 * SECOND);
});

test('downtime counts towards neither the day of a waiting match nor the 30 days of a turn', async () => {
  const waiting = await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] });
  const active = await ada.create({ game: 'tic-tac-toe' });
  await server.restart(40 * DAY);
  await server.advance(DAY - 1);
  expect([await statusOf(waiting), await statusOf(active)]).toEqual(['waiting', 'active']);
  await server.advance(1);
  expect([await statusOf(waiting), await statusOf(active)]).toEqual(['aborted', 'active']);
  await server.advance(29 * DAY);
  expect(await statusOf(active)).toBe('aborted');
});

test('a server that was frozen gives the time back as if it had been down', async () => {
  const match = await running();
  server.now += HOUR;
  await tick();
  await expectToHaveLeft(match, 40 * SECOND);
});

test.each([HOUR, SECOND])('a clock stands still while the database is down for %i ms', async (ms) => {
  const match = await running();
  const mend = breakDatabase();
  server.now += ms;
  await expect(tick()).rejects.toThrow('full');
  mend();
  await tick();
  await expectToHaveLeft(match, 40 * SECOND);
});

test('a move that the database could not take is told to nobody, and can be sent again', async () => {
  const match = await running();
  const stream = await grace.events(match.id);
  await stream.next();
  const moving = (square) => ada.post(pathOf(match, '/moves'), square).set('Idempotency-Key', square);
  const mend = breakDatabase();
  const { body, headers } = await moving('c3');
  expect([body.code, headers['retry-after']]).toEqual(['unavailable', '1']);
  expect((await ada.read(pathOf(match))).moveCount).toBe(2);
  mend();
  const { moves } = (await moving('c3').expect(201)).body;
  await grace.resign(match.id);
  expect((await stream.next()).update.moves).toEqual(moves);
  expect((await stream.next()).update.match.status).toBe('finished');
  stream.close();
});

test('a turn that begins before an outage is on record gets only its own share of it', async () => {
  const match = await running();
  server.now += HOUR;
  await ada.move(match.id, 'c3');
  server.now += 5 * SECOND;
  await tick();
  await expectToHaveLeft(match, 60 * SECOND);
});

test('clocks fire while old idempotency keys cannot be cleared away', async () => {
  const match = await running();
  jest.spyOn(server.running.store.receipts, 'prune').mockRejectedValue(new Error('stuck'));
  await expect(server.advance(40 * SECOND)).rejects.toThrow('stuck');
  expect(await statusOf(match)).toBe('finished');
});

test('matches whose clocks cannot fire hold up no others, however many they are', async () => {
  const request = { game: 'pseudo-war', clock: { seconds: 1, onTimeout: 'forfeit' } };
  const match = await running();
  for (let made = 0; made < 100; made += 20)
    await Promise.all(Array.from({ length: 20 }, () => ada.create(request)));
  // As after going back to a release that lacks their rules.
  const { registry } = server.running.services;
  const find = registry.find.bind(registry);
  jest
    .spyOn(registry, 'find')
    .mockImplementation((stored) => (stored.game === request.game ? undefined : find(stored)));
  await expect(server.advance(40 * SECOND)).rejects.toThrow('no version 1');
  expect(await statusOf(match)).toBe('finished');
});

test('once upkeep is started, a clock fires with nothing to prompt it', async () => {
  const match = await running();
  await server.advance(40 * SECOND - 1);
  const { upkeep } = server.running.services;
  upkeep.start();
  server.now += 1;
  await eventually(async () => (await statusOf(match)) !== 'active');
  await upkeep.stop();
  expect((await ada.read(pathOf(match, '/result'))).reason).toBe('timeout');
});
