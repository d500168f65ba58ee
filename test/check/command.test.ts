import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/database';
import { runParlor } from '../support/process';

const folder = scratchFolder();
afterAll(() => folder.remove());

/** Checks a CommonJS module whose export is this expression, in which `count` is an honest game. */
function check(expression, ...flags) {
  const honest = JSON.stringify(join(__dirname, 'honest-games.js'));
  writeFileSync(
    join(folder.path, 'game.cjs'),
    `const { count } = require(${honest});\nmodule.exports = ${expression};`,
  );
  return runParlor(['check-game', './game.cjs', ...flags], { cwd: folder.path });
}

test("the manual's example passes", async () => {
  const result = await runParlor(['check-game', join(__dirname, '../../docs/examples/nim.mjs')]);
  expect(result).toMatchObject({ code: 0, stderr: '' });
  expect(result.stdout).toMatch(/^nim \(rules version 1\) passed: \d+ matches/);
  expect(result.stdout).toMatch(/All bots play this game at random.*can add `disguise`/);
});

test('a disguise that a search cannot play on from fails', async () => {
  const { code, stderr } = await check(`{
    ...count,
    disguise: (state) => ({ ...state, disguised: true }),
    play: (state, ...rest) => (state.disguised ? null.field : count.play(state, ...rest)),
  }`);
  expect(code).toBe(1);
  expect(stderr).toContain('play threw');
});

test('each rules version in a module is checked by itself', async () => {
  const { code, stdout, stderr } = await check(
    '[{ ...count, view: () => ({}) }, { ...count, rulesVersion: 2 }]',
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /^count \(rules version 1\) failed\.\nBroken rule \(fits-schemas\).*Seed: check-1\n/s,
  );
  expect(stdout).toContain('count (rules version 2) passed');
});

test('a function that never returns is named, with the moves that led to it', async () => {
  const { code, stderr } = await check(
    '{ ...count, view(state) { while (state.past.length === 2); return count.view(state); } }',
    '--timeout=2',
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /\(ends\).*\nview had not returned after 2 seconds\.\nSeed: check-1\n.*\n {2}2\. seat 1 \S+\n$/s,
  );
});

test('chance that is drawn as the module loads is caught', async () => {
  const { code, stderr } = await check(
    '((luck) => ({ ...count, start: (table) => ({ ...count.start(table), luck }) }))(Math.random())',
  );
  expect(code).toBe(1);
  expect(stderr).toMatch(/\(repeatable\).*loaded again/s);
});

test('a game cannot pass by exiting', async () => {
  const { code, stderr } = await check('{ ...count, play: () => process.exit(0) }');
  expect(code).toBe(1);
  expect(stderr).toContain('play ended its worker thread');
});

test.each([
  ['{ ...count, play: 1 }', 'play must be a function'],
  ['[count, count]', 'it has count (rules version 1) twice'],
])('the malformed module %s gets one line', async (expression, words) => {
  expect(await check(expression)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: `Cannot load ./game.cjs: ${words}.\n`,
  });
});
