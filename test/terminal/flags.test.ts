import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useServer } from '../support/server';
import { useTerminal } from './session';

const server = useServer();
const terminal = useTerminal(server);

let count = 0;
let name;
beforeEach(() => (name = `Ada${++count}`));
const start = (flags, env) => terminal.start([...flags.split(' '), '--name', name], env);
const myMatch = async () => (await server.guest.readAll(`/v1/matches?player=${name}`))[0];

const STORM = { name: 'Hawkeye', health: 120, attacks: [{ name: 'Blitzschläge', min: 5, max: 30 }] };
function saved(content) {
  const path = join(terminal.home.path, 'team.json');
  writeFileSync(path, content);
  return path;
}

test('flags answer every question of a match with a friend, on both sides', async () => {
  const host = start(
    'tic-tac-toe --opponent friend --option level=Advanced --symbol ★ --clock 300 --on-timeout forfeit',
  );
  const [, id] = await host.see(/--join (\w+)/);
  const friend = terminal.start(['--join', id, '--name', 'Grace']);
  await friend.see(/Each turn has 300 seconds, and then comes a forfeit/);
  await host.see(/The clock runs out at/);
  expect(await myMatch()).toMatchObject({
    options: { level: 'advanced' },
    clock: { seconds: 300, onTimeout: 'forfeit' },
    seats: [{ player: name, setup: { symbol: '★' } }, { player: 'Grace' }],
  });
});

test.each(['tic-tac-toe', 'rock-paper-scissors', 'uno-express'])(
  'a hint in %s can be typed as it is shown',
  async (game) => {
    const session = start(`${game} --opponent expert --practice`).type('hint');
    const [, move] = await session.see(/hint for advice.*The expert suggests: (.*?)\n/s);
    const { stdout } = await session.finish(move);
    expect(stdout).not.toMatch(/^! /m);
    expect((await myMatch()).moveCount).toBeGreaterThan(0);
  },
);

test('a rated match says how to get hints, and a clock says when time is up', async () => {
  const session = start('tic-tac-toe --opponent random --clock 1').type('hint');
  await session.see(/! A rated match gives no hints\. Start one with --practice/);
  await server.advance(1000);
  await session.see(/Your time is up/);
});

test('the menu offers a clock, hints and a team, and asks again for a file that is not there', async () => {
  const path = saved(JSON.stringify({ heroes: [STORM] }));
  const { stdout } = await start('battle-arena').finish(
    'set up',
    '600',
    'forfeit',
    'none.json',
    `'${path}'`,
    '1',
    '1',
    '',
  );
  expect(stdout).toMatch(/! Cannot read none\.json: there is no such file/);
  expect(stdout).toContain(`${name}'s Hawkeye attacks`);
  expect(await myMatch()).toMatchObject({ rated: false, clock: { seconds: 600, onTimeout: 'forfeit' } });
});

test.each([
  [
    'UTF-8 with a byte order mark',
    `\uFEFF${JSON.stringify({ heroes: [STORM] }, null, 2).replaceAll('\n', '\r\n')}`,
  ],
  ['UTF-16, as a bare list', Buffer.from(`\uFEFF${JSON.stringify([STORM])}`, 'utf16le')],
])('a team is read from %s', async (_what, content) => {
  await terminal.run(['battle-arena', '--name', name, '--opponent', 'random', '--team', saved(content)], []);
  expect((await myMatch()).seats[0].setup).toEqual({ heroes: [STORM] });
});

test.each([
  ['{"heroes":', /team\.json is not valid JSON/],
  [JSON.stringify([{ ...STORM, name: ' ' }]), /^Hero 1 in .* needs a name/],
  [JSON.stringify([STORM, { ...STORM, health: 0 }]), /^Hero 2: the health must be/],
])('the team %s is refused with its cause', async (content, cause) => {
  const run = await terminal.run(
    ['battle-arena', '--name', name, '--opponent', 'random', '--team', saved(content)],
    [],
  );
  expect([run.code, run.stderr]).toEqual([1, expect.stringMatching(cause)]);
});

test.each([
  ['tic-tac-toe --clock soon', '--clock must be a whole number'],
  ['tic-tac-toe --option size=4', 'Tic-tac-toe has: level'],
  ['pseudo-war --option rounds=0', 'rounds must be a whole number from 1 to 1000'],
  ['uno-express --players 5', 'is for 2 to 4 players'],
  ['uno-express --symbol X', '--symbol is only for tic-tac-toe'],
  ['--join abc --clock 5', 'the terms are set already'],
])('%s is refused before anyone is signed up', async (flags, cause) => {
  expect(await start(flags).finish()).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  await server.guest.get(`/v1/players/${name}`).expect(404);
});

test('text is wrapped at the ends of words, but a command to copy is not', async () => {
  const { stdout } = await start('uno-express --opponent random', { COLUMNS: '40' }).finish('?');
  const { help } = await server.guest.read('/v1/games/uno-express');
  expect(stdout.replace(/\s+/g, ' ')).toContain(help.replace(/\s+/g, ' '));
  const long = stdout.split('\n').filter((line) => line.replace(/: \??$/, ':').length > 40);
  expect(long).toEqual([expect.stringMatching(/parlor play --join \w+ --url \S+$/)]);
});
