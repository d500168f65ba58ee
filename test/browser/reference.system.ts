import { operations } from '../support/conformance';
import { inspect, useParlor } from './browser';
import { button, follow, press, region, see, soon } from './steps';

const OPERATOR_KEY = 'the-key-of-the-operator';

/** Goes to an operation, or to "Authentication", by the menu. */
async function open(page, name) {
  await page.locator('nav [data-action="navigate"]', { has: page.getByText(name, { exact: true }) }).click();
  await page.getByRole('main').getByRole('heading', { name, exact: true }).waitFor();
}

/** Sends the operation that is open as its form stands, and returns the answer that the page shows. */
async function send(page, status) {
  await Promise.all([page.waitForResponse(/\/v1\//), press(page, 'TRY')]);
  await button(page, 'TRY').waitFor();
  await see(page, new RegExp(`Response Status:.*${status}`));
  return page.locator('api-request pre:visible code').first().innerText();
}

const body = (page) => page.locator('textarea.request-body-param-user-input');
const scheme = (page, name) => page.getByRole('listitem').filter({ hasText: `HTTP Bearer ${name}` });
const stored = (page) => page.evaluate('JSON.stringify(localStorage)');

async function setKey(page, name, value) {
  await open(page, 'Authentication');
  await scheme(page, name).getByRole('textbox').fill(value);
  await press(scheme(page, name), 'SET');
}

describe('on an open server', () => {
  const { server, visit } = useParlor({ OPERATOR_KEY });

  async function inMatch(options) {
    const page = await visit('docs', options);
    await follow(page.getByRole('main'), 'Sign up');
    const player = JSON.parse(await send(page, 201));
    await open(page, 'Create a match');
    const match = JSON.parse(await send(page, 201));
    return { page, player, match };
  }

  test('a newcomer signs up and plays a whole match, and copies neither the token nor the id', async () => {
    const { page, match: created } = await inMatch();
    await open(page, 'Make a move');
    let { match } = JSON.parse(await send(page, 201));
    while (match.status === 'active') {
      await body(page).fill(JSON.stringify(match.legalMoves[0]));
      ({ match } = JSON.parse(await send(page, 201)));
    }
    expect((await server.guest.read(`/v1/matches/${created.id}/result`)).reason).toBe('played-out');
    await inspect(page, 'reference');
  });

  test('the same goes for one who has every answer as text, and the text example of a move is one', async () => {
    const page = await visit('docs');
    for (const name of ['Sign up', 'Create a match', 'Make a move']) {
      await open(page, name);
      await page.getByLabel('mime types').first().selectOption('text/plain');
      if (name === 'Make a move') await page.getByLabel('request body media type').selectOption('text/plain');
      expect(await send(page, 201)).not.toMatch(/^\{/);
    }
    await press(page, 'CURL');
    await see(page, /authorization: Bearer.*-d 'b2'/s);
    await inspect(page, 'reference-operation');
  });

  test('the token and the match outlast a reload, until the token is removed', async () => {
    const { page, player } = await inMatch();
    await page.reload();
    await open(page, 'Make a move');
    expect(await send(page, 201)).toContain(player.name);
    await open(page, 'Authentication');
    expect(await scheme(page, 'bearer').getByRole('textbox').inputValue()).toBe(player.token);
    await press(page, 'REMOVE');
    expect(await stored(page)).not.toContain(player.token);
  });

  test('a double click signs up once, and the token is kept though the answer comes after the reader has gone on', async () => {
    const page = await visit('docs');
    await open(page, 'Sign up');
    await body(page).fill('{"name":"Slow"}');
    const sent = [];
    await page.route('**/v1/players', (route) => sent.push(route));
    await button(page, 'TRY').dblclick();
    await open(page, 'Authentication');
    const { body: player } = await server.guest.post('/v1/players', sent[0].request().postDataJSON());
    await sent[0].fulfill({ status: 201, json: player });
    await soon(async () => expect(await stored(page)).toContain(player.token));
    await open(page, 'Read my profile');
    expect(JSON.parse(await send(page, 200)).name).toBe('Slow');

    // A quick answer comes between the two clicks.
    await open(page, 'Sign up');
    await button(page, 'TRY').dispatchEvent('click', { detail: 2 });
    await open(page, 'Read my profile');
    await send(page, 200);
    expect(sent).toHaveLength(1);
  });

  test('the forms that erase a player or replace their token name nobody', async () => {
    const alan = await server.signUp('Alan');
    const page = await visit('docs', { failing: 404 });
    await setKey(page, 'operator', OPERATOR_KEY);
    for (const name of ['Replace a lost token', 'Erase a player']) {
      await open(page, name);
      expect(await send(page, 404)).toContain('No player has the id');
    }
    await alan.get('/v1/players/me').expect(200);
  });

  test('a tab that was opened before signing up does not wipe the token', async () => {
    const earlier = await visit('docs');
    await see(earlier, 'three steps');
    const page = await earlier.context().newPage();
    await page.goto(earlier.url());
    await open(page, 'Sign up');
    const { token } = JSON.parse(await send(page, 201));
    await open(earlier, 'List matches');
    expect(await stored(earlier)).toContain(token);
  });

  test("a pasted token is sent, and goes before the operator's key, which is not stored", async () => {
    const ada = await server.signUp();
    const page = await visit('docs');
    await setKey(page, 'operator', OPERATOR_KEY);
    await setKey(page, 'bearer', ada.token);
    await open(page, 'Create a tournament');
    await body(page).fill('{"name":"Cup","game":"tic-tac-toe","format":"swiss"}');
    expect(JSON.parse(await send(page, 201)).organiser).toBe(ada.name);
    expect(await stored(page)).toContain(ada.token);
    expect(await stored(page)).not.toContain(OPERATOR_KEY);
  });

  test('the event stream shows each event as it comes, until it is stopped', async () => {
    const { page } = await inMatch();
    await open(page, 'Follow a match live');
    await send(page, 200);
    const stream = region(page, 'Event stream');
    await see(stream, '"moveCount":0');
    await open(page, 'Make a move');
    await send(page, 201);
    await see(stream, '"moveCount":2');
    const unseen = ({ scrollWidth, clientWidth, scrollHeight, scrollTop, clientHeight }) => ({
      beside: scrollWidth > clientWidth,
      above: scrollTop > 0,
      below: scrollHeight - scrollTop > clientHeight + 1,
    });
    expect(await stream.locator('pre').evaluate(unseen)).toEqual({
      beside: false,
      above: true,
      below: false,
    });
    await inspect(page, 'reference-stream');
    await Promise.all([page.waitForEvent('requestfailed'), press(stream, 'Stop')]);
    await stream.waitFor({ state: 'detached' });
  });

  test('a refusal is shown with its cause, and what players typed stays text', async () => {
    const { page } = await inMatch({ failing: 400 });
    await body(page).fill('{"game":"tic-tac-toe","<b>x</b>":1}');
    expect(await send(page, 400)).toContain('<b>x</b> is not known');
  });

  test('on a phone a link opens each operation, which fits the screen, has no made-up values and asks no other host', async () => {
    const page = await visit('docs/#listResults', { phone: true });
    await see(page.getByRole('main'), '/v1/results');
    const hosts = new Set();
    page.on('request', (request) => hosts.add(new URL(request.url()).host));
    await page.setViewportSize({ width: 320, height: 640 });
    await page.reload();
    await see(page.getByRole('main'), '/v1/results');
    for (const { operation } of operations) {
      const { operationId, summary, parameters = [] } = operation;
      await page.evaluate(`location.hash = '${operationId.replace(/[A-Z]/g, '-$&').toLowerCase()}'`);
      await page.locator('main h3', { hasText: summary }).waitFor();
      const filled = await page
        .locator('input:is([data-ptype="query"], [data-ptype="header"])')
        .evaluateAll((inputs) => inputs.filter(({ value }) => value).map(({ dataset }) => dataset.pname));
      const mayBeFilled = parameters.filter(
        ({ required, schema }) => required || (schema.default ?? null) !== null,
      );
      expect(mayBeFilled.map(({ name }) => name)).toEqual(expect.arrayContaining(filled));
      const overflow = await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth);
      expect([operationId, overflow]).toEqual([operationId, 0]);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    expect([...hosts]).toEqual([new URL(page.url()).host]);
  });
});

describe('on a server with a sign-up key', () => {
  const { visit } = useParlor({ SIGNUP_KEY: 'open-sesame' });

  test('the key is sent for signing up alone, and is not stored', async () => {
    const page = await visit('docs', { failing: 401 });
    await open(page, 'Sign up');
    expect(await send(page, 401)).toContain('needs a key');
    await setKey(page, 'signupKey', 'open-sesame');
    for (const name of ['Sign up', 'Create a match']) {
      await open(page, name);
      await send(page, 201);
    }
    expect(await stored(page)).not.toContain('open-sesame');
  });
});
