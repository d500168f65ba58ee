import { join } from 'node:path';
import { Client } from '../support/client';
import { Contract } from '../support/conformance';
import { sqliteDatabase } from '../support/database';
import { ServerProcess } from '../support/process';
import { ENDED_NORMALLY, useTerminal } from './session';

const GAMES = join(__dirname, '../support/pebbles.mjs');
/** Enter for each of the seven options, and for the setup. */
const USUAL = Array(8).fill('');

function useProcess(env, options) {
  const database = sqliteDatabase();
  const server = new ServerProcess({ DATABASE_URL: database.url, GAMES, ...env }, options);
  beforeAll(async () => {
    await server.start();
    server.contract = await Contract.servedAt(server.url + (env?.PREFIXES ?? ''));
  });
  afterAll(() => server.stop().then(database.drop));
  return server;
}

const matchOf = async (guest, name) => (await guest.read(`/v1/matches?player=${name}`)).items[0];

async function playToTheEnd(session) {
  while ((await session.see(/its #number|Play another match/))[0] !== 'Play another match') session.type('1');
  return session.finish('n');
}

describe('a game from a module', () => {
  const server = useProcess();
  const terminal = useTerminal(server);

  test('asks for each option as its schema has it, and says what a wrong answer should be', async () => {
    const answers = [
      '2',
      '5',
      '4',
      '2',
      'maybe',
      'y',
      'green',
      '0',
      '1.5',
      'far too long',
      '""',
      '[1,',
      '[1]',
    ];
    const session = terminal.start(['pebbles']).type('Ada', '1', ...answers, '{"bag":"silk"}');
    const run = await playToTheEnd(session);
    expect(run).toEqual(ENDED_NORMALLY);
    expect(run.stdout).toContain(
      'How many there are.\nPebbles in the pile, a whole number from 3 to 40: [12]',
    );
    expect(run.stdout).toContain('2. Green jade: rare');
    expect(run.stdout.match(/^! .*/gm)).toEqual([
      '! Type a whole number from 3 to 40.',
      '! Type 2, 3 or 5.',
      '! Answer y for yes, or n for no.',
      '! Type a number above 0 and at most 2.',
      '! Type text of at most 8 characters.',
      '! Type valid JSON.',
    ]);
    expect(await matchOf(server.guest, 'Ada')).toMatchObject({
      status: 'finished',
      options: { pile: 5, mostTaken: 2, lastLoses: true, stone: 'jade', weight: 1.5, motto: '', lucky: [1] },
      seats: [{ setup: { bag: 'silk' } }, {}],
    });
  });

  test('asks again for what only the server can refuse', async () => {
    const wrongList = [...Array(6).fill(''), '["x"]', ''];
    const lines = ['Bea', '1', ...wrongList, ...Array(7).fill(''), '{"bag":1}', ''];
    const { stdout } = await terminal.run(['pebbles'], lines);
    expect(stdout).toMatch(/! Item 1 of lucky must be an integer.*! The bag must be.*Your turn, Bea/s);
  });

  test('is played by as many as it takes, and its texts cannot command the terminal', async () => {
    const run = await playToTheEnd(terminal.start(['crowd']).type('Cleo', '1', '2', '5', ...USUAL));
    expect(run.stdout).toContain('! Type a whole number from 3 to 6.');
    expect(run.stdout).toMatch(/What they are made of\. <img src=x>\uFFFD\[31m/);
    expect(run.stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    const { seats, options } = await matchOf(server.guest, 'Cleo');
    expect([seats.length, options]).toEqual([5, (await server.guest.read('/v1/games/crowd')).options]);
  });

  test('pairs two who are waiting', async () => {
    const first = terminal.start(['pebbles']).type('Dan', 'Whoever', ...USUAL);
    await first.see(/Waiting for another player/);
    await terminal
      .start(['pebbles'])
      .type('Eve', 'Whoever', ...USUAL)
      .see(/Dan against Eve \(you\)|Eve \(you\) against Dan/);
    await first.see(/Dan \(you\)/);
  });
});

describe('a game that the server no longer has', () => {
  const server = useProcess();
  const terminal = useTerminal(server);
  async function restart(games) {
    await server.stop();
    server.env.GAMES = games;
    await server.start({ samePort: true });
  }

  test('is named, its match is kept, and it is played on when the game is back', async () => {
    const session = terminal.start(['pebbles']).type('Ada', '1', ...USUAL);
    await session.see(/its #number/);
    const { id } = await matchOf(server.guest, 'Ada');
    await restart('');
    const gone = {
      code: 1,
      stderr:
        'This server no longer has the game pebbles. The match waits, untouched, until the game is back.\n',
    };
    expect(await session.finish('1')).toMatchObject(gone);
    expect(await terminal.run(['--join', id], [''])).toMatchObject(gone);
    await restart(GAMES);
    expect(await playToTheEnd(terminal.start(['--join', id]).type(''))).toEqual(ENDED_NORMALLY);
    await restart('');
    expect((await terminal.run(['--join', id], [''])).stderr).toMatch(/no longer has.*has ended.*wins/);
  });
});

describe('a server under a prefix of an Express app', () => {
  const host = useProcess({ PREFIXES: '/club/games' }, { program: join(__dirname, '../support/host.js') });
  const server = {
    get url() {
      return `${host.url}/club/games`;
    },
  };
  const terminal = useTerminal(server);

  test('is played in notation, and the command to come back has the prefix', async () => {
    const { stdout } = await terminal.run(['pebbles'], ['Ada', '1', ...USUAL, '2']);
    const { id, moveCount } = await matchOf(new Client({ ...server, contract: host.contract }), 'Ada');
    expect(moveCount).toBe(2);
    expect(stdout).toContain(`parlor play --join ${id} --url ${server.url}\n`);
  });
});
