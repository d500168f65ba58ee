import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '../support/client';
import { useServer } from '../support/server';
import { useGoBetween } from './go-between';
import { ENDED_NORMALLY, useTerminal } from './session';

const OPERATOR_KEY = 'the-key-of-the-operator-of-this-test';
const server = useServer({ OPERATOR_KEY });
const between = useGoBetween(server);
const terminal = useTerminal(server);
const operator = new Client(server, { token: OPERATOR_KEY });

const play = (...lines) => terminal.run(['rock-paper-scissors'], [...lines, '1', '1', 'r', 'n']);
const menus = (lines, args = []) => terminal.run(args, ['Rock', ...lines]);
const lastSeat = async () => (await server.guest.read('/v1/results?limit=1')).items[0].seats[0];
function keyring() {
  const folder = join(terminal.home.path, 'parlor/tokens');
  return readFileSync(join(folder, readdirSync(folder)[0]), 'utf8');
}

test('a player renames themselves, to a name as a phone types it, and is offered it the next time', async () => {
  await server.signUp('Taken');
  const { stdout } = await menus(['My', 'Ada', 'Change', 'taken', 'My', 'Change', 'O’Neil']);
  expect(stdout).toMatch(/! Somebody is called "Taken".*You are now called O’Neil/s);
  expect((await play('')).stdout).toContain('What is your name? [O’Neil]');
  await play("O'Neil");
  expect(await lastSeat()).toMatchObject({ player: 'O’Neil', label: 'O’Neil' });
});

test('a kept name follows a rename by the operator, and never comes back as a label', async () => {
  await play('Rude');
  const { playerId } = await lastSeat();
  await operator.patch('/v1/players/Rude', { name: 'Polite' }).expect(200);
  for (const typed of ['Polite', '', 'Rude']) {
    expect((await play(typed)).stdout).toContain('What is your name? [Polite]');
    expect(await lastSeat()).toMatchObject({ playerId, player: 'Polite', label: 'Polite' });
  }
  expect(await server.guest.text('/v1/results?player=Polite')).not.toContain('Rude');
});

test('erasing takes the name out of the keyring too, even if the answer is lost', async () => {
  let lost = false;
  between.handle = async (request, pass) => {
    const answer = await pass(request);
    return request.method === 'DELETE' && !lost && (lost = true) ? null : answer;
  };
  await menus(['My', 'Stays', 'Go'], ['--url', between.url]);
  expect(await menus(['My', 'Goes', 'Erase', 'y'], ['--url', between.url])).toEqual(ENDED_NORMALLY);
  await server.guest.get('/v1/players/Goes').expect(404);
  expect(keyring()).toMatch(/^\S+ Stays\n$/);
});

test('a replaced token is kept though its first answer is lost', async () => {
  let lost = false;
  between.handle = async (request, pass) => {
    const answer = await pass(request);
    return request.url.endsWith('/token') && !lost && (lost = true) ? null : answer;
  };
  await menus(['My', 'Bea', 'Replace', 'y'], ['--url', between.url]);
  const [token] = keyring().split(' ');
  expect([lost, (await new Client(server, { token }).read('/v1/players/me')).name]).toEqual([true, 'Bea']);
});

test('a player who is suspended in mid-match is told so, and others see it when they look for them', async () => {
  const session = terminal.start(['tic-tac-toe', '--name', 'Cleo', '--opponent', 'random', '--clock', '600']);
  await session.see(/Your turn/);
  await operator.patch('/v1/players/Cleo', { suspended: true }).expect(200);
  expect(await session.exited).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has suspended you'),
  });
  expect((await menus(['Find', 'cl'])).stdout).toContain('  Cleo (suspended)\n');
});

test('the leaderboard gives the place that its table shows', async () => {
  await play('Dora');
  const { stdout } = await menus(['Leader', 'Dora']);
  const [, rank] = /^ +(\d+) .*\? .* Dora$/m.exec(stdout);
  expect(stdout).toContain(`Your place: ${rank}\n`);
});
