import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { follow } from '../docs/manual';
import { useParlor } from './browser';

const { server, visit } = useParlor();

test("the manual's front end is built from the spec, and plays a match to its end", async () => {
  async function play(folder) {
    const page = await visit(pathToFileURL(join(folder, 'index.html')).href);
    const status = page.locator('#status');
    await status.getByText('Your turn.').waitFor();
    for (let move = 1; (await status.textContent()) === 'Your turn.'; move++) {
      await page.locator('button:enabled').first().click();
      await page
        .getByRole('button', { name: 'X' })
        .nth(move - 1)
        .waitFor();
    }
    const { items } = await server.guest.read('/v1/results');
    expect(items).toMatchObject([{ reason: 'played-out', text: await status.textContent() }]);
  }
  await follow('docs/front-end.md', { url: server.url, afterwards: play });
});
