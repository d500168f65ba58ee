import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { playOut } from '../support/client';
import { runParlor } from '../support/process';
import { inspect, LAN_NAME, NARROW, useParlor } from './browser';
import {
  afterMoves,
  button,
  choose,
  follow,
  heading,
  press,
  region,
  see,
  setHidden,
  soon,
  warning,
} from './steps';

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
  await page.setViewportSize(NARROW);
  const heights = await page.locator('.figures dd').evaluateAll((all) => all.map((one) => one.offsetHeight));
  expect(new Set(heights).size).toBe(1);
  await press(page, 'Invite');
  await inspect(page, 'profile-invite');
  const link = page.getByRole('dialog').getByRole('link', { name: 'UNO Express' });
  expect(await link.getAttribute('href')).toBe(`#/games/uno-express?invite=id%3A${ada.id}`);
});

test('ranked by wins, a provisional player with more wins comes first', async () => {
  const page = await visit('/');
  const [row] = (await ada.read('/v1/leaderboards/tic-tac-toe')).items;
  const rows = [
    { ...row, player: 'New', wins: 15, provisional: true },
    { ...row, player: 'Old', wins: 12, provisional: false },
  ];
  await page.route('**/v1/leaderboards/**', (route) => {
    const kind = new URL(route.request().url()).searchParams.get('provisional');
    const items = rows.filter(({ provisional }) => [null, String(provisional)].includes(kind));
    return route.fulfill({
      json: { items: items.map((item, index) => ({ ...item, rank: index + 1 })), nextCursor: null },
    });
  });
  for (const [by, order] of [
    ['rating', ['Old', 'New']],
    ['wins', ['New', 'Old']],
  ]) {
    await page.evaluate(`location.hash = '/leaderboards?by=${by}'`);
    await soon(async () => expect(await page.locator('tbody .player').allInnerTexts()).toEqual(order));
    await inspect(page, `leaderboard-by-${by}`);
  }
});

test('the list of tournaments follows the server, and finds the cancelled ones', async () => {
  const page = await visit('/tournaments');
  await see(page, 'Nobody has held a tournament yet.');
  const create = async (name) =>
    (await ada.post('/v1/tournaments', { name, game: 'tic-tac-toe', format: 'swiss' }).expect(201)).body;
  await create('Spring cup');
  await see(page, 'Spring cup');
  await ada.post(`/v1/tournaments/${(await create('Winter cup')).id}/cancel`).expect(200);
  await choose(page, 'Cancelled');
  await see(page, 'Winter cup');
  expect(await page.getByText('Spring cup').count()).toBe(0);
  await inspect(page, 'tournaments-cancelled');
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

test('a replay keeps its step over a reload and a failed step', async () => {
  const page = await visit(`/matches/${last.id}/replay?move=2`, { failing: 'ERR_' });
  await press(page, 'Next');
  await see(page, 'Move 3 of 7');
  await page.reload();
  await button(page, /locked/)
    .nth(2)
    .waitFor();
  await page.route('**/replay?*', (route) => route.abort(), { times: 1 });
  await press(page, 'Next');
  expect(await warning(page)).toContain('cannot be reached');
  await see(page, 'Move 3 of 7');
  expect(await button(page, /locked/).count()).toBe(3);
  await press(page, 'Next');
  await see(page, 'Move 4 of 7');
});

describe('the proof', () => {
  test('checks the seed over plain HTTP, and its commands work as shown', async () => {
    const { id } = await ada.create({ game: 'pseudo-war' });
    const page = await visit(`/matches/${id}`, { as: ada });
    await afterMoves(page, 0);
    expect(await page.evaluate('isSecureContext')).toBe(false);
    const { fairness } = await playOut(id, ada);
    await page.reload();
    await see(page, 'The seed hashes to the commitment that this browser saw at the start.');
    await page.getByText('Show the proof').click();
    await inspect(page, 'proof');
    const outputs = (await page.locator('.command').allInnerTexts()).map((command) =>
      execSync(command.replace(LAN_NAME, '127.0.0.1'), { cwd: join(__dirname, '../..'), encoding: 'utf8' }),
    );
    expect(outputs).toEqual([
      expect.stringContaining(fairness.commitment),
      expect.stringContaining('is the one that you noted'),
    ]);
  });

  test('warns of a seed that fits only a commitment that was changed later', async () => {
    const { id } = await playOut((await ada.create({ game: 'pseudo-war' })).id, ada);
    const page = await visit(`/matches/${id}`);
    await see(page, 'cannot tell when the seed was fixed');
    const notes = JSON.stringify([{ id, commitment: '0'.repeat(64), moveCount: 0 }]);
    await page.evaluate(`localStorage.setItem('parlor.commitments', '${notes}')`);
    await page.reload();
    expect(await warning(page)).toContain('does not hash to the commitment');
  });
});

describe('a search of the history', () => {
  const rowsOf = (page) => page.getByRole('list', { name: 'Results' }).getByRole('listitem');
  const botMatch = (tag) =>
    ada.create({ game: 'pseudo-war', tag, seats: [{ player: 'bot:expert' }, { player: 'bot:random' }] });

  test('says what is wrong with a filter, and never leaves it out', async () => {
    const page = await visit('/history');
    for (const [query, reason] of [
      ['from=2026-03-02&to=2026-03-01', '“From” is after “To”'],
      ['from=20260-03-01', '“From” must be a date with a year of four digits'],
      ['to=2026-02-30', '“To” must be a date'],
      ['player=me', 'Sign in to search for “me”'],
      ['opponent=Ada', 'needs a player'],
      ['tag=class+7', 'no spaces'],
      ['tag=CLASS', 'capitals included'],
    ]) {
      await page.evaluate(`location.hash = '/history?${query}'`);
      await see(region(page, 'Matches'), reason);
      expect(await rowsOf(page).count()).toBe(0);
    }
  });

  test('takes what is typed for the download, finds a bot by its shown name, and reloads on Apply', async () => {
    await botMatch('club');
    const page = await visit('/history');
    await page.getByLabel('Tag').fill('club ');
    await page.getByLabel('Player').fill('hard bot');
    const csv = readFileSync(await download(page, 'Download CSV times in UTC'), 'utf8');
    expect(csv.trim().split('\n')).toHaveLength(1 + 2);
    await soon(async () => expect(await rowsOf(page).count()).toBe(1));
    await botMatch('club');
    await press(page, 'Apply');
    await rowsOf(page).nth(1).waitFor();
  });

  test('is where it was left after Back, and has the matches that ended meanwhile', async () => {
    for (let count = 0; count < 30; count++) await botMatch('many');
    const page = await visit('/history?tag=many');
    await press(page, 'Show more');
    const row = rowsOf(page).nth(27);
    await row.getByRole('link').click({ trial: true });
    const { y } = await row.boundingBox();
    await follow(row, 'Replay');
    await heading(page, 'Replay: PseudoWar');
    await page.goBack();
    await see(page, 'Mean moves');
    await soon(async () => expect(Math.abs((await row.boundingBox()).y - y)).toBeLessThan(2));

    for (const [leave, comeBack, total] of [
      [() => follow(row, 'Replay'), () => page.goBack(), 31],
      [() => setHidden(page, true), () => setHidden(page, false), 32],
    ]) {
      await leave();
      await botMatch('many');
      await comeBack();
      await soon(async () =>
        expect([await rowsOf(page).count(), await page.getByRole('definition').first().innerText()]).toEqual([
          total,
          `${total}`,
        ]),
      );
    }
  });
});

test('the rating chart goes back to the first of many matches, and gives each match the same width', async () => {
  const page = await visit('/');
  const [real] = (await ada.read('/v1/results?player=Grace')).items;
  const seat = real.seats.find(({ player }) => player === 'Grace');
  // A match a minute, with a gap of 3,000 minutes before the last.
  const results = Array.from({ length: 3000 }, (_, index) => {
    const at = new Date(Date.UTC(2026, 0, 1, 0, index === 2999 ? 6000 : index)).toISOString();
    const rating = { before: 1500 + index / 10, after: 1500 + (index + 1) / 10 };
    return { ...real, startedAt: at, finishedAt: at, seats: [{ ...seat, rating }] };
  }).reverse();
  const profile = await ada.read('/v1/players/Grace');
  profile.standings[0] = { ...profile.standings[0], wins: 3000, losses: 0, draws: 0 };
  await page.route('**/v1/players/*', (route) => route.fulfill({ json: profile }));
  await page.route(/results\?.*rated=true/, (route) => {
    const {
      until = '9',
      cursor = 0,
      limit,
    } = Object.fromEntries(new URL(route.request().url()).searchParams);
    const end = Number(cursor) + Number(limit);
    const items = results.filter(({ finishedAt }) => finishedAt < until).slice(Number(cursor), end);
    return route.fulfill({ json: { items, nextCursor: String(end) } });
  });
  await page.evaluate("location.hash = '/players/Grace'");
  const chart = page.getByRole('img', { name: 'Rating over time: from 1500 to 1800 in 3,000 matches' });
  const across = (await chart.locator('polyline').getAttribute('points')).split(' ').map(parseFloat);
  const shareOfLast = (count) => (across.at(-1) - across.at(-1 - count)) / (across.at(-1) - across[0]);
  expect([shareOfLast(1) * 3000, shareOfLast(900) * 3000].map(Math.round)).toEqual([1, 900]);
});
