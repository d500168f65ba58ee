import { useServer } from '../../support/server';
import { heardMoves } from './following';
import { holding, ME, numbersOf, OPEN, pathOf, signUps, UNO_SEED, upTo, verdictOf } from './requests';

const server = useServer();
const war = { game: 'pseudo-war', options: { rounds: 100 } };
let ada, grace, alan;
beforeAll(async () => ([ada, grace, alan] = await signUps(server, 3)));

async function firstEvent(match, query, headers) {
  const stream = await ada.events(match.id, query, headers);
  const event = await stream.next();
  stream.close();
  return event;
}

test('the first event comes at once with no moves, and proxies are told not to buffer', async () => {
  const { match } = await ada.move((await ada.create(war)).id, 'c');
  const stream = await ada.events(match.id);
  expect(stream.headers).toMatchObject({
    'content-type': expect.stringContaining('text/event-stream'),
    'cache-control': expect.stringContaining('no-cache'),
    'x-accel-buffering': 'no',
  });
  expect((await stream.next()).update).toEqual({ game: 'pseudo-war', match, moves: [] });
  stream.close();
});

test('each change is an event with an id of its own, from the join to the rematch', async () => {
  const match = await ada.create({ ...war, seats: [ME, OPEN] });
  const stream = await server.guest.events(match.id);
  await grace.join(match.id);
  await ada.post(pathOf(match, '/rounds'), { count: 2 });
  await grace.resign(match.id);
  const { body: rematch } = await grace.post(pathOf(match, '/rematch'));

  const events = [];
  for (let done = 0; done < 5; done++) events.push(await stream.next());
  stream.close();
  expect(new Set(events.map(({ id }) => id)).size).toBe(5);
  expect(
    events.map(({ update: { match, moves } }) => [match.status, numbersOf(moves), match.rematchId]),
  ).toEqual([
    ['waiting', [], null],
    ['active', [], null],
    ['active', [1, 2], null],
    ['finished', [3], null],
    ['finished', [], rematch.id],
  ]);
});

test('a stream resumes from ?after=, or from Last-Event-ID, which wins', async () => {
  const match = await ada.create(war);
  await ada.post(pathOf(match, '/rounds'), { count: 3 });
  const { id } = await firstEvent(match);
  await ada.post(pathOf(match, '/rounds'), { count: 2 });
  const resumed = async (...how) => numbersOf((await firstEvent(match, ...how)).update.moves);
  expect(await resumed('?after=0')).toEqual(upTo(5));
  expect(await resumed('?after=4')).toEqual([5]);
  expect(await resumed('?after=0', { 'Last-Event-ID': id })).toEqual([4, 5]);
});

test('streams that connect and reconnect while moves are made miss none and repeat none', async () => {
  const match = await ada.create(war);
  const play = async () => {
    for (let done = 0; done < 25; done++) await ada.move(match.id, 'c');
  };
  const followers = [1, 2, 3, 7, Infinity].map((events) => heardMoves(server.guest, match, 100, events));
  await Promise.all(upTo(4).map(play));
  expect(await Promise.all(followers)).toEqual(Array(5).fill(upTo(100)));
});

test('a move that lands while a stream is making its first read is not lost', async () => {
  const match = await ada.create(war);
  const { matches } = server.running.store;
  jest.spyOn(matches, 'current').mockImplementationOnce(async (id) => {
    const stale = await matches.current(id);
    await ada.move(id, 'c');
    return stale;
  });
  const stream = await ada.events(match.id);
  expect((await stream.next()).update.match.moveCount).toBe(0);
  expect(numbersOf((await stream.next()).update.moves)).toEqual([1]);
  stream.close();
});

test('a restart ends a stream, which then resumes where it was', async () => {
  const match = await ada.create(war);
  const stream = await ada.events(match.id);
  await stream.next();
  await ada.move(match.id, 'c');
  const { id } = await stream.next();
  await server.restart();
  expect(await stream.next()).toBeNull();
  await ada.move(match.id, 'c');
  expect(numbersOf((await firstEvent(match, '', { 'Last-Event-ID': id })).update.moves)).toEqual([2]);
});

test('a stream shows a seat only for as long as its reader has that seat', async () => {
  const match = await ada.create({ game: 'uno-express', seed: UNO_SEED, seats: [ME, OPEN, OPEN] });
  await grace.join(match.id);
  const stream = await grace.events(match.id, '?seat=1');
  expect((await stream.next()).update.match.you).toBe(1);
  await grace.resign(match.id);
  await alan.join(match.id);
  await (await server.signUp()).join(match.id);
  for (let done = 0; done < 2; done++) await stream.next();
  expect((await stream.next()).update.match).toMatchObject({
    status: 'active',
    you: null,
    view: { hand: null },
  });
  stream.close();
});

test('a stream that cannot open is refused like any request, and holds nothing', async () => {
  const path = pathOf(await ada.create(war), '/events');
  expect(await verdictOf(ada.get(pathOf({ id: 'nothing' }, '/events')))).toBe('not-found');
  expect(await verdictOf(ada.get(`${path}?seat=1`))).toBe('forbidden');
  expect(await verdictOf(ada.get(path).set('Last-Event-ID', 'yesterday'))).toBe('invalid-request');
  await holding(server, 0);
});

test('an idle stream gets heartbeats', async () => {
  const match = await ada.create(war);
  const intervals = jest.spyOn(globalThis, 'setInterval');
  const response = await fetch(server.url + pathOf(match, '/events'));
  const [beat] = intervals.mock.calls.find(([, ms]) => ms === 15_000);
  intervals.mockRestore();
  beat();
  let text = '';
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    if (/\n\n:.*\n\n$/.test((text += piece))) break;
  }
  expect(text.split('\n\n')).toEqual([expect.stringContaining('event: update'), ': heartbeat', '']);
});
