import { Client } from '../support/client';
import { inspect, NARROW, useParlor } from './browser';
import { button, choose, follow, giveName, heading, press, region, see, soon } from './steps';

const OPERATOR_KEY = 'the-key-of-the-operator-of-this-test';
const { server, visit } = useParlor({ OPERATOR_KEY });
const guest = new Client(server);
const operator = new Client(server, { token: OPERATOR_KEY });
const AS_OPERATOR = `location.host && sessionStorage.setItem('parlor.operator-key', '"${OPERATOR_KEY}"')`;
const rowOf = (page, name) => page.getByRole('group', { name, exact: true });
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

  const tokens = () => page.getByRole('list', { name: 'Tokens' }).innerText();
  const given = await tokens();
  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect([await tokens(), questions]).toEqual([given, ['beforeunload']]);
  await page.evaluate("location.href = 'openapi.json'");
  await page.waitForURL(/openapi/);
  await page.goBack();
  await press(page, 'Forget the key');
  await see(page.getByRole('dialog'), 'the tokens of 2 new players');
  await press(page, 'No, go back');
  expect(await tokens()).toBe(given);

  await choose(page, 'Players');
  const act = (name, label) => press(rowOf(page, name), label);
  await act('Rude', 'Rename');
  await page.getByLabel('New name').fill('Polite');
  await press(page, 'Change the name');
  await act('Polite', 'Lock name');
  await see(page, 'name locked');
  await act('Polite', 'Suspend');
  await press(page, 'Yes, suspend');
  await see(page, 'suspended');
  await inspect(page, 'operator-players');
  await act('Polite', 'Restore');
  await page.getByText('suspended').waitFor({ state: 'detached' });
  await act('Polite', 'Replace token');
  await press(page, 'Yes, replace token');
  const field = page.getByLabel('Token', { exact: true });
  const token = await field.inputValue();
  await page.setViewportSize(NARROW);
  expect(
    await field.evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]),
  ).toEqual([0, 0]);
  await see(page.getByRole('dialog'), 'Safari may delete');
  await inspect(page, 'operator-token');
  expect(await new Client(server, { token }).read('/v1/players/me')).toMatchObject({
    name: 'Polite',
    suspended: false,
    nameLocked: true,
  });
  await press(page, 'Close');
  await choose(page, 'Sign up many');
  expect(await tokens()).toMatch(new RegExp(`Polite\\s+${token}`));
  await page.goBack();
  await act('Polite', 'Erase');
  await press(page, 'Yes, erase');
  await see(page, 'Polite has been erased.');
  await guest.get('/v1/players/Polite').expect(404);

  await choose(page, 'Stuck matches');
  await see(page, 'waits for Ada');
  await inspect(page, 'operator-matches');
  await page.getByLabel("A player's name").fill(` ${id} `);
  await Promise.all([page.waitForResponse(`**/matches/${id}`), press(page, 'Find')]);
  await press(page, 'Call it off');
  await press(page, 'Yes, call it off');
  await see(page, 'Called off.');
  await heading(await visit(`/matches/${id}`), 'This match was called off by the operator.');
});

test('an act reaches the player who is shown, and Back shows each player as they are now', async () => {
  const pupils = [];
  for (let number = 1; number <= 60; number++) pupils[number] = await operator.signUp(`Pupil ${number}`);
  const page = await visit('/operator?search=Pupil', { prepare: AS_OPERATOR, failing: '404' });
  await press(page, 'Show more');
  for (const [name, next] of [
    ['Pupil 7', 'Sam A'],
    ['Pupil 8', 'Pupil 7'],
  ]) {
    await press(rowOf(page, name), 'Rename');
    await page.getByLabel('New name').fill(next);
    await press(page, 'Change the name');
    await see(page, `${name} is now called ${next}.`);
  }
  await follow(page, 'Pupil 9');
  await see(page, 'Playing since');
  await operator.patch('/v1/players/Pupil 9', { suspended: true }).expect(200);
  await page.goBack();
  await button(rowOf(page, 'Pupil 9'), 'Restore').waitFor();
  expect([await rowOf(page, 'Pupil 7').count(), await rowOf(page, 'Pupil 8').count()]).toEqual([1, 0]);

  // Meanwhile, on another device, the name of the row passes to somebody else.
  await press(rowOf(page, 'Pupil 7'), 'Erase');
  await operator.patch('/v1/players/Pupil 7', { name: 'Sam B' }).expect(200);
  await operator.patch('/v1/players/Sam A', { name: 'Pupil 7' }).expect(200);
  await press(page, 'Yes, erase');
  await see(page, 'has been erased.');
  await pupils[8].get('/v1/players/me').expect(401);
  await pupils[7].get('/v1/players/me').expect(200);

  await page.evaluate("location.hash = '/players/Pupil 1'");
  await heading(page, 'Pupil 1');
  for (const [change, shown] of [
    [() => operator.patch('/v1/players/Pupil 1', { name: 'Sam C' }).expect(200), 'Sam C'],
    [() => operator.request('delete', '/v1/players/Sam C').expect(204), 'No such player'],
  ]) {
    await follow(page, 'Lobby');
    await change();
    await page.goBack();
    await heading(page, shown);
  }
});

test('a reload in the middle of signing up a class loses no token, and a rude label can be cleared', async () => {
  const page = await visit('/operator/sign-up', { prepare: AS_OPERATOR });
  const taken = new Promise((resolve) =>
    page.route('**/v1/players', (route) => resolve(route.request()), { times: 1 }),
  );
  await page.getByLabel('Names').fill('Peter\nPaula');
  await press(page, 'Sign them up');
  const key = (await taken).headers()['idempotency-key'];
  const { body } = await operator.post('/v1/players', { name: 'Peter' }).set('Idempotency-Key', key);
  await page.reload();
  await press(page, 'Sign them up');
  await heading(page, '2 new players');
  await see(page, body.token);

  const peter = new Client(server, body);
  const seats = [{ player: 'me', label: 'Poopface rules' }, { player: 'bot:random' }];
  await peter.resign((await peter.create({ game: 'tic-tac-toe', seats })).id);
  await page.evaluate("location.hash = '/history?player=Peter'");
  await see(page, 'Poopface rules (Peter)');
  await page.evaluate("location.hash = '/operator?search=Peter'");
  await press(page, 'Clear labels');
  await press(page, 'Yes, clear labels');
  await see(page, 'The labels of Peter are cleared.');
  await page.goBack();
  await see(page, 'Peter vs. Easy Bot');

  await follow(page, 'For the operator');
  await press(page, 'Forget the key');
  await press(page, 'Yes, forget the key');
  await heading(page, 'Your key');
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain(body.token);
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
  await page.evaluate("location.hash = '/account'");
  await see(page, 'only the operator can rename you, erase you');
  expect(await button(page, /Erase|Replace|Change/).count()).toBe(0);
  await inspect(page, 'account-suspended');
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
