import { join } from 'node:path';
import { playOut } from '../support/client';
import { Contract } from '../support/conformance';
import { inspect, useParlor } from './browser';
import { afterMoves, choose, heading, press, region, resultText, see, shownMatch, warning } from './steps';

const GAMES = join(__dirname, '../support/pebbles.mjs');
const { server, visit } = useParlor({ GAMES });
let ada, bob;
beforeAll(async () => {
  server.contract = await Contract.servedAt(server.url);
  [ada, bob] = await Promise.all(['Ada', 'Bob'].map((name) => server.signUp(name)));
});

/** Takes a pebble at each turn of a match in which bots have the other seats. */
async function playToTheEnd(page) {
  for (let match; (match = await shownMatch(page, ada)).status === 'active';) {
    await afterMoves(page, match.moveCount);
    await press(page, 'Take count 1');
    await page.locator(`[data-moves="${match.moveCount}"]`).waitFor({ state: 'detached' });
  }
}

test('the form is made from the schema, and says what a wrong value should be', async () => {
  const page = await visit('/games/pebbles', { as: ada, failing: '400' });
  const wrong = { 'Pebbles in the pile': '2', Weight: '0', Motto: 'far too long', Lucky: '[1,' };
  expect(await page.getByLabel('Pebbles in the pile').inputValue()).toBe('12');
  await inspect(page, 'loaded-form');
  for (const [label, text] of Object.entries(wrong)) await page.getByLabel(label).fill(text);
  await press(page, 'Start');
  await page.getByRole('alert').first().waitFor();
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([
    'Pebbles in the pile must be a whole number from 3 to 40.',
    'Weight must be a number above 0 and at most 2.',
    'Motto must be text of at most 8 characters.',
    'Lucky must be valid JSON.',
  ]);
  await inspect(page, 'loaded-form-wrong');

  const right = { 'Pebbles in the pile': '9', Weight: '1.05', Motto: '', Lucky: '["x"]' };
  for (const [label, text] of Object.entries(right)) await page.getByLabel(label).fill(text);
  await press(page, 'Start');
  await see(page.getByRole('alert'), 'Item 1 of lucky must be an integer');
  await page.getByLabel('Lucky').fill('[1]');
  await choose(page, /^5$/);
  await choose(page, 'Green jade');
  await choose(page, 'Player 2');
  await page.getByLabel('Last loses').check();
  await page.getByLabel('Edit your setup').check();
  await page.getByLabel('Your setup', { exact: true }).fill('{"bag":"silk"}');
  await press(page, 'Start');
  expect(await shownMatch(page, ada)).toMatchObject({
    options: { pile: 9, mostTaken: 5, lastLoses: true, stone: 'jade', weight: 1.05, motto: '', lucky: [1] },
    seats: [{ player: 'bot:casual' }, { player: 'Ada', setup: { bag: 'silk' } }],
  });
  await see(page, 'Pebbles in the pile: 9 · Most taken: 5 · Last loses: Yes · Stone: Green jade');
});

test('a game for three to six seats as many as it takes, with a clock, hints and a replay', async () => {
  const page = await visit('/', { as: ada });
  await see(page, 'Take the last pebble. <img src=x>');
  await inspect(page, 'loaded-home');
  await page.getByRole('link', { name: 'Play Crowd' }).click();
  const counts = page.getByRole('group', { name: 'Players' });
  await counts.getByRole('radio', { name: '6' }).check();
  expect(await counts.locator('b').allInnerTexts()).toEqual(['3', '4', '5', '6']);
  await page.getByLabel('Clock').selectOption('5 minutes a turn');
  await see(page, 'This match is not rated, as one bot plays several seats.');
  await press(page, 'Start');
  await page.getByRole('timer').waitFor();
  await press(page, 'Hint');
  await see(page, /The expert suggests: Take count \d/);
  await see(page.locator('pre'), '<img src=x>');
  await inspect(page, 'loaded-match');
  await playToTheEnd(page);
  expect((await shownMatch(page, ada)).seats).toHaveLength(6);
  await page.getByRole('link', { name: 'Replay' }).click();
  await see(page.locator('pre'), '12 left');
  await press(page, 'Last');
  await see(page.locator('pre'), /\b0 left/);
  await inspect(page, 'loaded-replay');
  expect(await page.locator('main img').count()).toBe(0);
});

test('two strangers meet, and the result is in the history and on the leaderboard', async () => {
  const first = await visit('/games/pebbles', { as: ada });
  await choose(first, 'Anyone');
  await press(first, 'Find an opponent');
  await heading(first, 'Waiting for 1 more player');
  const second = await visit('/lobby', { as: bob });
  await second.getByRole('link', { name: 'Join: Pebbles' }).click();
  await press(second, 'Join the match');
  await region(second, 'The table').waitFor();
  const [starter, winner] = (await shownMatch(second, bob)).seats.map(({ player }) => player);
  const order = starter === 'Ada' ? [first, second] : [second, first];
  for (const page of [...order, ...order]) await press(page, 'Take count 3');
  expect(await resultText(first)).toContain(`${winner} wins`);
  await see(await visit('/history?game=pebbles'), `${starter} vs. ${winner}`);
  const board = await visit('/leaderboards?game=pebbles');
  await board.getByRole('row', { name: new RegExp(`^1 ${winner}`) }).waitFor();
});

test("at one keyboard, the log keeps each seat's secrets until the end", async () => {
  const seats = ['Ann', 'Ben'].map((label) => ({ player: 'me', label }));
  const { id } = await ada.create({ game: 'pebbles', options: { pile: 3 }, seats });
  const page = await visit(`/matches/${id}`, { as: ada, failing: '422' });
  await press(page, 'Show my view');
  await page.getByLabel('Or type a move').fill('9');
  await page.keyboard.press('Enter');
  expect(await warning(page)).toContain('Take 1 to 3.');
  await press(page, 'Take count 1');
  await see(region(page, 'Log'), 'Ann takes 1');
  expect(await page.content()).not.toContain('pearl');
  await press(page, 'Show my view');
  await press(page, 'Take count 2');
  await see(region(page, 'Log'), 'Ben takes 2, and finds a pearl');
});

test('a match waits for a game that is gone, its history stays, and it goes on when the game is back', async () => {
  async function restart(games) {
    await server.stop();
    server.env.GAMES = games;
    await server.start({ samePort: true });
  }
  const cleo = await server.signUp('Cleo');
  const ended = await playOut((await cleo.create({ game: 'pebbles' })).id, cleo);
  const { id } = await cleo.create({ game: 'pebbles' });
  const open = await visit(`/matches/${id}`, { as: cleo, failing: 'ERR_|503' });
  await see(open.locator('pre'), '12 left');
  await restart('');
  await heading(open, 'This server no longer has the game pebbles');
  await see(open, 'The match waits, untouched, until the game is back.');
  await inspect(open, 'gone-match');

  const page = await visit('/', { as: cleo, failing: 'ERR_|503' });
  await see(region(page, 'Your matches'), 'Waits for a game that this server no longer has');
  await page.getByRole('link', { name: 'Cleo', exact: true }).click();
  await region(page, 'pebbles').getByRole('img', { name: 'Rating over time' }).waitFor();
  await inspect(page, 'gone-profile');
  await page.getByRole('link', { name: 'Open: pebbles' }).click();
  expect(await resultText(page)).toContain('wins');
  await see(region(page, 'Log'), 'Cleo takes 1');
  expect(page.url()).toContain(ended.id);
  await inspect(page, 'gone-result');
  await see(await visit('/leaderboards?game=pebbles', { failing: 'ERR_' }), 'Cleo');

  await restart(GAMES);
  await press(open, 'Take count 1');
  await afterMoves(open, 2);
});
