import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { sqliteDatabase } from '../support/database';
import { ServerProcess } from '../support/process';

// A test runs axe on several screens, which is slow on a busy machine.
jest.setTimeout(240_000);

const WIDE = { width: 1200, height: 800 };
export const NARROW = { width: 375, height: 720 };
/** Chromium takes this name for loopback, yet treats it as it does a LAN: no clipboard, no `randomUUID`. */
export const LAN_NAME = 'parlor.test';

/** The headless shell opens a page for a third of the work, as it builds no window around it. */
const CHROMIUMS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

const AXE_SOURCE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');
/** Only serious and critical findings fail a test, so the rules that can make no such finding are not run. */
const AXE_OPTIONS = {
  resultTypes: ['violations'],
  rules: Object.fromEntries(
    axe._audit.rules
      .filter(({ impact }) => impact === 'minor' || impact === 'moderate')
      .map(({ id }) => [id, { enabled: false }]),
  ),
};

/** Runs in the page. A control that has just moved takes no tap for half a second, which each step would wait out. */
function liftTapGuard() {
  const sheet = new globalThis.CSSStyleSheet();
  sheet.replaceSync('[data-settling], [data-settling] * { pointer-events: auto !important }');
  globalThis.document.adoptedStyleSheets = [sheet];
}

/** The browser that a variable names, or else the first of these programs on PATH. */
export function browserPath(variable, names) {
  const onPath = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  if (!path)
    throw new Error(
      `These tests need ${names.join(' or ')}. Put it on PATH, or set ${variable} to its path.`,
    );
  return path;
}

/**
 * A `ServerProcess` and a browser for one test file. A test fails if any of its pages logged an error. Controls take a
 * tap at once, unless the file asks for the `tapGuard`.
 */
export function useParlor(env = {}, { tapGuard = false, ...options } = {}) {
  const database = sqliteDatabase();
  const server = new ServerProcess({ DATABASE_URL: database.url, ...env }, options);
  let browser;
  let visits = [];

  beforeAll(async () => {
    await server.start();
    browser = await chromium.launch({
      executablePath: browserPath('CHROMIUM', CHROMIUMS),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-proxy-server',
        `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`,
      ],
    });
  });
  afterEach(async () => {
    const ended = visits;
    visits = [];
    const errors = ended.flatMap(({ errors, expected }) => errors.filter((error) => !expected?.test(error)));
    for (const { context } of ended) await context.close();
    expect(errors).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server.stop();
    await database.drop();
  });

  /**
   * Opens a route in a browser context of its own, signed in if `as` is a player. Chromium logs every failed
   * request as an error, so a test that causes some names them in `failing`. `prepare` runs in the page first,
   * and `at` is another server than the file's own.
   */
  async function visit(route, { as, failing, prepare, phone, at = server } = {}) {
    const origin = at.url.replace('127.0.0.1', LAN_NAME);
    const value = as && JSON.stringify({ id: as.id, name: as.name, token: as.token });
    const context = await browser.newContext({
      viewport: phone ? NARROW : WIDE,
      hasTouch: phone,
      reducedMotion: 'reduce',
      storageState: as && {
        cookies: [],
        origins: [{ origin, localStorage: [{ name: 'parlor.session', value }] }],
      },
    });
    context.setDefaultTimeout(Number(process.env.STEP_TIMEOUT_MS ?? 30_000));
    const errors = [];
    visits.push({
      context,
      errors,
      expected: failing && new RegExp(`^Failed to load resource.*(${failing})`),
    });
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('weberror', (error) => errors.push(String(error.error())));
    if (!tapGuard) await context.addInitScript(liftTapGuard);
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    await page.goto(new URL(route.startsWith('/') ? `#${route}` : route, origin).href);
    return page;
  }

  return { server, visit };
}

/** Checks a screen wide and narrow: axe finds nothing serious, and nothing sticks out sideways. */
export async function inspect(page, name) {
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  if (await page.evaluate('!window.axe')) await page.evaluate(AXE_SOURCE);
  for (const [size, viewport] of Object.entries({ narrow: NARROW, wide: WIDE })) {
    await page.setViewportSize(viewport);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${size}.png`), fullPage: true });
    }
    const violations = await page.evaluate(
      async (options) => (await globalThis.axe.run(options)).violations,
      AXE_OPTIONS,
    );
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    const overflow = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
    expect({ name, size, findings, overflow }).toEqual({ name, size, findings: [], overflow: false });
  }
}
