import { readFileSync } from 'node:fs';
import { playOut } from '../support/client';
import { runParlor } from '../support/process';
import { inspect, useParlor } from './browser';
import { button, choose, heading, press, region, see } from './steps';

const { server, visit } = useParlor();
let ada, grace, last;

// Whoever starts wins when both take the first free square: Ada three times, Grace once.
beforeAll(async () => {
  [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
  await playOut((await ada.create({ game: 'uno-express' })).id, ada);
  for (const [first, second] of [
    [ada, grace],
    [grace, ada],
    [ada, grace],
    [ada, grace],
  ]) {
    last = await playOut((await first.start({ game: 'tic-tac-toe' }, second)).id, first, second);
  }
});

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
  return file.path();
}

test('the leaderboard ranks the players, and leads to a profile with the rating over time', async () => {
  const page = await visit('/leaderboards', { as: grace });
  await choose(page, 'Tic-tac-toe');
  await see(page.getByRole('table'), 'Grace');
  expect(await page.getByRole('rowheader').allInnerTexts()).toEqual(['Ada', 'Grace you']);
  await inspect(page, 'leaderboards');
  await page.getByRole('link', { name: 'Ada' }).click();
  const rating = Math.round(last.result.seats[0].rating.after);
  await page.getByRole('img', { name: `Rating over time: from 1500 to ${rating} in 4 matches` }).waitFor();
  await inspect(page, 'profile');
});

test('history is filtered, keeps its filters on a reload, and downloads the same matches as CSV', async () => {
  const page = await visit('/history');
  const rows = page.getByRole('list', { name: 'Results' }).getByRole('listitem');
  await see(rows, 'UNO Express');
  expect(await rows.count()).toBe(5);
  await see(page, 'Mean moves');
  await inspect(page, 'history');
  await page.getByLabel('Game').selectOption('Tic-tac-toe');
  await page.getByLabel('Player').fill('Ada');
  await page.getByLabel('Outcome').selectOption('Won');
  await page.getByLabel('From').fill('2020-01-01');
  await press(page, 'Apply');
  await page.reload();
  await rows.first().waitFor();
  expect(await rows.count()).toBe(3);

  const csv = readFileSync(await download(page, 'Download CSV'), 'utf8');
  expect(csv.trim().split('\n')).toHaveLength(1 + 3 * 2);
  await page.getByLabel('To', { exact: true }).fill('2020-01-02');
  await press(page, 'Apply');
  await see(page, 'No finished match fits');
});

test('a replay steps through the moves, and its transcript verifies', async () => {
  const page = await visit(`/matches/${last.id}/replay`);
  const marks = button(page, /locked/);
  for (const [control, step] of [
    ['Next', 1],
    ['Next', 2],
    ['Last', 7],
    ['Back', 6],
  ]) {
    await press(page, control);
    await see(page, `Move ${step} of 7`);
    expect(await marks.count()).toBe(step);
  }
  await press(page, 'Play');
  await see(page, 'Move 7 of 7: Ada wins');
  await inspect(page, 'replay');
  expect(await runParlor(['verify', await download(page, 'Download the transcript')])).toMatchObject({
    code: 0,
  });
});

test.each([
  ['pseudo-war', 'The game has ended.'],
  ['rock-paper-scissors', /wins the round|is a tie/],
  ['uno-express', '0 cards'],
  ['battle-arena', 'Game Over'],
])('a replay of %s keeps the ending for its last move', async (game, ending) => {
  const { id } = await ada.create({
    game,
    seed: 'replay',
    seats: [{ player: 'bot:random' }, { player: 'bot:casual' }],
  });
  const page = await visit(`/matches/${id}/replay`);
  const table = region(page, 'The table');
  await table.locator('svg').first().waitFor();
  expect(await table.getByText(ending).count()).toBe(0);
  await press(page, 'Last');
  await see(table, ending);
});

test('a wrong link says so', async () => {
  const page = await visit('/matches/nothing', { failing: '404' });
  await heading(page, 'No such match');
  await inspect(page, 'not-found');
  await page.goto(page.url().replace('matches/nothing', '%zz'));
  await heading(page, 'No such page');
  await page.getByRole('link', { name: 'Back to the games' }).click();
  await heading(page, 'Welcome to Parlor');
});
