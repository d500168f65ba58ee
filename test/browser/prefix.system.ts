import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '../support/client';
import { useParlor } from './browser';
import { afterMoves, choose, giveName, heading, press, resultText, see } from './steps';

// Nothing is served outside the prefixes, so a URL that loses its prefix is a 404, which fails the test.
const { server, visit } = useParlor(
  { PREFIXES: '/club,/school/games', GAMES: join(__dirname, '../support/pebbles.mjs') },
  { program: join(__dirname, '../support/host.js') },
);
const host = (page) => new URL(page.url()).origin;

async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

test('under a prefix and behind express.json(), a match is shared, typed, downloaded and documented', async () => {
  const page = await visit('school/games');
  await page.getByRole('link', { name: 'Play Pebbles' }).click();
  await choose(page, 'A friend');
  await page.getByLabel('Pebbles in the pile').fill('3');
  await press(page, 'Get the link');
  await giveName(page, 'Ada');
  const link = await page.getByLabel('Link for a friend').inputValue();
  expect(link).toMatch(`${host(page)}/school/games/#/matches/`);

  const friend = await visit(link);
  await press(friend, 'Join the match');
  await giveName(friend, 'Bob');
  await page.getByLabel('Or type a move').fill('1');
  await page.keyboard.press('Enter');
  await afterMoves(friend, 1);
  await press(friend, 'Take count 2');
  expect(await resultText(page)).toContain('Bob wins');
  expect(JSON.parse(await downloaded(page, 'Download the transcript')).game).toBe('pebbles');
  await page.getByRole('link', { name: 'History' }).click();
  expect(await downloaded(page, 'Download CSV')).toContain('pebbles');
  await page.getByRole('link', { name: 'Build a client of your own' }).click();
  await page.getByRole('main').getByRole('link', { name: 'Sign up' }).click();
  expect(page.url()).toMatch(`${host(page)}/school/games/docs`);
  await press(page, 'TRY');
  await see(page, /Response Status:.*201/);
});

test('each prefix keeps a session of its own, and leaves the one of the root alone', async () => {
  const atRoot = { id: 'root', name: 'Root', token: 'of-another-server' };
  const club = await visit('club/', { as: atRoot });
  const school = await club.context().newPage();
  await school.goto(`${host(club)}/school/games/`);
  for (const [page, name] of [
    [club, 'Cleo'],
    [school, 'Dan'],
  ]) {
    await press(page, 'Sign in');
    await giveName(page, name);
    await heading(page, 'Welcome to Parlor');
    await see(page, `Pull up a chair, ${name}`);
  }
  await club.reload();
  await see(club, 'Pull up a chair, Cleo');
  await new Client({ url: `${server.url}/club` }).get('/v1/players/Dan').expect(404);
  expect(JSON.parse(await club.evaluate("localStorage.getItem('parlor.session')"))).toEqual(atRoot);
});
