import { runParlor } from '../support/process';
import { useServer } from '../support/server';
import { ENDED_NORMALLY, useTerminal } from './session';

const server = useServer();
const terminal = useTerminal(server);

const pipe = (input) =>
  runParlor(['play', 'pseudo-war', '--url', server.url], {
    input,
    env: { XDG_CONFIG_HOME: terminal.home.path },
  });
const rowsOf = ({ stdout }) => stdout.match(/^ +\d+ +\d+ +\d+ +\S+$/gm) ?? [];
const lastResult = async () => (await server.guest.read('/v1/results?limit=1')).items[0];

test('two names and a number play a whole match, again and again, as one player', async () => {
  const players = new Set();
  for (let played = 0; played < 3; played++) {
    const run = await pipe('Ada\nGrace\n5\n');
    const { seats, text } = await lastResult();
    expect(run).toMatchObject(ENDED_NORMALLY);
    expect(run.stdout).toMatch(
      /^Welcome.*will Ada and Grace play\?.*You chose 5 rounds.*Round # +Ada +Grace +Winner/s,
    );
    expect(rowsOf(run)).toHaveLength(5);
    expect(run.stdout).toContain('The game has ended.\n5 rounds were played');
    expect(run.stdout).toContain(`Ada won ${seats[0].score} round`);
    expect(run.stdout).toContain(text);
    players.add(seats[0].player);
  }
  expect(players.size).toBe(1);
});

test('a byte order mark, CRLF and a last line with no ending are fine', async () => {
  expect(await pipe('\uFEFFAda\r\n李明\r\n2')).toMatchObject(ENDED_NORMALLY);
  expect((await lastResult()).seats.map(({ label }) => label)).toEqual(['Ada', '李明']);
});

test('a wrong name or number of rounds is explained, and asked for again', async () => {
  const wrongRounds = ['0', '-3', '1001', '2.5', 'five', '1e2'];
  const run = await terminal.run(
    ['pseudo-war'],
    ['', 'A'.repeat(33), 'A\x1b[2J', 'Ada', 'Grace', ...wrongRounds, '1000'],
  );
  expect(run.stdout.match(/A name has 1 to 32 characters/g)).toHaveLength(3);
  expect(run.stdout.match(/Type a whole number from 1 to 1000/g)).toHaveLength(wrongRounds.length);
  expect(run.stdout).not.toContain('\x1b');
  expect(rowsOf(run)).toHaveLength(1000);
});

test('Enter takes the usual seven rounds, and somebody who does not mean to quit may be called Q', async () => {
  const run = await terminal.run(['pseudo-war'], ['Q', 'n', 'Grace', '']);
  expect(run.stdout).toContain('Q and Grace play 7 rounds');
});

test.each([[''], ['Ada\n'], ['Ada\nGrace\n']])(
  'input that ends after %j fails, and makes no match',
  async (input) => {
    const before = await server.guest.readAll('/v1/matches');
    expect(await pipe(input)).toMatchObject({ code: 1, stderr: expect.stringContaining('The input ended') });
    expect(await server.guest.readAll('/v1/matches')).toEqual(before);
  },
);

test('it exits at the end although its input stays open', async () => {
  expect(await terminal.start(['pseudo-war']).type('Ada', 'Grace', '1').exited).toEqual(ENDED_NORMALLY);
});
