import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { eventually } from '../support/client';
import { useServer } from '../support/server';

const BOT = join(__dirname, '../../docs/examples/bot.mjs');

const server = useServer();
const bots = [];
afterEach(() => Promise.all(bots.splice(0).map(({ child, exited }) => (child.kill(), exited))));

function startBot(game, url = server.url, flags = []) {
  const child = spawn(process.execPath, [...flags, BOT, url, game], { stdio: ['ignore', 'ignore', 'pipe'] });
  const bot = { child, stderr: '', exited: once(child, 'close') };
  child.stderr.on('data', (text) => (bot.stderr += text));
  bots.push(bot);
  return bot;
}

const isListed = async (path) => (await server.guest.read(path)).items.length > 0;

test('the bot finds an opponent, plays on through a restart of the server, and looks for the next', async () => {
  const game = 'tic-tac-toe';
  const lobby = `/v1/matches?joinable=true&game=${game}`;
  startBot(game);
  await eventually(() => isListed(lobby));
  const ada = await server.signUp();
  let { body: match } = await ada.post('/v1/matchmaking', { game }).expect(200);

  server.env.PORT = new URL(server.url).port;
  while (match.status === 'active') {
    if (match.legalMoves.length === 0) {
      match = await ada.read(`/v1/matches/${match.id}?afterVersion=${match.version}&wait=30`);
      continue;
    }
    if (match.moveCount === 3) await server.restart();
    ({ match } = await ada.move(match.id, match.legalMoves[0]));
  }
  expect(match.result.reason).toBe('played-out');
  await eventually(() => isListed(lobby));
});

test('two copies find each other and finish a match', async () => {
  const copies = [startBot('uno-express'), startBot('uno-express')];
  const results = '/v1/results?game=uno-express';
  await eventually(() => isListed(results));
  expect((await server.guest.read(results)).items[0]).toMatchObject({ reason: 'played-out', rated: true });
  expect(copies.map(({ stderr }) => stderr)).toEqual(['', '']);
});

test('asked for a game that does not exist, it stops and says which do', async () => {
  const bot = startBot('chess');
  expect(await bot.exited).toEqual([1, null]);
  expect(bot.stderr).toContain('rock-paper-scissors');
});

test('it gives up on an answer that never starts or never ends, and asks again with the same key', async () => {
  const keys = [];
  const dead = createServer((request, response) => {
    if (keys.push(request.headers['idempotency-key']) === 2) response.write('{');
  }).listen(0, '127.0.0.1');
  await once(dead, 'listening');
  const hurried = 'const { timeout } = AbortSignal; AbortSignal.timeout = (ms) => timeout(ms / 20);';
  startBot('tic-tac-toe', `http://127.0.0.1:${dead.address().port}`, [
    `--import=data:text/javascript,${hurried}`,
  ]);
  try {
    await eventually(() => keys.length >= 3);
    expect(new Set(keys).size).toBe(1);
  } finally {
    dead.close().closeAllConnections();
  }
});
