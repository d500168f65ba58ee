import { Client } from '../support/client';
import { inspect, useParlor } from './browser';
import { choose, follow, giveName, heading, press, region, see, soon } from './steps';

const OPERATOR_KEY = 'the-key-of-the-operator-of-this-test';
const { server, visit } = useParlor({ OPERATOR_KEY });
const guest = new Client(server);
const operator = new Client(server, { token: OPERATOR_KEY });
const signedInAs = (page) => page.getByRole('banner').locator('a.me').innerText();

test('the operator signs up a class, looks after a pupil, and ends a stuck match', async () => {
  const ada = await guest.signUp('Ada');
  const { id } = await ada.create({ game: 'tic-tac-toe' });
  const page = await visit('/operator/sign-up', { failing: '401|403|409' });
  for (const key of ['wrong', ada.token, OPERATOR_KEY]) {
    await page.getByLabel('Operator key').fill(key);
    await press(page, 'Continue');
    await see(page, key === OPERATOR_KEY ? 'Forget the key' : 'not the operator key');
  }
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(OPERATOR_KEY);
  await page.getByLabel('Names').fill('Rude\n\nada\nAnn\tO’Neil\n');
  await press(page, 'Sign them up');
  await heading(page, '2 new players');
  await see(page.getByRole('alert'), 'ada: Somebody is called');
  await inspect(page, 'operator-sign-up');

  await choose(page, 'Players');
  const act = (name, label) => press(page.getByRole('group', { name, exact: true }), label);
  await act('Rude', 'Rename');
  await page.getByLabel('New name').fill('Polite');
  await press(page, 'Change the name');
  await act('Polite', 'Suspend');
  await press(page, 'Yes, suspend');
  await see(page, 'suspended');
  await inspect(page, 'operator-players');
  await act('Polite', 'Restore');
  await page.getByText('suspended').waitFor({ state: 'detached' });
  await act('Polite', 'Replace token');
  await press(page, 'Yes, replace token');
  const token = await page.getByLabel('Token', { exact: true }).inputValue();
  expect(await new Client(server, { token }).read('/v1/players/me')).toMatchObject({
    name: 'Polite',
    suspended: false,
  });
  await press(page, 'Close');
  await act('Polite', 'Erase');
  await press(page, 'Yes, erase');
  await see(page, 'Erased.');
  await guest.get('/v1/players/Polite').expect(404);

  await choose(page, 'Stuck matches');
  await see(page, 'waits for Ada');
  await inspect(page, 'operator-matches');
  await press(page, 'Call it off');
  await press(page, 'Yes, call it off');
  await see(page, 'Called off.');
  await heading(await visit(`/matches/${id}`), 'This match was called off by the operator.');
});

test('a kept name follows the operator, and a suspended player is told', async () => {
  const page = await visit('/games/pseudo-war');
  await page.getByLabel('Name of Player 1').fill('Nasty');
  await press(page, 'Start');
  await press(page, 'Continue');
  await page.locator('[data-moves]').waitFor();
  await operator.patch('/v1/players/Nasty', { name: 'Nice' }).expect(200);
  await page.goBack();
  await soon(async () => expect(await signedInAs(page)).toBe('Nice'));
  await press(page, 'Start');
  await page.locator('[data-moves]').waitFor();
  expect(JSON.stringify(await guest.read('/v1/matches?player=Nice'))).not.toContain('Nasty');
  await operator.patch('/v1/players/Nice', { suspended: true }).expect(200);
  await see(page.getByRole('alert'), 'The operator has suspended you.');
});

test('a player signs up though the answer is lost, renames themselves, and leaves for good', async () => {
  const page = await visit('/account', { failing: 'ERR_|401' });
  await page.route(
    '**/v1/players',
    (route) =>
      guest
        .post('/v1/players', route.request().postDataJSON())
        .set('Idempotency-Key', route.request().headers()['idempotency-key'])
        .then(() => route.abort()),
    { times: 1 },
  );
  await press(page, 'Sign in');
  await giveName(page, 'Bea');
  await see(page, 'Signed in as Bea');
  await page.getByLabel('New name').fill('علی\u200Cرضا');
  await press(page, 'Change the name');
  await soon(async () => expect(await signedInAs(page)).toBe('علی\u200Cرضا'));
  await inspect(page, 'account-renamed');
  await press(page, 'Erase me');
  await press(page, 'Yes, erase me');
  await heading(page, 'You have been erased');
  await guest.get(`/v1/players/${encodeURIComponent('علی\u200Cرضا')}`).expect(404);
});

test('no name or label passes for a bot or for another player', async () => {
  const [poser, cleo] = [await guest.signUp('Hard Bot'), await guest.signUp('Cleo')];
  const finish = async (player, label) => {
    const seats = [{ player: 'me', label }, { player: 'bot:expert' }];
    await player.resign((await player.create({ game: 'uno-express', seats })).id);
  };
  await finish(poser);
  await finish(cleo, 'bot:casual');
  const page = await visit('/history?game=uno-express');
  const rows = page.getByRole('list', { name: 'Results' }).getByRole('listitem');
  await see(rows, 'bot:casual (Cleo) vs. Hard Bot');
  expect(await rows.getByRole('img', { name: '(a bot)' }).count()).toBe(2);
  await see(rows.last(), 'bot:expert wins');
  await inspect(page, 'history-posers');
  await page.getByLabel('Player').fill('hard bot');
  await press(page, 'Apply');
  await see(region(page, 'Matches'), 'is a person here');
  await soon(async () => expect(await rows.count()).toBe(1));

  await follow(page, 'Leaderboards');
  await follow(page, 'Find a player');
  await page.getByLabel('Name starts with').fill('har');
  await press(page, 'Find');
  await soon(async () => expect(await page.getByRole('listitem').count()).toBe(1));
  await follow(page, 'Hard Bot');
  await see(page, 'Playing since');
});
