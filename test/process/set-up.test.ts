import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readSettings } from '../../src/server/settings';
import { scratchFolder } from '../support/database';
import { testOnPosix } from '../support/platform';

const ROOT = join(__dirname, '../..');

/** What `scripts/set-up.js` asks of npm in a checkout that has these files, the oldest first. */
function npmCommandsWith(files) {
  const { path: cwd, remove } = scratchFolder();
  try {
    for (const [age, file] of ['src/a.ts', ...files, 'dist/cli/main.js'].entries()) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), '');
      utimesSync(join(cwd, file), age + 1, age + 1);
    }
    writeFileSync(join(cwd, 'asked'), '');
    writeFileSync(join(cwd, 'npm'), '#!/bin/sh\necho "$@" >> asked\n', { mode: 0o755 });
    const options = { cwd, env: { PATH: cwd }, stdio: 'ignore' };
    execFileSync(process.execPath, [join(ROOT, 'scripts/set-up.js')], options);
    return readFileSync(join(cwd, 'asked'), 'utf8').trim();
  } finally {
    remove();
  }
}

testOnPosix.each([
  [['package-lock.json'], 'ci --include=dev'],
  [['package-lock.json', 'node_modules/.package-lock.json'], ''],
  [['node_modules/.modules.yaml', 'package-lock.json'], ''],
  [['package-lock.json', 'node_modules/.yarn-integrity'], ''],
  [['package-lock.json', 'node_modules/.yarn-state.yml'], ''],
  [
    ['node_modules/.yarn-integrity', 'node_modules/.package-lock.json', 'package-lock.json'],
    'ci --include=dev',
  ],
])('with %j, setting up asks npm for %j', (files, asked) => {
  expect(npmCommandsWith(files)).toBe(asked);
});

test('the Compose file passes every setting to its nodes, but for those that the image fixes', () => {
  const read = new Set();
  readSettings(new Proxy({}, { get: (_, name) => void read.add(name) }));
  const compose = readFileSync(join(ROOT, 'deploy/compose.yaml'), 'utf8');
  expect([...read].filter((name) => !compose.includes(`\n    ${name}: `))).toEqual(['PORT', 'HOST']);
});
