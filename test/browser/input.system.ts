import { inspect, useParlor } from './browser';
import {
  afterMoves,
  button,
  choose,
  follow,
  heading,
  mark,
  press,
  region,
  resultText,
  see,
  shownMatch,
  soon,
} from './steps';

const { server, visit } = useParlor({}, { tapGuard: true });
let ada;
beforeAll(async () => (ada = await server.signUp('Ada')));

const bothMine = [{ player: 'me' }, { player: 'me', label: 'Grace' }];
const open = async (request, how) => visit(`/matches/${(await ada.create(request)).id}`, { as: ada, ...how });

/** The second tap comes the moment that the first has changed the page. The page's timers stand still meanwhile. */
async function doubleTap(page, control, changed) {
  await control.tap({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.evaluate(`window.setTimeout = () => 0;
    window.taken = [];
    addEventListener('click', ({ target }) => taken.push(Boolean(target.closest('a, button'))), true)`);
  await tap();
  await changed();
  await tap();
  await soon(async () => expect(await page.evaluate('taken')).toHaveLength(2));
  return page.evaluate('taken');
}

describe('a double tap', () => {
  test('plays one card', async () => {
    const page = await open({ game: 'uno-express', seed: 's13' }, { phone: true });
    const played = () => page.locator('[data-moves]:not([data-moves="0"])').waitFor();
    expect(await doubleTap(page, page.locator('.hand .playable').first(), played)).toEqual([true, false]);
    const { id } = await shownMatch(page, ada);
    expect((await ada.readAll(`/v1/matches/${id}/moves`)).filter(({ seat }) => seat === 0)).toHaveLength(1);
  });

  test('on the winning square presses nothing of the ending, wherever its buttons appear', async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe', seats: bothMine });
    for (const square of ['b1', 'a2', 'c1', 'b2']) await ada.move(id, square);
    const page = await visit(`/matches/${id}`, { as: ada, phone: true });
    expect(await doubleTap(page, button(page, 'a1, empty'), () => resultText(page))).toEqual([true, false]);
    expect(await shownMatch(page, ada)).toMatchObject({ id, rematchId: null });
  });

  test('on any page presses nothing that the first tap brought up', async () => {
    const page = await visit('/', { phone: true });
    await press(page, 'Sign in');
    const changed = () => heading(page, 'Welcome back');
    await page.addStyleTag({ content: 'dialog:has([type=password]) .primary { position: fixed; inset: 0 }' });
    expect(await doubleTap(page, button(page, 'I already have a token'), changed)).toEqual([true, false]);
  });
});

test('a list that arrives by itself does not push another link under the finger', async () => {
  const newcomer = await server.signUp();
  const page = await visit('/', { as: newcomer });
  await page.getByRole('link', { name: 'Play PseudoWar' }).waitFor();
  await page.evaluate('window.setTimeout = () => 0');
  await newcomer.create({ game: 'tic-tac-toe' });
  await heading(page, 'Your matches');
  expect(await page.locator('[aria-label="Play PseudoWar"][data-settling]').count()).toBe(1);
});

test('at one keyboard nobody loses Rock Paper Scissors on time, and either can be the one who quits', async () => {
  const page = await visit('/games/rock-paper-scissors', { as: ada });
  await page.getByLabel('Clock').selectOption('1 minute a turn');
  await page.getByLabel('When time runs out').selectOption('Forfeit the match');
  await choose(page, 'Someone here');
  await see(page, 'nobody loses by it');
  await press(page, 'Start');
  expect((await shownMatch(page, ada)).clock).toEqual({ seconds: 120, onTimeout: 'warn' });
  await see(page, 'This time is for Ada and Guest together.');
  await press(page, 'Quit');
  await choose(page, 'Guest');
  await see(page, 'Guest resigns and loses.');
  await inspect(page, 'who-quits');
  await press(page, 'Yes, quit');
  expect(await resultText(page)).toContain('Ada wins');
});

test('a team starts from the usual heroes, needs names, and outlives unticking, Back and New match', async () => {
  const page = await visit('/games/battle-arena', { as: ada });
  const names = page.getByLabel('Name', { exact: true });
  const team = async () => {
    await names.first().waitFor();
    return names.evaluateAll((fields) => fields.map(({ value }) => value));
  };
  await page.getByLabel('Edit your team').check();
  expect(await team()).toEqual(['Iron Man', 'Black Widow', 'Black Panther', 'Spider-Man']);
  await names.nth(0).fill('  ');
  await names.nth(3).fill('black widow');
  await press(page, 'Start');
  await see(page, 'A hero needs a name.');
  await see(page, 'Another hero of this team has that name.');
  await names.nth(3).fill('Storm');
  await names.nth(0).fill('Hawkeye');
  await page.keyboard.press('Enter');
  expect(await page.evaluate('document.activeElement.labels[0].textContent')).toBe('Health');

  const edited = ['Hawkeye', 'Black Widow', 'Black Panther', 'Storm'];
  await page.getByLabel('Edit your team').uncheck();
  await page.getByLabel('Edit your team').check();
  expect(await team()).toEqual(edited);
  await press(page, 'Start');
  await afterMoves(page, 0);
  await page.goBack();
  expect(await team()).toEqual(edited);
  await page.goForward();
  await press(page, 'Play to the end');
  await see(region(page, 'Log'), "Ada's Hawkeye attacks");
  await see(region(page, 'Log'), "Medium Bot's Hawkeye attacks");
  await follow(page, 'New match');
  expect(await team()).toEqual(edited);
  await press(page, 'Start over');
  await press(page, 'Yes, start over');
  expect((await team())[0]).toBe('Iron Man');
});

test('after the rules are closed, Enter plays the round', async () => {
  const page = await open({ game: 'pseudo-war' });
  await press(page, 'Rules of PseudoWar');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('Enter');
  await afterMoves(page, 1);
});

test('"Play to the end" goes past the thousand rounds of one request', async () => {
  const heroes = [{ name: 'Snail', health: 600, attacks: [{ name: 'Nudge', min: 0, max: 1 }] }];
  const seats = bothMine.map((seat) => ({ ...seat, setup: { heroes } }));
  const page = await open({ game: 'battle-arena', seed: 'slow', seats });
  await press(page, 'Play to the end');
  await resultText(page);
  expect((await shownMatch(page, ada)).round).toBeGreaterThan(1000);
});

test('a move made offline shows at once, and is played when the network is back', async () => {
  const page = await open({ game: 'tic-tac-toe' }, { failing: 'ERR_', phone: true });
  await afterMoves(page, 0);
  await page.context().setOffline(true);
  await mark(page, 'b2');
  await see(page, /Your move is on its way.*sent again/);
  expect(await button(page, 'b2, empty').locator('.sent').count()).toBe(1);
  await inspect(page, 'offline');
  await page.context().setOffline(false);
  await afterMoves(page, 2);
  await page.getByText('on its way').waitFor({ state: 'detached' });
});
