import { operations } from '../support/conformance';
import { inspect, useParlor } from './browser';

const form = (within, name) => within.getByRole('form', { name, exact: true }).first();

/** Sends a form as it stands, and returns its answer's text. */
async function send(trial, status) {
  await Promise.all([trial.page().waitForResponse(/\/v1\//), trial.locator('button').first().click()]);
  await trial.getByRole('status').getByText(String(status)).waitFor();
  await trial.getByRole('button', { name: 'Stop' }).waitFor({ state: 'detached' });
  return trial.locator('pre').first().innerText();
}

async function opened(page, operationId) {
  await page.locator(`#${operationId} > summary`).click();
  return page.locator(`#${operationId} form`);
}

describe('on an open server', () => {
  const { server, visit } = useParlor();

  async function inMatch(options) {
    const page = await visit('docs', options);
    const player = JSON.parse(await send(form(page, 'Sign up'), 201));
    const match = JSON.parse(await send(form(page, 'Create a match'), 201));
    return { page, player, match };
  }

  test('a newcomer signs up and plays a whole match by pressing three buttons', async () => {
    const { page, match: created } = await inMatch();
    let match = created;
    while (match.status === 'active') ({ match } = JSON.parse(await send(form(page, 'Make a move'), 201)));
    expect((await server.guest.read(`/v1/matches/${match.id}/result`)).reason).toBe('played-out');
    await inspect(page, 'reference');
  });

  test('the same goes for one who has every answer as text', async () => {
    const page = await visit('docs');
    const steps = ['Sign up', 'Create a match', 'Make a move'].map((name) => form(page, name));
    for (const step of steps) await step.getByLabel('Answer as').selectOption('text/plain');
    for (const step of [...steps, steps[2]]) expect(await send(step, 201)).not.toMatch(/^\{/);
  });

  test('the token and the match outlast a reload, and the text example of a move is one', async () => {
    const { page, player } = await inMatch();
    await page.reload();
    expect(await page.getByLabel('Token', { exact: true }).inputValue()).toBe(player.token);
    const trial = await opened(page, 'makeMove');
    await trial.getByLabel('Example').selectOption('b2');
    await trial.getByLabel('Answer as').selectOption('text/plain');
    await trial.getByText('With curl').click();
    expect(await trial.locator('pre').last().innerText()).toMatch(/Bearer \$TOKEN.*--data-raw 'b2'/s);
    expect(await send(trial, 201)).toContain(player.name);
    await inspect(page, 'reference-operation');
  });

  test('the event stream shows each event as it comes, until it is stopped', async () => {
    const { page } = await inMatch();
    const stream = await opened(page, 'followMatch');
    await stream.getByRole('button', { name: 'Send' }).click();
    await stream.getByText('"moveCount":0').waitFor();
    await send(form(page, 'Make a move'), 201);
    await stream.getByText('"moveCount":2').waitFor();
    await stream.getByRole('button', { name: 'Stop' }).click();
    await stream.getByText('Stopped').waitFor();
  });

  test('a refusal is shown with its cause, and what players typed stays text', async () => {
    const { page } = await inMatch({ failing: 400 });
    const trial = form(page, 'Create a match');
    await trial.getByLabel('Body').fill('{"game":"tic-tac-toe","<b>x</b>":1}');
    expect(await send(trial, 400)).toContain('<b>x</b> is not known');
  });

  test('a link opens its operation, and with all of them open nothing sticks out on a phone', async () => {
    const page = await visit('docs/#listResults');
    await page.locator('#listResults form').waitFor();
    await page.setViewportSize({ width: 320, height: 640 });
    await page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))");
    await page
      .locator('.operation form')
      .nth(operations.length - 1)
      .waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  });
});

describe('on a server with a sign-up key', () => {
  const { visit } = useParlor({ SIGNUP_KEY: 'open-sesame' });

  test('the key is sent for signing up alone, and is not stored', async () => {
    const page = await visit('docs', { failing: 401 });
    expect(await send(form(page, 'Sign up'), 401)).toContain('needs a key');
    await page.getByText('Keys from the operator').click();
    await page.getByLabel('signupKey').fill('open-sesame');
    await send(form(page, 'Sign up'), 201);
    await send(form(page, 'Create a match'), 201);
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('open-sesame');
  });
});
