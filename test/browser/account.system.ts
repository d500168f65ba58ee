import { Client } from '../support/client';
import { inspect, useParlor } from './browser';
import { follow, giveName, heading, press, see, soon, warning } from './steps';

const KEY = 'open-sesame-open-sesame';
const { server, visit } = useParlor({ SIGNUP_KEY: KEY });
const signUp = (name) => new Client(server, { token: KEY }).signUp(name);
const signedInAs = (page) => page.getByRole('banner').locator('a.me').innerText();

test('a server with a sign-up key asks for it, and a taken name is explained', async () => {
  await signUp('Taken');
  const page = await visit('/', { failing: '401|409' });
  await press(page, 'Sign in');
  await giveName(page, 'Taken');
  await page.getByLabel('Sign-up key').fill('wrong');
  await press(page, 'Continue');
  await see(page, 'not the sign-up key');
  await inspect(page, 'sign-up-key');
  await page.getByLabel('Sign-up key').fill(KEY);
  await press(page, 'Continue');
  await see(page.getByRole('alert'), /taken/i);
  await giveName(page, 'Ada');
  expect(await signedInAs(page)).toBe('Ada');
  await page.reload();
  expect(await signedInAs(page)).toBe('Ada');

  await see(page, 'Your token is the only way back in');
  await see(page, 'Safari may delete the stored token after seven days');
  await inspect(page, 'token-reminder');
  await follow(page, 'Get my token');
  await press(page, 'Show token');
  await page.getByLabel('Token', { exact: true }).waitFor();
  await see(page, 'Safari may delete the stored token after seven days');
  await follow(page, 'Lobby');
  await heading(page, 'Open seats');
  expect(await page.getByText('the only way back in').count()).toBe(0);
});

test('an existing token signs in, and can be replaced', async () => {
  const grace = await signUp('Grace');
  const page = await visit('/account', { failing: '401' });
  await press(page, 'Sign in');
  await press(page, 'I already have a token');
  for (const token of ['wrong', ` ${grace.token} `]) {
    await page.getByLabel('Token', { exact: true }).fill(token);
    await page.keyboard.press('Enter');
    await see(page, token === 'wrong' ? 'does not know that token' : 'Signed in as Grace');
  }
  await press(page, 'Replace token');
  await press(page, 'Yes, replace token');
  const field = page.getByLabel('Token', { exact: true });
  const first = await field.inputValue();
  await press(page, 'Copy');
  await see(page, 'Copied.');
  await press(page, 'Replace token');
  await press(page, 'Yes, replace token');
  await page.getByText('Copied.').waitFor({ state: 'detached' });
  await soon(async () => expect(await field.inputValue()).not.toBe(first));
  const token = await field.inputValue();
  await inspect(page, 'account');
  await grace.get('/v1/players/me').expect(401);
  expect(await new Client(server, { token }).read('/v1/players/me')).toMatchObject({ name: 'Grace' });
});

test('a token that the server no longer knows is dropped, and the page still works', async () => {
  const page = await visit('/', { as: { id: 'gone', name: 'Gone', token: 'stale' }, failing: '401' });
  await heading(page, 'Welcome to Parlor');
  expect(await warning(page)).toContain('you have been signed out');
});

test('a token that is replaced elsewhere is taken off the screen', async () => {
  const hedy = await signUp('Hedy');
  const page = await visit('/account', { as: hedy, failing: '401' });
  await press(page, 'Show token');
  await page.getByLabel('Token', { exact: true }).waitFor();
  await hedy.post('/v1/players/me/token').expect(201);
  await heading(page, 'You are signed out');
});
