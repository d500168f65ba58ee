// What one caller can do to the others. Each case has a server of its own, with a heap of 256 MB.
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Match } from '../../src/contract/types';
import { Connection } from '../support/connection';
import { latenciesFor, parlorPair } from '../support/load';
import { type Running, using } from '../support/processes';
import { median, printHeading, printRow, printTarget } from '../support/report';
import { bystanderDuring } from './bystander';

const NAME = '🦊'.repeat(32);
const team = (size: number, health: number, attacks: number): object => ({
  heroes: Array(size).fill({
    name: NAME,
    health,
    attacks: Array(attacks).fill({ name: NAME, min: 0, max: 1 }),
  }),
});
const bots = (player: string, setup?: object): object[] => Array(2).fill({ player, setup });
const LARGE_BATTLE = {
  game: 'battle-arena',
  options: { mode: 'duels' },
  seats: bots('bot:random', team(3, 833, 1)),
};
const throws = (player: string, rounds: number): object => ({
  game: 'rock-paper-scissors',
  options: { rounds },
  seats: bots(player),
});
const times = <T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Sends one request on a connection of its own. */
function ask(url: string, path: string, token?: string, body?: object, key?: string): Socket {
  const socket = connect({ host: '127.0.0.1', port: Number(new URL(url).port) }).on('error', () => {});
  const text = body ? JSON.stringify(body) : '';
  const lines = [
    `${body ? 'POST' : 'GET'} ${path} HTTP/1.1`,
    'Host: 127.0.0.1',
    'Connection: close',
    `Content-Length: ${Buffer.byteLength(text)}`,
    ...(token ? [`Authorization: Bearer ${token}`] : []),
    ...(key ? [`Idempotency-Key: ${key}`] : []),
  ];
  socket.write(`${lines.join('\r\n')}\r\n\r\n${text}`);
  return socket;
}

/** Reads an answer to its end without keeping it, and gives its status. */
function statusOf(socket: Socket): Promise<number> {
  return new Promise((resolve) => {
    let status = 0;
    socket.on('data', (chunk: Buffer) => (status ||= Number(chunk.toString('latin1', 9, 12))));
    socket.on('close', () => resolve(status));
  });
}

/** Resolves once this many more events have arrived whole. */
function hears(socket: Socket, events: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const listen = (chunk: Buffer): void => {
      if (!chunk.includes('\n\n') || chunk.includes(': heartbeat') || --events > 0) return;
      socket.off('data', listen);
      resolve();
    };
    socket.on('data', listen).once('close', () => reject(new Error('A stream was closed.')));
  });
}

function tally(statuses: readonly number[]): string {
  return [...new Set(statuses)]
    .sort()
    .map((status) => `${statuses.filter((one) => one === status).length} x ${status}`)
    .join(', ');
}

async function tokenOf(url: string): Promise<string> {
  return (
    await fetch(`${url}/v1/players`, { method: 'POST', headers: { Accept: 'text/plain' } }).then((one) =>
      one.text(),
    )
  ).trim();
}

/** Sets the stage, and returns the load, which says how it ended. */
type Case = (url: string, player: Connection) => Promise<() => Promise<string>>;

const followed =
  (request: object, count: number): Case =>
  async (url, player) => {
    const { id } = await player.post<Match>('/v1/matches', request);
    return async () => {
      const sockets = Array.from({ length: count }, () => ask(url, `/v1/matches/${id}/events?after=0`));
      await Promise.all(sockets.map((socket) => hears(socket, 1)));
      for (const socket of sockets) socket.destroy();
      return 'all heard';
    };
  };

/** Results enough for an export that no socket's buffer takes, all with one player and none with the other's label. */
async function playMany(url: string, count: number): Promise<void> {
  const players = await times(20, () => Connection.signedUp(url));
  const request = { game: 'pseudo-war', options: { rounds: 1 }, tag: 'many' };
  const seats = (index: number): object[] =>
    index % 2 === 0
      ? bots('bot:random')
      : Array(2)
          .fill({ player: 'bot:casual' })
          .map((seat, place) => ({ ...seat, label: `Seat ${place}` }));
  await Promise.all(
    players.map(async (player) => {
      for (let index = 0; index < count / players.length; index++)
        await player.post('/v1/matches', { ...request, seats: seats(index) });
      player.close();
    }),
  );
}

/** Two people who each answer after a second, on a clock of two. */
async function onTheClock(url: string): Promise<string | undefined> {
  const pair = await times(2, () => Connection.signedUp(url));
  const [first, second] = pair as [Connection, Connection]; // There are two.
  const clock = { seconds: 2, onTimeout: 'forfeit' };
  const { id } = await first.post<Match>('/v1/matches', {
    game: 'tic-tac-toe',
    clock,
    seats: [{ player: 'me' }, {}],
  });
  await second.post(`/v1/matches/${id}/join`, {});
  for (const [index, square] of [0, 3, 1, 4, 2].entries()) {
    await sleep(1000);
    const move = { type: 'place', row: Math.floor(square / 3), column: square % 3 };
    await (index % 2 === 0 ? first : second).post(`/v1/matches/${id}/moves`, move).catch(() => {});
  }
  const { result } = await first.get<Match>(`/v1/matches/${id}`);
  for (const player of pair) player.close();
  return result?.reason;
}

const CASES: Record<string, Case> = {
  '999 streams from the start of 1,000 rounds': followed(throws('bot:random', 1000), 999),
  '200 streams from the start of a large battle': followed(LARGE_BATTLE, 200),

  async '999 spectators of 1,000 rounds played at once'(url, player) {
    const { id } = await player.post<Match>('/v1/matches', { game: 'pseudo-war', options: { rounds: 1000 } });
    const sockets = Array.from({ length: 999 }, () => ask(url, `/v1/matches/${id}/events`));
    await Promise.all(sockets.map((socket) => hears(socket, 1)));
    const token = player.token;
    return async () => {
      await Promise.all([
        statusOf(ask(url, `/v1/matches/${id}/rounds`, token, { count: 1000 })),
        ...sockets.map((one) => hears(one, 1)),
      ]);
      for (const socket of sockets) socket.destroy();
      return 'all heard';
    };
  },

  '30 matches of experts kept in flight, beside people on a clock':
    async (url, { token }) =>
    async () => {
      let going = true;
      const load = times(30, async () => {
        while (going) await statusOf(ask(url, '/v1/matches', token, throws('bot:expert', 100)));
      });
      const reasons = await times(10, () => onTheClock(url)).finally(() => (going = false));
      await load;
      return `${reasons.filter((reason) => reason !== 'played-out').length} of 10 lost on time`;
    },

  '20 matches of searching experts at once, beside people on a clock':
    async (url, { token }) =>
    async () => {
      const request = { game: 'connect-four', seats: bots('bot:expert') };
      const load = times(20, () => statusOf(ask(url, '/v1/matches', token, request)));
      const reasons = await times(10, () => onTheClock(url));
      const late = reasons.filter((reason) => reason !== 'played-out').length;
      return `${tally(await load)}; ${late} of 10 lost on time`;
    },

  '30 large battles at once, with keys':
    async (url, { token }) =>
    async () =>
      tally(
        await times(30, (index) => statusOf(ask(url, '/v1/matches', token, LARGE_BATTLE, `battle-${index}`))),
      ),

  async '400 matches with 20 heroes a side, created at once'(url, { token }) {
    const setup = team(20, 125, 4);
    const request = {
      game: 'battle-arena',
      seats: ['me', 'bot:random'].map((player) => ({ player, setup })),
    };
    return async () => tally(await times(400, () => statusOf(ask(url, '/v1/matches', token, request))));
  },

  async '50 transcripts of 5 large battles'(url, player) {
    const ids: string[] = [];
    while (ids.length < 5) ids.push((await player.post<Match>('/v1/matches', LARGE_BATTLE)).id);
    return async () =>
      tally(await times(50, (index) => statusOf(ask(url, `/v1/matches/${ids[index % 5]}/transcript`))));
  },

  async '15 pages of 200 matches with 20 heroes a side'(url, player) {
    const setup = team(20, 125, 4);
    const seats = [
      { player: 'me', setup },
      { player: 'bot:random', setup },
    ];
    for (let made = 0; made < 200; made++) await player.post('/v1/matches', { game: 'battle-arena', seats });
    return async () =>
      tally(await times(15, () => statusOf(ask(url, '/v1/matches?game=battle-arena&limit=200'))));
  },

  async '20 large transcripts that are never read'(url, player) {
    const { id } = await player.post<Match>('/v1/matches', LARGE_BATTLE);
    return async () => {
      const sockets = Array.from({ length: 20 }, () => ask(url, `/v1/matches/${id}/transcript`).pause());
      await sleep(35_000);
      const whole = await Promise.all(
        sockets.map((socket) => statusOf(socket.resume()).then(() => socket.bytesRead > 13_000_000)),
      );
      return `${whole.filter((one) => !one).length} dropped in 35 s`;
    };
  },

  async '16 unread exports, then statistics'(url) {
    await playMany(url, 20_000);
    const tokens = await times(4, () => tokenOf(url));
    return async () => {
      const sockets = Array.from({ length: 16 }, (_, index) =>
        ask(url, '/v1/results/export?format=ndjson', tokens[index % 4]).pause(),
      );
      await sleep(5000);
      const status = await statusOf(ask(url, '/v1/stats'));
      for (const socket of sockets) socket.destroy();
      return `statistics: ${status}`;
    };
  },

  async '20 searches of 20,000 matches that find nothing'(url) {
    await playMany(url, 20_000);
    const paths = ['/v1/results?player=bot:random&label=Seat%200', '/v1/matches?tag=many&game=uno-express'];
    return async () => tally(await times(20, (index) => statusOf(ask(url, paths[index % 2] ?? ''))));
  },
};

export async function measureCrowding(start: () => Promise<Running>, only = ''): Promise<void> {
  printHeading(
    "A bystander's moves beside one caller's load",
    'Load',
    'It ended',
    'Seconds',
    'Idle p50 ms',
    'Longest ms',
    'Ratio',
    'Memory MB',
  );
  const ratios: number[] = [];
  for (const [name, stage] of Object.entries(CASES).filter(([one]) => one.includes(only))) {
    await using(start(), async (server) => {
      const { url } = server;
      const [player, pair] = [await Connection.signedUp(url), await parlorPair(url)];
      const load = await stage(url, player);
      await latenciesFor(pair, 2000);
      const idle = median(await latenciesFor(pair, 1000));
      let outcome = '';
      let seconds = 0;
      const during = await bystanderDuring(url, async () => {
        const began = performance.now();
        outcome = await load();
        seconds = (performance.now() - began) / 1000;
      });
      const longest = during.reduce((most, ms) => Math.max(most, ms));
      ratios.push(longest / idle);
      printRow(name, outcome, seconds, idle, longest, longest / idle, server.megabytes());
      pair.close();
      player.close();
    });
  }
  console.log();
  printTarget('Worst, longest move over idle median', Math.max(...ratios), 'at most', 100);
}
