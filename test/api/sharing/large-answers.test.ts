import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { STALL } from '../../../src/http/responses/send';
import { Views } from '../../../src/match/views';
import { eventually } from '../../support/client';
import { useServer } from '../../support/server';
import { callerOf, ME, numbersOf, pathOf, signUps, upTo } from '../matches/requests';
import { battle } from './battles';

const server = useServer();
let ada, grace;
beforeAll(async () => ([ada, grace] = await signUps(server, 2)));
afterEach(() => jest.restoreAllMocks());

const inPieces = ({ headers }) => headers['transfer-encoding'] === 'chunked';

test('a large answer comes in pieces, and is the same whichever way it is asked for', async () => {
  const match = await ada.create(battle(40, 'me'));
  const playing = () =>
    ada.post(pathOf(match, '/rounds'), { count: 9 }).set('Idempotency-Key', 'all').expect(201);
  const played = await playing();
  const { moves } = played.body;
  expect([inPieces(played), numbersOf(moves)]).toEqual([true, upTo(played.body.match.moveCount)]);
  expect((await playing()).text).toBe(played.text);

  const transcript = await grace.get(pathOf(match, '/transcript'));
  expect([inPieces(transcript), transcript.body.moves]).toEqual([true, moves]);
  expect(await grace.readAll(pathOf(match, '/moves?limit=2'))).toEqual(moves);
  const rounds = await grace.readAll(pathOf(match, '/rounds?limit=2'));
  expect(rounds.map(({ events }) => events)).toEqual(moves.map(({ events }) => events));
  expect(await grace.read(pathOf(match, '/rounds/2'))).toEqual(rounds[1]);
  expect((await grace.text(pathOf(match, '/rounds/2'))).split('\n')).toHaveLength(
    rounds[1].events.length + 2,
  );
  const stream = await grace.events(match.id, '?after=1');
  expect((await stream.next()).update.moves).toEqual(moves.slice(1));
  stream.close();

  const receipt = await server.running.store.receipts.find({ playerId: ada.id, key: 'all', at: server.now });
  expect(receipt.answer.length).toBeLessThan(played.text.length / 10);
});

test('a long list of moves keeps its secrets from each reader', async () => {
  const match = await ada.start({ game: 'rock-paper-scissors', options: { rounds: 200 } }, grace);
  const { play } = server.running.services;
  for (let round = 0; round < 101; round++)
    for (const player of [ada, grace]) await play.move(callerOf(server, player), match.id, 'rock', {});
  await ada.move(match.id, 'paper');
  const lastSeenBy = async (viewer) => {
    const stream = await viewer.events(match.id, '?after=0');
    const { moves } = (await stream.next()).update;
    stream.close();
    return [moves.length, moves.at(-1).move?.shape];
  };
  expect([await lastSeenBy(ada), await lastSeenBy(grace), await lastSeenBy(server.guest)]).toEqual([
    [203, 'paper'],
    [203, undefined],
    [203, undefined],
  ]);
});

test.each([1, 600])('an update of %i rounds is made once for all its spectators', async (count) => {
  const match = await ada.create({ game: 'pseudo-war', options: { rounds: 1000 } });
  const streams = await Promise.all(upTo(8).map(() => server.guest.events(match.id)));
  for (const stream of streams) await stream.next();
  const shown = jest.spyOn(Views.prototype, 'moves');
  await ada.post(pathOf(match, '/rounds'), { count }).expect(201);
  for (const stream of streams) expect(numbersOf((await stream.next()).update.moves)).toEqual(upTo(count));
  for (const stream of streams) stream.close();
  // Once for the mover, and once for the others.
  expect(shown.mock.calls.flatMap(([, steps]) => steps)).toHaveLength(2 * count);
});

test('a page of large matches comes in pieces, each match once', async () => {
  const request = { ...battle(9, 'me'), tag: 'large' };
  const made = await Promise.all(upTo(70).map(() => grace.create(request)));
  const page = await grace.get('/v1/matches?tag=large&limit=60');
  expect([inPieces(page), page.body.items.length]).toEqual([true, 60]);
  const ids = made.map(({ id }) => id).sort();
  for (const path of ['/v1/matches?tag=large&limit=60', '/v1/players/me/turns?limit=60'])
    expect((await grace.readAll(path)).flatMap(({ id, tag }) => (tag ? [id] : [])).sort()).toEqual(ids);
});

test('an answer that is not read is not made further, and is then dropped', async () => {
  const match = await ada.create(battle(833));
  const { answers } = server.running.services;
  const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
  jest.replaceProperty(STALL, 'ms', 500);
  socket.pause().write(`GET ${pathOf(match, '/transcript')} HTTP/1.1\r\nHost: parlor\r\n\r\n`);
  await eventually(() => answers.open.total === 1);
  await eventually(() => answers.open.total === 0);
  await once(socket.resume(), 'close').catch(() => {});
  expect([socket.bytesRead < 12_000_000, answers.unreadInAll]).toEqual([true, 0]);
});

test('small answers are still sent whole', async () => {
  const match = await ada.create({ game: 'pseudo-war', seats: [ME, ME] });
  const answers = [
    await ada.post(pathOf(match, '/rounds'), { count: 7 }),
    await ada.get(pathOf(match, '/transcript')),
  ];
  expect(answers.map(inPieces)).toEqual([false, false]);
});

test('pipelined requests are answered in order, and hold nothing once their connection has gone', async () => {
  const match = await ada.create({ game: 'pseudo-war' });
  const { services } = server.running;
  const pipeline = (...paths) => {
    const socket = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    socket.write(paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: parlor\r\n\r\n`).join(''));
    return socket;
  };
  let text = '';
  const orderly = pipeline('/healthz', '/v1/nothing', pathOf(match)).on('data', (bytes) => (text += bytes));
  await eventually(() => text.includes(match.id));
  orderly.destroy();
  expect(text.match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(['200', '404', '200']);

  const streams = pipeline(...Array(5).fill(pathOf(match, '/events')));
  await once(streams, 'data');
  expect(services.load().streams).toBe(1);
  streams.destroy();
  await eventually(() => services.load().streams === 0);
  await once(pipeline(...Array(300).fill(pathOf(match, '/events'))).resume(), 'close').catch(() => {});
});

test('a reader is not dropped for the time that the server takes', async () => {
  const match = await ada.create(battle(40));
  const { moves } = server.running.store;
  jest.replaceProperty(STALL, 'ms', 1000);
  jest
    .spyOn(moves, 'slice')
    .mockImplementationOnce((...range) => sleep(1200).then(() => moves.slice(...range)));
  expect((await ada.read(pathOf(match, '/transcript'))).moves).toHaveLength(match.moveCount);
});

test("past 16 MB of one caller's unanswered writes, theirs get 429 and nobody else's", async () => {
  const [hoarder] = await signUps(server, 1);
  const head = `POST /v1/matches HTTP/1.1\r\nHost: parlor\r\nAuthorization: Bearer ${hoarder.token}\r\nContent-Length: 131072\r\n\r\n`;
  const sockets = upTo(128).map(() => connect(new URL(server.url).port, '127.0.0.1'));
  for (const socket of sockets) socket.write(head);
  const status = async () => (await hoarder.post('/v1/matches', { game: 'chess' })).status;
  await eventually(async () => (await status()) === 429);
  await ada.create({ game: 'pseudo-war' });
  for (const socket of sockets) socket.destroy();
  await eventually(async () => (await status()) === 400);
});
