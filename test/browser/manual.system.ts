import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { follow } from '../docs/manual';
import { useParlor } from './browser';

const { server, visit } = useParlor();

const pageIn = (folder, name) => visit(pathToFileURL(join(folder, name)).href);
const says = (page, text) => page.locator('#status').getByText(text).waitFor();
const takeFirstSquare = (page) => page.locator('button:enabled').first().click();

async function playComputer(folder) {
  const page = await pageIn(folder, 'computer.html');
  const status = page.locator('#status');
  await says(page, 'Your turn.');
  for (let move = 1; (await status.textContent()) === 'Your turn.'; move++) {
    await takeFirstSquare(page);
    await page
      .getByRole('button', { name: 'X' })
      .nth(move - 1)
      .waitFor();
  }
  const { items } = await server.guest.read('/v1/results');
  expect(items).toMatchObject([{ reason: 'played-out', text: await status.textContent() }]);
}

async function playFriend(folder) {
  const host = await pageIn(folder, 'friend.html');
  await says(host, 'Waiting for a friend.');
  const pages = [host, await visit(host.url())];
  // The seventh square completes a diagonal.
  for (let move = 0; move < 7; move++) {
    const [mover, other] = move % 2 ? pages.toReversed() : pages;
    await says(mover, 'Your turn.');
    await says(other, 'Their turn.');
    await takeFirstSquare(mover);
  }
  for (const page of pages) await says(page, 'wins the match');
}

test("the manual's front end is built from the spec, and plays the computer and a friend to the end", async () => {
  await follow('docs/front-end.md', {
    url: server.url,
    async afterwards(folder) {
      await playComputer(folder);
      await playFriend(folder);
    },
  });
}, 120_000);
