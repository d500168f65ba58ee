import { appendFileSync, chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configFolder } from '../../src/clients/terminal/token-file';
import { POSIX } from '../support/platform';
import { useServer } from '../support/server';
import { ENDED_NORMALLY, useTerminal } from './session';

const server = useServer();
const other = useServer({ SIGNUP_KEY: 'open-sesame' });
const terminal = useTerminal(server);

const ONE_THROW = ['1', '1', 'r', 'n'];
const play = (lines, args = [], env = {}) =>
  terminal.run(['rock-paper-scissors', ...args], [...lines, ...ONE_THROW], env);
const lastSeat = async ({ guest } = server) => (await guest.read('/v1/results?limit=1')).items[0].seats[0];
const tokenFiles = () => {
  const folder = join(terminal.home.path, 'parlor/tokens');
  return readdirSync(folder).map((file) => join(folder, file));
};
const modeOf = (path) => statSync(path).mode & 0o777;

test('the token is kept where only its user can read it, and signs the same player in next time', async () => {
  const first = await play(['Ada']);
  const [file] = tokenFiles();
  if (POSIX) expect([modeOf(file), modeOf(dirname(file))]).toEqual([0o600, 0o700]);
  expect(first.stdout).not.toContain(readFileSync(file, 'utf8').split(' ')[0]);

  const second = await play([''], ['--url', `${server.url.replace('http://127.0.0.1', 'localhost')}/`]);
  expect(second.stdout).toContain('What is your name? [Ada]');
  expect((await server.guest.read('/v1/players/Ada')).standings).toMatchObject([{ played: 2 }]);
});

test('people who share a machine each keep their own player', async () => {
  for (const name of ['Bea', 'Cleo', 'BEA']) await play([name]);
  expect(await lastSeat()).toMatchObject({ player: 'Bea', label: 'Bea' });
});

test('a name that is taken or not allowed is explained, and another is asked for', async () => {
  await server.signUp('Dora');
  const { stdout } = await play(['dora', 'n', '<b>', 'n', 'Dora B']);
  expect(stdout).toMatch(/Somebody here is called dora already.*--token.*! The name must/s);
  expect(await lastSeat()).toMatchObject({ player: 'Dora B' });
});

test('a name that is taken may still be the label of a seat, and is not questioned again', async () => {
  const { id } = await server.signUp('Edith');
  await play(['Edith', 'y']);
  const seat = await lastSeat();
  expect([seat.label, seat.playerId === id]).toEqual(['Edith', false]);
  expect(await play([''])).toEqual(ENDED_NORMALLY);
  expect((await lastSeat()).playerId).toBe(seat.playerId);
});

test('a token that the server no longer knows leads to a new sign-up, and no line of the file is lost', async () => {
  await play(['Fay']);
  const [file] = tokenFiles();
  appendFileSync(file, '\0\0 damaged\nparlor_of_another_database Gerty');
  chmodSync(file, 0o644);
  const before = readFileSync(file, 'utf8');
  expect((await play([''])).stdout).toContain('no longer knows your token');
  expect(await lastSeat()).toMatchObject({ player: 'Gerty' });
  expect(readFileSync(file, 'utf8').split('\n').slice(0, -2).join('\n')).toBe(before);
  if (POSIX) expect(modeOf(file)).toBe(0o600);
});

test('--token signs in as its player, and is kept', async () => {
  const { token } = await server.signUp('Hertha');
  await play([''], ['--token', token]);
  await play(['']);
  expect((await server.guest.read('/v1/players/Hertha')).standings).toMatchObject([{ played: 2 }]);
});

test.each([
  ['parlor_wrong', /does not know this token/],
  ['two words', /--token must be ASCII without spaces/],
])('the token %j is refused without being repeated', async (token, message) => {
  const { code, stdout, stderr } = await play(['Ida'], [], { PARLOR_TOKEN: token });
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stdout + stderr).not.toContain(token);
});

test('a server with a sign-up key says how to give it, needs it once, and has its own token', async () => {
  await play(['June']);
  const there = ['--url', other.url];
  expect((await play(['June'], there)).stderr).toMatch(/needs a key.*--signup-key/);
  expect((await play(['June'], [...there, '--signup-key', 'wrong'])).stderr).toMatch(
    /does not take this sign-up key/,
  );
  await play(['June'], [...there, '--signup-key', 'open-sesame']);
  expect(await play([''], there)).toEqual(ENDED_NORMALLY);
  expect(await lastSeat(other)).toMatchObject({ player: 'June' });
  expect(tokenFiles()).toHaveLength(2);
});

test('a config folder that cannot be written is reported, and the match goes ahead', async () => {
  writeFileSync(join(terminal.home.path, 'parlor'), 'a file in the way');
  const run = await play(['Kay']);
  expect(run).toEqual(ENDED_NORMALLY);
  expect(run.stdout).toContain('Your token cannot be kept in');
});

test.each([
  ['linux', {}, join('/home', '.config')],
  ['linux', { XDG_CONFIG_HOME: '/settings' }, '/settings'],
  ['linux', { XDG_CONFIG_HOME: 'relative' }, join('/home', '.config')],
  ['darwin', {}, join('/home', 'Library', 'Application Support')],
  ['win32', { APPDATA: 'C:\\Roaming' }, 'C:\\Roaming'],
  ['win32', {}, join('/home', 'AppData', 'Roaming')],
])('on %s with %j the config folder is %s', (platform, env, folder) => {
  expect(configFolder(env, platform, '/home')).toBe(folder);
});
