import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { playOut } from '../support/client';
import { scratchFolder } from '../support/database';
import { runParlor, ServerProcess } from '../support/process';

const ROOT = join(__dirname, '../..');
const INSTALL_MS = 20 * 60_000;

// Without the settings of the `npm run` that started us, which point at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|nodedir|cache)$)/.test(name)),
);
const run = (command, args, cwd) => execFileSync(command, args, { cwd, env, stdio: 'pipe' });

const SOURCES = {
  'npm pack': (folder) => {
    run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], ROOT);
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz')),
    );
  },
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const folder = scratchFolder();
  const options = { cwd: folder.path, program: join(folder.path, 'node_modules/.bin/parlor') };
  const server = new ServerProcess({}, options);

  beforeAll(async () => {
    writeFileSync(join(folder.path, 'package.json'), '{}');
    run('npm', ['install', SOURCES[source](folder.path)], folder.path);
    await server.start();
  }, INSTALL_MS);

  afterAll(async () => {
    if (server.child) await server.stop();
    folder.remove();
  });

  test('it plays a match, keeps it in the working folder, and verifies it', async () => {
    const ada = await server.signUp();
    const { id } = await ada.create({ game: 'uno-express' });
    expect((await playOut(id, ada)).status).toBe('finished');
    expect(existsSync(join(folder.path, 'parlor.db'))).toBe(true);
    const verified = await runParlor(['verify', `${server.url}/v1/matches/${id}/transcript`], options);
    expect(verified).toMatchObject({ code: 0, stderr: '' });
  });

  test('its worker threads run', async () => {
    const ada = await server.signUp();
    const request = { game: 'tic-tac-toe', bots: ['bot:expert', 'bot:expert'], matches: 10 };
    expect((await ada.post('/v1/simulations', request).expect(200)).body.draws).toBe(10);
    expect((await ada.read(`/v1/stats?player=me`)).matches).toBe(0);
  });

  test('it has the web client, the docs and the terminal client', async () => {
    const page = await server.guest.get('/').expect(200);
    await server.guest
      .get(new URL(/<script[^>]* src="([^"]+)"/.exec(page.text)[1], server.url).pathname)
      .expect(200);
    await server.guest.get('/docs/swagger-ui-bundle.js').expect(200);
    const played = await runParlor(['play', 'pseudo-war', '--url', server.url], {
      ...options,
      env: { XDG_CONFIG_HOME: folder.path },
      input: 'Ada\nGrace\n5\n',
    });
    expect(played.stdout).toContain('This program has ended normally.');
  });

  test("it comes without Prisma's command line and schema engine", () => {
    expect(readdirSync(join(folder.path, 'node_modules'))).not.toContain('prisma');
    expect(readdirSync(join(folder.path, 'node_modules/@prisma'))).not.toContain('engines');
  });
});
