import { RENEWAL_MS, STRANGERS_CLOCK } from '../../src/clients/sdk/matchmaking';
import { Client, playOut } from '../support/client';
import { useServer } from '../support/server';
import { inspect, useParlor } from './browser';
import { button, choose, follow, heading, press, region, see, shownMatch } from './steps';

const { server, visit } = useParlor();
const clocked = useServer();
// A page goes by the real time, so the server's 30 seconds must have passed in that too.
clocked.now = Date.now() - 30_000;
const guest = new Client(server);
const meet = async (player, request) => (await player.post('/v1/matchmaking', request)).body;
const statusesOf = async (player) =>
  (await player.readAll('/v1/matches?player=me')).map(({ status }) => status);

async function offer(player, game, options) {
  const page = await visit(`/games/${game}`, { as: player, ...options });
  await choose(page, 'Anyone');
  await press(page, 'Find an opponent');
  await heading(page, 'Waiting for 1 more player');
  return page;
}

test('an offer on other terms is shown and taken, which withdraws our own', async () => {
  const [ada, ben] = [await guest.signUp('Ada'), await guest.signUp('Ben')];
  await meet(ben, { game: 'tic-tac-toe', label: 'Ada' });
  const page = await offer(ada, 'tic-tac-toe');
  expect((await shownMatch(page, ada)).clock).toEqual(STRANGERS_CLOCK);
  await see(region(page, 'Waiting on other terms'), 'Ada (Ben)');
  await inspect(page, 'other-offers');
  await follow(page, /^Join/);
  await press(page, 'Join the match');
  await region(page, 'The table').waitFor();
  await inspect(page, 'labelled-stranger');
  expect(await statusesOf(ada)).toEqual(['aborted', 'active']);
  await page.goto(page.url().replace(/#.*/, '#/games/tic-tac-toe'));
  await inspect(page, 'setup-anyone');
});

test('a renewal that crosses with being paired leaves no second offer, after a reload too', async () => {
  const [cleo, dan] = [await guest.signUp(), await guest.signUp()];
  const page = await offer(cleo, 'uno-express');
  await page.reload();
  await page.route('**/v1/matchmaking', async (route) => {
    await meet(dan, { game: 'uno-express', clock: STRANGERS_CLOCK });
    await route.continue();
  });
  const renewed = page.waitForResponse('**/v1/matchmaking');
  await page.clock.setSystemTime(Date.now() + RENEWAL_MS);
  expect((await (await renewed).json()).status).toBe('active');
  await region(page, 'The table').waitFor();
  expect(await statusesOf(cleo)).toEqual(['active']);
});

test('stopping as somebody joins goes on to the match', async () => {
  const [eve, fay] = [await guest.signUp(), await guest.signUp()];
  const page = await offer(eve, 'rock-paper-scissors', { failing: '409' });
  await page.route('**/abort', async (route) => {
    await meet(fay, { game: 'rock-paper-scissors', clock: STRANGERS_CLOCK });
    await route.continue();
  });
  await Promise.all([page.waitForResponse('**/abort'), press(page, 'Stop waiting')]);
  await region(page, 'The table').waitFor();
  expect(await statusesOf(eve)).toEqual(['active']);
});

test('a match with somebody who never moves can be called off after 30 seconds, also on a page just opened', async () => {
  const [gil, hal] = [await clocked.signUp(), await clocked.signUp('Hal')];
  const { id } = await hal.start({ game: 'tic-tac-toe' }, gil);
  await clocked.advance(30_000);
  const page = await visit(`/matches/${id}`, { as: gil, at: clocked });
  await button(page, 'Call it off').waitFor({ timeout: 20_000 });
  await inspect(page, 'no-show');
  await press(page, 'Call it off');
  await heading(page, 'This match was called off: Hal never moved.');

  clocked.now = Date.now();
  for (const [clock, promises] of [
    [undefined, 1],
    [{ seconds: 10, onTimeout: 'move' }, 0],
  ]) {
    const match = await hal.start({ game: 'tic-tac-toe', clock }, gil);
    await page.goto(page.url().replace(/#.*/, `#/matches/${match.id}`));
    await page.reload();
    await press(page, 'Quit');
    await heading(page, 'Quit this match?');
    expect(await page.getByText('you can call the match off').count()).toBe(promises);
    expect(await button(page, 'Call it off').count()).toBe(0);
  }
});

test("one player's invitations bury nobody else's", async () => {
  const [me, friend, pest] = [await guest.signUp(), await guest.signUp('Friend'), await guest.signUp()];
  const invite = (host) =>
    host.create({ game: 'pseudo-war', seats: [{ player: 'me' }, { player: me.name }] });
  await invite(friend);
  for (let count = 0; count < 12; count++) await invite(pest);
  const page = await visit('/matches', { as: me });
  const rows = region(page, 'Your matches').getByRole('listitem');
  await see(rows, 'Friend');
  await page.getByRole('link', { name: 'Your matches: 6 waiting for you' }).waitFor();
  expect(await rows.count()).toBe(6);
  await press(page, 'Show them all');
  await rows.nth(12).waitFor();
});

test('established players come first, and a place is the same on the leaderboard and the profile', async () => {
  const game = 'tic-tac-toe';
  const [ida, jo, lucky] = [await guest.signUp('Ida'), await guest.signUp('Jo'), await guest.signUp('Lucky')];
  for (let count = 0; count < 30; count++) {
    const [loser, winner] = count % 2 ? [ida, jo] : [jo, ida];
    await loser.resign((await loser.start({ game }, winner)).id);
  }
  await playOut((await lucky.start({ game }, ida)).id, lucky, ida);
  expect((await guest.read('/v1/players/Lucky')).standings).toMatchObject([{ rank: 1, provisional: true }]);
  const page = await visit(`/leaderboards?game=${game}&by=rating`, { as: lucky });
  await page.getByRole('row', { name: /^3 Lucky/ }).waitFor();
  await see(page, 'Your place: 3');
  await inspect(page, 'established-first');
  await page.getByRole('table').getByRole('link', { name: 'Lucky' }).click();
  await see(page.locator('.figures'), /^Place\s*3$/);
  await inspect(page, 'profile-place');
});
