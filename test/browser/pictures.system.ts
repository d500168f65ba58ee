import { join } from 'node:path';
import { Contract } from '../support/conformance';
import { inspect, useParlor } from './browser';
import { afterMoves, button, follow, press, region, resultText, see, shownMatch } from './steps';

const GAMES = [
  '../../docs/examples/connect-four.mjs',
  '../../docs/examples/whist.mjs',
  '../support/sampler.mjs',
];
const { server, visit } = useParlor({ GAMES: GAMES.map((path) => join(__dirname, path)).join() });
let ada, bob;
beforeAll(async () => {
  server.contract = await Contract.servedAt(server.url);
  [ada, bob] = await Promise.all(['Ada', 'Bob'].map((name) => server.signUp(name)));
});

const clickable = (scope) => scope.locator('.cell[aria-disabled="false"]');
const hand = (page) => page.getByRole('group', { name: 'Your hand' });
const atOneKeyboard = (...labels) => labels.map((label) => ({ player: 'me', label }));

test('Connect Four is played by mouse and keyboard, watched, and replayed', async () => {
  const { id } = await ada.start({ game: 'connect-four', rated: false }, bob);
  const page = await visit(`/matches/${id}`, { as: ada });
  const watcher = await visit(`/matches/${id}`, { phone: true });
  await press(page, 'Row 1, column 4, empty');
  await button(watcher, 'Row 6, column 4, red disc').waitFor();
  await afterMoves(page, 1);
  expect([await clickable(page).count(), await clickable(watcher).count()]).toEqual([0, 0]);

  for (const [index, keys] of [['ArrowRight'], ['ArrowDown', 'ArrowRight'], ['End']].entries()) {
    await bob.move(id, '4');
    await afterMoves(page, 2 * index + 2);
    if (index === 2) await inspect(page, 'connect-four');
    for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
    await afterMoves(page, 2 * index + 3);
  }
  expect(await resultText(watcher)).toBe('Ada wins the match.');
  expect(await button(watcher, /^Row 6, column [4-7], red disc, marked$/).count()).toBe(4);
  expect(await page.locator('.cell[tabindex="0"]').count()).toBe(1);
  const signOf = (name) => button(page, name).first().locator('path').getAttribute('d');
  expect(await signOf(/red disc/)).not.toBe(await signOf(/yellow disc/));

  await follow(page, 'Replay');
  await press(page, 'Next');
  await see(page, 'Move 1 of 7');
  expect(await button(page, /disc/).count()).toBe(1);
  await press(page, 'Last');
  await button(page, /marked/)
    .first()
    .waitFor();
  expect(await clickable(page).count()).toBe(0);
  await inspect(page, 'connect-four-replay');
});

test('on a phone, Whist offers the playable cards, and partners win together', async () => {
  const { id } = await ada.create({ game: 'whist', seed: 'browser' });
  const page = await visit(`/matches/${id}`, { as: ada, phone: true });
  for (let match; (match = await shownMatch(page, ada)).status === 'active';) {
    await afterMoves(page, match.moveCount);
    expect(await clickable(hand(page)).count()).toBe(match.legalMoves.length);
    if (match.round === 2) {
      await press(page, 'Hint');
      await see(page, /The expert suggests: \w+ of (spades|hearts|diamonds|clubs)/);
      await inspect(page, 'whist');
    }
    await clickable(hand(page)).first().tap();
    await page.locator(`[data-moves="${match.moveCount}"]`).waitFor({ state: 'detached' });
  }
  expect(await resultText(page)).toMatch(/ and .* win the match\.$/);
  expect(await page.getByRole('list', { name: 'Players' }).getByText('winner').count()).toBe(2);
  await inspect(page, 'whist-result');
});

test('at one keyboard a hand stays behind the curtain, and an open board needs none', async () => {
  const whist = await ada.create({ game: 'whist', seats: atOneKeyboard('North', 'East', 'South', 'West') });
  const page = await visit(`/matches/${whist.id}`, { as: ada });
  await press(page, 'Show my view');
  await clickable(hand(page)).first().click();
  await see(page, 'Pass the keyboard to East');
  expect(await page.locator('.cell').count()).toBe(0);
  await press(page, 'Show my view');
  expect(await hand(page).getByRole('button').count()).toBe(7);

  const { id } = await ada.create({ game: 'connect-four', seats: atOneKeyboard('Ann', 'Ben') });
  const open = await visit(`/matches/${id}`, { as: ada });
  await press(open, 'Row 1, column 1, empty');
  await afterMoves(open, 1);
  await press(open, 'Row 1, column 1, empty');
  await button(open, 'Row 5, column 1, yellow disc').waitFor();
});

test('texts stay text, other moves get buttons, and a faulty picture gives way to the text', async () => {
  const { id } = await ada.create({ game: 'sampler' });
  const page = await visit(`/matches/${id}`, { as: ada });
  await see(region(page, 'The table'), '<img src=x>');
  expect(await page.locator('main img').count()).toBe(0);
  expect(await page.getByRole('group', { name: 'Legal moves' }).innerText()).toBe('Pass');
  await inspect(page, 'sampler');
  await press(page, 'Row 4, column 1, Tap');
  await see(page.locator('pre'), '2 moves so far');
  await press(page, 'Pass');
  expect(await resultText(page)).toBe('The match is a draw.');
});
