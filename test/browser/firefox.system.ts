// Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi.
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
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
afterAll(() => firefox?.close());

test('in Firefox a newcomer signs up, plays someone in Chromium, reloads and replays', async () => {
  const page = await firefox.newPage();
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
