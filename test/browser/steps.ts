// What a person does on a page. Each step waits until it can be done, and fails if it never can.
import { setTimeout as sleep } from 'node:timers/promises';

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

export const press = (page, name) => button(page, name).click();

export const choose = (page, name) => page.getByRole('radio', { name }).check();

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const heading = (page, name) => page.getByRole('heading', { name }).waitFor();

export const see = (scope, text) => scope.getByText(text).first().waitFor();

export const warning = (page) => page.getByRole('alert').innerText();

export const resultText = (page) => region(page, 'Result').getByRole('heading').innerText();

export const afterMoves = (page, count) => page.locator(`[data-moves="${count}"]`).waitFor();

/** The match that the page shows, as the API has it. */
export async function shownMatch(page, client) {
  await page.locator('[data-moves]').waitFor();
  return client.read(`/v1/matches/${page.url().split('/').at(-1)}`);
}

export const mark = (page, square) => press(page, `${square}, empty`);

export async function giveName(page, name) {
  await page.getByRole('dialog').getByLabel('Your name').fill(name);
  await press(page, 'Continue');
}

export const follow = (page, name) => page.getByRole('link', { name }).click();

/** Headless tabs are all in view, so the page is told otherwise. */
export const setHidden = (page, hidden) =>
  page.evaluate(`Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'))`);

/** Waits until an expectation holds, and fails as it does if it never will. */
export async function soon(expectation) {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(50)) {
    try {
      return await expectation();
    } catch {
      // Not yet.
    }
  }
  return expectation();
}
