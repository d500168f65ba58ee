import { readFileSync } from 'node:fs';
import { playOut } from '../support/client';
import { inspect, useParlor } from './browser';
import { follow, press, region, see, soon, warning } from './steps';

const { server, visit } = useParlor();
let ada, grace, cup;

beforeAll(async () => {
  [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
  for (const [level, opening, loser] of [
    ['basic', 'b2', grace],
    ['basic', 'b2', grace],
    ['basic', 'b2', ada],
    ['basic', 'c1', ada],
    ['advanced', 'b2', grace],
  ]) {
    const { id } = await ada.start({ game: 'tic-tac-toe', options: { level } }, grace);
    await ada.move(id, opening);
    await grace.move(id, 'a1');
    await loser.resign(id);
  }
  const seats = [{ player: 'me' }, { player: 'bot:random' }, { player: 'bot:random' }];
  await playOut((await ada.create({ game: 'uno-express', seats })).id, ada);
  const terms = {
    name: 'Bot cup',
    game: 'rock-paper-scissors',
    format: 'round-robin',
    players: ['bot:random', 'bot:casual'],
  };
  cup = (await ada.post('/v1/tournaments', terms).expect(201)).body;
  await ada.post(`/v1/tournaments/${cup.id}/start`).expect(200);
  await ada.read(`/v1/tournaments/${cup.id}?wait=30`);
});

const texts = async (page, list) =>
  (await page.getByRole('list', { name: list }).getByRole('listitem').allInnerTexts()).map((text) =>
    text.replace(/\s+/g, ' '),
  );

test('each size of table has its own seats, and each board its own openings', async () => {
  const page = await visit('/history');
  await follow(page, 'Statistics');
  await page.getByRole('img', { name: /^Matches a day/ }).waitFor();
  expect(await texts(page, 'Tables of 3')).toHaveLength(4);
  expect((await texts(page, 'Openings on 3 × 3')).slice(2, 5)).toEqual([
    'c1 0% 1 match',
    'a2 Not played',
    'b2 67% 3 matches',
  ]);
  expect((await texts(page, 'Openings on 4 × 4'))[5]).toBe('b2 100% 1 match');
  await inspect(page, 'statistics');

  await page.getByLabel('Game', { exact: true }).selectOption('Tic-tac-toe');
  await page.getByLabel('Level').selectOption('Basic');
  await press(page, 'Apply');
  await soon(async () =>
    expect(await texts(page, 'Tables of 2')).toEqual(['Player 1 50% 2', 'Player 2 50% 2', 'Drawn 0% 0']),
  );
  expect(await texts(page, 'Openings on 4 × 4')).toEqual([]);

  await follow(page, 'List the matches');
  await soon(async () => expect(await texts(page, 'Results')).toHaveLength(4));
  const [file] = await Promise.all([page.waitForEvent('download'), follow(page, 'Download every move')]);
  const moves = readFileSync(await file.path(), 'utf8')
    .trim()
    .split('\n');
  expect(moves).toHaveLength(1 + 4 * 3);
  await inspect(page, 'history-options');
});

test('history is filtered by ending, seats and tournament, and says why a filter will not do', async () => {
  const page = await visit('/history');
  for (const [edit, found] of [
    [() => page.getByLabel('Ending').selectOption('Resigned'), 5],
    [() => page.getByLabel('Seats').fill('3'), 1],
    [() => page.getByLabel('Tournament').selectOption({ index: 1 }), 2],
  ]) {
    await press(page, 'Clear');
    await soon(async () => expect(await texts(page, 'Results')).toHaveLength(8));
    await edit();
    await press(page, 'Apply');
    await soon(async () => expect(await texts(page, 'Results')).toHaveLength(found));
  }
  expect(page.url()).toContain(`tournament=${cup.id}`);
  expect(await warning(await visit('/statistics?seats=0'))).toContain('from 1 to 100');
  await see(await visit('/statistics?seats=4'), 'No finished match fits');
});

test("days are those of the browser's time zone", async () => {
  const { finishedAt } = (await ada.read('/v1/results?seats=3')).items[0];
  const page = await visit('/');
  const devtools = await page.context().newCDPSession(page);
  // These two never have the same date.
  for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    await devtools.send('Emulation.setTimezoneOverride', { timezoneId: timeZone });
    await page.goto(new URL(`#/statistics?seats=3&zone=${timeZone}`, page.url()).href);
    const date = new Date(finishedAt).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone });
    await see(region(page, 'Activity'), `The busiest day had 1 match: ${date}.`);
  }
});

test("a player's own record is shown, and no day before From, in a time zone that has no name", async () => {
  const today = (await ada.read('/v1/results?seats=3')).items[0].finishedAt.slice(0, 10);
  const page = await visit('/');
  await (
    await page.context().newCDPSession(page)
  ).send('Emulation.setTimezoneOverride', { timezoneId: 'UTC' });
  for (const zone of ['+00:00', 'Etc/Unknown']) {
    await page.evaluate(`Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone: '${zone}' })`);
    await follow(page, 'Leaderboards');
    const player = zone === '+00:00' ? 'grace' : `id:${grace.id}`;
    await page.evaluate(`location.hash = '/statistics?player=${player}&from=${today}'`);
    await see(page, 'Record of Grace');
    expect(await texts(page, 'Record')).toEqual(['Won 40% 2', 'Lost 60% 3', 'Drawn 0% 0']);
    expect(await page.locator('.periods > div').count()).toBe(1);
  }
  await inspect(page, 'statistics-player');
});
