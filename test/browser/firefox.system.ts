// Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi.
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { STRANGERS_CLOCK } from '../../src/clients/sdk/matchmaking';
import { browserPath, LAN_NAME, useParlor } from './browser';
import { giveName, mark, press, resultText, soon } from './steps';

const { server, visit } = useParlor();
let firefox;
beforeAll(async () => {
  firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: browserPath('FIREFOX', ['firefox', 'firefox-esr']),
    extraPrefsFirefox: { 'network.dns.localDomains': LAN_NAME, 'network.proxy.type': 0 },
    defaultViewport: { width: 1200, height: 800 },
    timeout: 120_000,
  });
});
const tabs = [];
afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));
afterAll(() => firefox?.close());

/** A tab of the one window. Only the tab in front is in view, so the others are really hidden. */
async function openTab() {
  const page = await firefox.newPage();
  tabs.push(page);
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const see = (text) =>
    soon(async () => expect(await page.evaluate('document.body.innerText')).toContain(text));
  const click = (selector) =>
    page.locator(`${selector}:not([data-settling], [aria-disabled="true"])`).click();
  const clickText = (text) =>
    page
      .locator(
        `::-p-xpath(//*[self::a or self::button or self::label][not(@data-settling)][starts-with(normalize-space(), "${text}")])`,
      )
      .click();
  return { page, errors, see, click, clickText };
}

test('in Firefox a newcomer signs up, plays someone in Chromium, reloads and replays', async () => {
  const { page, errors, see, click, clickText } = await openTab();
  await page.goto(server.url.replace('127.0.0.1', LAN_NAME));
  await click('[aria-label="Play Tic-tac-toe"]');
  await clickText('A friend');
  await clickText('Get the link');
  await page.locator('dialog input').fill('Ada');
  await page.keyboard.press('Enter');
  await see('Waiting for 1 more player');

  const friend = await visit(page.url());
  await press(friend, 'Join the match');
  await giveName(friend, 'Grace');
  await soon(async () => expect(await page.title()).toMatch(/^Your turn/));
  await click('[aria-label="a1, empty"]');
  await mark(friend, 'a2');
  await click('[aria-label="b1, empty"]');
  await page.reload();
  await mark(friend, 'b2');
  await click('[aria-label="c1, empty"]');
  await see('Ada wins');
  await see('the commitment that this browser saw at the start');
  await page.waitForSelector('[aria-label="Your matches"]');
  expect(await resultText(friend)).toContain('Ada wins');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, 'firefox.png') });

  await clickText('Replay');
  await see('Move 0 of 5');
  await clickText('Last');
  await see('Move 5 of 5: Ada wins');
  expect(errors).toEqual([]);
});

/** Runs in the page. Makes the offer due for renewal, and holds that request back until `sendRenewal` is called. */
function holdRenewal() {
  const { fetch, sessionStorage } = globalThis;
  globalThis.sendRenewal = undefined;
  globalThis.fetch = (request, init) => {
    if (!request.url.endsWith('/matchmaking')) return fetch(request, init);
    globalThis.fetch = fetch;
    return new Promise((resolve) => {
      globalThis.sendRenewal = async () => resolve(await fetch(request, init));
    });
  };
  const offer = JSON.parse(sessionStorage.getItem('parlor.offer'));
  sessionStorage.setItem('parlor.offer', JSON.stringify({ ...offer, renewedAt: 0 }));
}

test('a hidden tab renews its offer, but never into a match once it was withdrawn or taken', async () => {
  const [player, stranger, another] = await Promise.all([1, 2, 3].map(() => server.signUp()));
  const meet = (who) => who.post('/v1/matchmaking', { game: 'uno-express', clock: STRANGERS_CLOCK });
  const statuses = async () => (await player.readAll('/v1/matches?player=me')).map(({ status }) => status);
  const form = `${server.url.replace('127.0.0.1', LAN_NAME)}/#/games/uno-express`;
  const [first, second] = [await openTab(), await openTab()];
  await second.page.goto(form);
  const session = JSON.stringify({ id: player.id, name: player.name, token: player.token });
  await second.page.evaluate((value) => globalThis.localStorage.setItem('parlor.session', value), session);
  await second.page.reload();

  async function renewHiddenAfter(meanwhile) {
    await first.page.bringToFront();
    await first.page.goto(form);
    await first.clickText('Anyone');
    await first.clickText('Find an opponent');
    await first.see('Waiting for 1 more player');
    await second.page.bringToFront();
    await soon(async () => expect(await first.page.evaluate('document.visibilityState')).toBe('hidden'));
    await first.page.evaluate(holdRenewal);
    await soon(async () => expect(await first.page.evaluate('typeof sendRenewal')).toBe('function'));
    await meanwhile();
    await first.page.evaluate('sendRenewal()');
  }

  let waiting;
  await renewHiddenAfter(async () => {
    await second.page.goto(await first.page.evaluate('location.href'));
    await second.clickText('Stop waiting');
    await second.see('called off');
    waiting = (await meet(stranger).expect(201)).body;
  });
  await first.see('called off');
  expect(await statuses()).toEqual(['aborted']);
  await stranger.resign(waiting.id);

  await renewHiddenAfter(async () => {
    await meet(stranger).expect(200);
    await meet(another).expect(201);
  });
  await first.see('Top card');
  expect(await statuses()).toEqual(['active', 'aborted']);
  expect([...first.errors, ...second.errors]).toEqual([]);
});
