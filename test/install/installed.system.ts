import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { follow, linkPackage } from '../docs/manual';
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

test('after `npm link` in a checkout, the guide to writing a game works', async () => {
  const install = (prefix) => {
    mkdirSync(join(prefix, 'lib'), { recursive: true });
    // Without the build that it would start, since other suites are using this checkout's.
    execFileSync('npm', ['link', '--ignore-scripts'], {
      cwd: ROOT,
      env: { ...env, npm_config_prefix: prefix },
    });
  };
  await follow('docs/write-a-game.md', { install });
}, 240_000);

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const folder = scratchFolder();
  const options = { cwd: folder.path, program: join(folder.path, 'node_modules/.bin/parlor'), flags: [] };
  const server = new ServerProcess({ GAMES: './nim.mjs' }, options);

  beforeAll(async () => {
    writeFileSync(join(folder.path, 'package.json'), '{}');
    run('npm', ['install', SOURCES[source](folder.path)], folder.path);
    copyFileSync(
      join(folder.path, 'node_modules/parlor/docs/examples/nim.mjs'),
      join(folder.path, 'nim.mjs'),
    );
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
    await server.guest.get('/docs/reference.js').expect(200);
    const played = await runParlor(['play', 'pseudo-war', '--url', server.url], {
      ...options,
      env: { XDG_CONFIG_HOME: folder.path },
      input: 'Ada\nGrace\n5\n',
    });
    expect(played.stdout).toContain('This program has ended normally.');
  });

  test("it checks, serves and verifies the manual's game", async () => {
    expect(await runParlor(['check-game', './nim.mjs'], options)).toMatchObject({ code: 0, stderr: '' });
    // Plain calls, since the tests' client holds answers to the spec of the built-in games.
    const { headers } = await server.signUp();
    const post = async (path, body) =>
      (await fetch(`${server.url}/v1/matches${path}`, { method: 'POST', headers, body })).json();
    const { id } = await post('', '{"game":"nim","options":{"heaps":2}}');
    let { match } = await post(`/${id}/moves`, '1 2');
    while (match.status === 'active')
      ({ match } = await post(`/${id}/moves`, JSON.stringify(match.legalMoves[0])));
    expect(match).toMatchObject({ status: 'finished', view: { heaps: [0, 0] } });
    const verified = await runParlor(['verify', `${server.url}/v1/matches/${id}/transcript`], {
      ...options,
      env: { GAMES: './nim.mjs' },
    });
    expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining('Verified: nim match') });
  });

  test.each(['README.md', 'docs/run-a-server.md'])('the commands of %s work with it', async (page) => {
    await follow(page, {
      install: (prefix) => linkPackage(prefix, join(folder.path, 'node_modules/parlor')),
    });
  });

  /** Compiles strictly, the package's declarations included, with only the ambient types that are named. */
  function compile(program, file, compilerOptions) {
    copyFileSync(join(__dirname, program), join(folder.path, file));
    const typeRoots = [join(ROOT, 'node_modules/@types')];
    const strictly = { strict: true, skipLibCheck: false, target: 'es2022', types: [], typeRoots };
    const config = { files: [file], compilerOptions: { ...strictly, ...compilerOptions } };
    writeFileSync(join(folder.path, 'tsconfig.json'), JSON.stringify(config));
    const tsc = spawnSync(process.execPath, [require.resolve('typescript/bin/tsc')], { cwd: folder.path });
    expect({ status: tsc.status, errors: String(tsc.stdout) }).toEqual({ status: 0, errors: '' });
  }

  test.each(['m', 'c'])('a strict .%sts program uses both halves of the library', (kind) => {
    compile('both-halves.ts', `program.${kind}ts`, { module: 'node16', types: ['node'] });
    expect(String(run(process.execPath, [`program.${kind}js`], folder.path))).toBe('The hands agree.\n');
  });

  test.each([
    { module: 'node16', moduleResolution: 'node16' },
    { module: 'esnext', moduleResolution: 'bundler' },
  ])("the rules are typed without Node's types, under $moduleResolution", (options) => {
    compile('rules-alone.ts', 'rules.ts', { ...options, lib: ['es2022'], noEmit: true });
  });

  test("it comes without Prisma's command line and schema engine", () => {
    expect(readdirSync(join(folder.path, 'node_modules'))).not.toContain('prisma');
    expect(readdirSync(join(folder.path, 'node_modules/@prisma'))).not.toContain('engines');
  });
});
