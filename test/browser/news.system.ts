import { setTimeout as sleep } from 'node:timers/promises';
import { metric } from '../process/stage';
import { playOut } from '../support/client';
import { inspect, NARROW, useParlor } from './browser';
import {
  afterMoves,
  button,
  choose,
  follow,
  giveName,
  heading,
  press,
  region,
  resultText,
  see,
  setHidden,
  soon,
  warning,
} from './steps';

const { server, visit } = useParlor();
let ada, grace;
beforeEach(async () => ([ada, grace] = [await server.signUp(), await server.signUp()]));

const OPEN_SEAT = [{ player: 'me' }, {}];
const titled = (page, title) => soon(async () => expect(await page.title()).toBe(`${title} · Parlor`));

test('of eight tabs in the background one holds one long poll, and the titles tell whose turn it is', async () => {
  const clock = { seconds: 300, onTimeout: 'forfeit' };
  await ada.create({ game: 'tic-tac-toe' });
  const home = await visit('/', { as: ada, failing: 'ERR_' });
  await titled(home, 'Your turn (1) · Welcome');
  const tabs = [];
  for (let count = 0; count < 7; count++) {
    const { id } = await ada.create({ game: 'tic-tac-toe', seats: OPEN_SEAT, clock });
    const page = await home.context().newPage();
    await page.goto(`${home.url()}matches/${id}`);
    await heading(page, 'Waiting for 1 more player');
    // A browser all but stops the timers of a tab in the background.
    await page.evaluate('window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0');
    await setHidden(page, true);
    tabs.push({ id, page });
  }
  const askers = [];
  home
    .context()
    .on('request', (request) => request.url().includes('/turns') && askers.push(request.frame().page()));
  await grace.join(tabs[3].id);
  await titled(tabs[3].page, 'Your turn: Tic-tac-toe');
  await titled(home, 'Your turn (2) · Welcome');
  expect(await tabs[2].page.title()).toBe('Tic-tac-toe · Parlor');
  // On a busy machine a second tab may step in for a moment, so it takes one quiet stretch to pass.
  await soon(async () => {
    const asked = askers.length;
    await sleep(2000);
    expect([askers.length - asked, await metric(server, 'parlor_open_streams')]).toEqual([0, 1]);
  });

  await ada.move(tabs[3].id, 'a1');
  await titled(tabs[3].page, 'Tic-tac-toe');

  await askers.at(-1).close();
  const next = tabs.slice(4).find(({ page }) => !page.isClosed());
  await grace.join(next.id);
  await titled(next.page, 'Your turn: Tic-tac-toe');
});

test('my matches are all listed, those that await me first, and stay when a refresh fails', async () => {
  await ada.create({ game: 'tic-tac-toe' });
  await grace.create({ game: 'battle-arena', seats: [{ player: 'me' }, { player: ada.name }] });
  await ada.resign((await ada.start({ game: 'uno-express' }, grace, await server.signUp())).id);
  for (let count = 0; count < 55; count++)
    await ada.create({ game: 'pseudo-war', seats: OPEN_SEAT, listed: false });
  const page = await visit('/', { as: ada, failing: 'ERR_' });
  await see(region(page, 'Your matches'), 'Show all 57');
  await inspect(page, 'home-with-matches');
  await follow(page, 'Leaderboards');
  await follow(page, 'Your matches: 2 waiting for you');
  const actions = region(page, 'Your matches').getByRole('link');
  await actions.nth(56).waitFor();
  expect(await actions.allInnerTexts()).toEqual(['Your turn', 'Invited', ...Array(55).fill('Open')]);

  await page.route('**/v1/matches?*', (route) => route.abort());
  await ada.create({ game: 'tic-tac-toe' });
  expect(await warning(page)).toContain('cannot be reached');
  expect(await actions.count()).toBe(57);
});

test('whoever loses the race for the last seat is told who won it', async () => {
  const { id } = await ada.create({ game: 'tic-tac-toe', seats: OPEN_SEAT });
  const page = await visit(`/matches/${id}`, { failing: '409' });
  await press(page, 'Join the match');
  await grace.join(id);
  await giveName(page, 'Slow');
  await see(page.getByRole('alert'), `${grace.name} took the last seat. You can still watch.`);
});

test('with four seats on a phone, names are whole, the hand is in view, and the recap has my penalty', async () => {
  const seats = ['Bartholomew', 'Maximiliana', 'Wolfeschlegelsteinhausen', 'Anne Marie'].map(
    (label, seat) => ({
      label,
      player: ['me', 'bot:random', 'bot:casual', 'bot:expert'][seat],
    }),
  );
  const isPenalty = ({ type, seat }) => type === 'cards-drawn' && seat === 0;
  let update;
  for (let seed = 0; !update?.moves.slice(1).some(({ events }) => events.some(isPenalty)); seed++) {
    const { id, legalMoves } = await ada.create({ game: 'uno-express', seed: `penalty-${seed}`, seats });
    update = await ada.move(id, legalMoves[0]);
  }
  const page = await visit(`/matches/${update.match.id}`, { as: ada, phone: true });
  await see(page.locator('.recap b'), 'Bartholomew draws');
  const { y, height } = await page.locator('.hand button').first().boundingBox();
  expect(y + height).toBeLessThan(NARROW.height - 100);
  await inspect(page, 'uno-express-four');

  await playOut(update.match.id, ada);
  await page.setViewportSize(NARROW);
  await resultText(page);
  const lines = await page
    .locator('.players a > .player > bdi')
    .evaluateAll((names) =>
      names.map((name) =>
        Math.round(name.offsetHeight / parseFloat(globalThis.getComputedStyle(name).lineHeight)),
      ),
    );
  expect(lines).toEqual([1, 1, 1, 1]);
  await inspect(page, 'uno-express-four-end');
});

describe('an ending', () => {
  test('gives a rating to the player and not to the label, and calls no rematch an offer that is none', async () => {
    const seats = [{ player: 'me' }, { player: 'bot:casual', label: 'Bob' }];
    const { id } = await playOut((await ada.create({ game: 'pseudo-war', seats })).id, ada);
    await ada.post(`/v1/matches/${id}/rematch`).expect(201);
    const page = await visit(`/matches/${id}`, { as: ada });
    await see(page, 'Medium Bot, who played as Bob, is now rated');
    await see(page, 'A rematch is under way.');
    await follow(page, 'Go to the rematch');
    await afterMoves(page, 0);
  });

  test('tells of an offer for as long as it stands', async () => {
    const { id } = await playOut((await ada.start({ game: 'tic-tac-toe' }, grace)).id, ada, grace);
    const { body: offer } = await grace.post(`/v1/matches/${id}/rematch`).expect(201);
    const page = await visit(`/matches/${id}`, { as: ada });
    await see(page, `${grace.name} would like a rematch.`);
    await grace.resign(offer.id);
    await see(page, `The rematch was called off by ${grace.name}.`);
    expect(await button(page, 'Join the rematch').count()).toBe(0);
    await press(page, 'Offer a new rematch');
    await see(page, 'Waiting for 1 more player');
  });

  test('keeps no throw secret once the match is called off', async () => {
    const clock = { seconds: 2, onTimeout: 'forfeit' };
    const { id } = await ada.start({ game: 'rock-paper-scissors', clock }, grace);
    await ada.move(id, 'rock');
    const page = await visit(`/matches/${id}`, { as: ada });
    expect(await resultText(page)).toContain('called off');
    expect(await page.getByText('stays secret').count()).toBe(0);
  });

  test('leads to a rematch at one keyboard in which nobody is named after a seat', async () => {
    const page = await visit('/games/tic-tac-toe', { as: ada });
    await choose(page, 'Someone here');
    await press(page, 'Start');
    await press(page, 'Quit');
    await press(page, 'Yes, quit');
    await press(page, 'Play again');
    await see(page.getByRole('list', { name: 'Symbols' }), 'Player 1: Guest');
  });
});

test('the rules of every game are free of JSON and of the names of fields', async () => {
  for (const { help } of await ada.readAll('/v1/games')) expect(help).not.toMatch(/[{}"]/);
});
