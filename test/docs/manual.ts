// Reads the manual's pages, and types their commands into bash as a reader would.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { scratchFolder } from '../support/database';
import { freePort } from '../support/ports';

export const ROOT = join(__dirname, '../..');

export const PAGES = ['.', 'docs', 'docs/reference'].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => (folder === '.' ? name : `${folder}/${name}`)),
);

export const textOf = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r', '');

const BLOCK = /([^\n]*)\n\n```(\w+)\n(.*?)^```(?:\n\n```text\n(.*?)^```)?/gms;

/**
 * A step is an `sh` block, with the `text` block that follows it as its `output`; or a block that the line before it
 * says to save as a `file`. A comment that starts with "not run here" leaves a block out, and says why.
 */
export function stepsOf(page) {
  return [...textOf(page).matchAll(BLOCK)].flatMap(([, before, language, code, output]) => {
    const file = /save this as\s`([^`]+)`:$/i.exec(before)?.[1];
    if (file) return [{ file, code }];
    return language === 'sh' && !before.startsWith('<!-- not run here: ') ? [{ code, output }] : [];
  });
}

const uses = (page, pattern) => stepsOf(page).some(({ code }) => pattern.test(code));
export const PAGES_WITH_STEPS = PAGES.filter((page) => stepsOf(page).length > 0);
export const needsOnlyCurl = (page) => !uses(page, /\b(parlor|npm|node|python3|sqlite3) /);

/**
 * `parlor serve` goes to the background, where a reader would open a second terminal. `npm install` takes the
 * packages from this checkout, so it needs no network.
 */
const SHELL = `
trap '[ -z "\${SERVER:-}" ] || { kill $SERVER; wait $SERVER; }' EXIT
parlor() {
  if [ "$1" != serve ]; then command parlor "$@"; return; fi
  HOST=127.0.0.1 env parlor "$@" >"$HOME/server.log" &
  SERVER=$!
  until grep -qs 'serving at' "$HOME/server.log"; do kill -0 $SERVER; sleep 0.1; done
}
npm() {
  if [ "$1" != install ]; then command npm "$@"; return; fi
  mkdir node_modules
  for name in .bin "\${@:2}"; do ln -s "$CHECKOUT/node_modules/\${name%@*}" node_modules; done
}
`;
const END_OF_STEP = '--- end of a step ---';

/** Makes `prefix` look as npm's global folder does once this package is installed or linked there. */
export function linkPackage(prefix, packageFolder = ROOT) {
  for (const folder of ['bin', 'lib/node_modules']) mkdirSync(join(prefix, folder), { recursive: true });
  symlinkSync(packageFolder, join(prefix, 'lib/node_modules/parlor'));
  symlinkSync(join(packageFolder, 'dist/cli/main.js'), join(prefix, 'bin/parlor'));
}

/** Ids and durations differ from run to run. */
const steady = (text) =>
  text
    .replace(/\b[0-9a-z]{24}\b/g, 'ID')
    .replace(/[\d.]+ seconds?/g, 'SECONDS')
    .replace(/ +$/gm, '')
    .trimEnd();

/**
 * Follows a page in an empty folder. It fails if a command fails, or if its output does not end as the page shows.
 * The page talks to the server at `url`, or else to one of its own. `install` puts the `parlor` command in npm's global
 * folder, and `afterwards` is given the folder with all that the reader has made.
 */
export async function follow(page, { url, install = linkPackage, afterwards } = {}) {
  const home = scratchFolder();
  try {
    const port = url ? new URL(url).port : await freePort();
    const [cwd, prefix] = ['work', 'npm'].map((name) => join(home.path, name));
    mkdirSync(cwd);
    install(prefix);
    writeFileSync(join(home.path, '.curlrc'), 'noproxy = "*"\nfail\nshow-error\nno-progress-meter\n');

    const steps = stepsOf(page);
    const script = [
      SHELL,
      url || uses(page, /parlor serve/) ? '' : 'parlor serve',
      ...steps.map(({ file, code }) => {
        const command = file ? `mkdir -p "$(dirname '${file}')"; cat >'${file}' <<'EOF'\n${code}EOF` : code;
        return `${command.replaceAll('localhost:3000', `127.0.0.1:${port}`)}\necho '${END_OF_STEP}'`;
      }),
    ];
    const env = {
      PATH: join(prefix, 'bin') + delimiter + process.env.PATH,
      HOME: home.path,
      CHECKOUT: ROOT,
      PORT: port,
      PARLOR_URL: `http://127.0.0.1:${port}`,
      npm_config_prefix: prefix,
      npm_config_offline: 'true',
    };
    // Bash takes Node's pipes for a remote login, and would read start-up files.
    const run = promisify(execFile)('bash', ['--norc', '-euo', 'pipefail', '-c', script.join('\n')], {
      cwd,
      env,
    });
    run.child.stdin.end();
    const { stdout, stderr } = await run.catch(({ stdout, stderr }) => {
      throw new Error(`A command of ${page} failed.\n${stdout.slice(-2000)}\n${stderr}`);
    });

    expect(stderr).not.toContain('curl: ');
    const outputs = stdout.split(`${END_OF_STEP}\n`);
    for (const [index, { output }] of steps.entries()) {
      if (output) expect(steady(outputs[index]).slice(-steady(output).length)).toBe(steady(output));
    }
    await afterwards?.(cwd);
  } finally {
    home.remove();
  }
}
