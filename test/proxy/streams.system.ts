import { heardMoves } from '../api/matches/following';
import { held, holding, numbersOf, pathOf, signUps, upTo } from '../api/matches/requests';
import { useServer } from '../support/server';
import { startNginx } from './nginx';

const server = useServer();
const war = { game: 'pseudo-war', options: { rounds: 40 } };
let nginx, ada, grace;

beforeAll(async () => {
  server.env.PORT = new URL(server.url).port;
  nginx = await startNginx(server.url);
  [ada, grace] = (await signUps(server, 2)).map((player) => player.on(nginx));
});
afterAll(() => nginx?.stop());

test('each event gets through before the next move is made', async () => {
  const match = await ada.create(war);
  const stream = await ada.events(match.id);
  expect(stream.headers.server).toContain('nginx');
  expect((await stream.next()).update.match).toEqual(match);
  for (let done = 0; done < 3; done++) {
    const update = await ada.move(match.id, 'c');
    expect((await stream.next()).update).toEqual(update);
  }
  stream.close();
});

test('streams that reconnect while moves are made miss none and repeat none', async () => {
  const match = await ada.create(war);
  const followers = [1, 3, Infinity].map((events) => heardMoves(grace, match, 40, events));
  for (let done = 0; done < 40; done++) await ada.move(match.id, 'c');
  expect(await Promise.all(followers)).toEqual(Array(3).fill(upTo(40)));
});

test('a stream ends when the server restarts, and resumes where it was', async () => {
  const match = await ada.create(war);
  await ada.move(match.id, 'c');
  const stream = await ada.events(match.id);
  const { id } = await stream.next();
  await server.restart();
  expect(await stream.next()).toBeNull();
  await ada.move(match.id, 'c');
  const resumed = await ada.events(match.id, '', { 'Last-Event-ID': id });
  expect(numbersOf((await resumed.next()).update.moves)).toEqual([2]);
  resumed.close();
});

test('a wait is answered by a move', async () => {
  const match = await ada.start({ game: 'tic-tac-toe' }, grace);
  const { answer } = await held(server, grace.get(pathOf(match, `?afterVersion=${match.version}&wait=30`)));
  await ada.move(match.id, 'b2');
  expect((await answer).body.moveCount).toBe(1);
});

test('a reader who hangs up on nginx frees their place on the server', async () => {
  const stream = await ada.events((await ada.create(war)).id);
  await holding(server, 1);
  stream.close();
  await holding(server, 0);
  expect(server.running.services.watch.feed.matches.keys()).toEqual([]);
});
