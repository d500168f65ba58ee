import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkedDefinition } from '../../src/loading/definition';
import { countUp } from '../api/games/count-up';
import { playOut } from '../support/client';
import { Contract } from '../support/conformance';
import { scratchFolder } from '../support/database';
import { runParlor, ServerProcess } from '../support/process';

const folder = scratchFolder();
afterAll(folder.remove);

/** The source of a game with these changes. */
const source = (changes) =>
  `(() => { const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
    return (${countUp})(${changes}); })()`;

function write(name, text) {
  mkdirSync(dirname(join(folder.path, name)), { recursive: true });
  writeFileSync(join(folder.path, name), text);
}

test('GAMES takes files and packages, ES modules and CommonJS, one game or a list', async () => {
  write('first.mjs', `await Promise.resolve(); export default ${source(`{ id: 'first' }`)};`);
  write(
    'my games/pair.cjs',
    `module.exports = [${source(`{ id: 'second' }`)}, ${source(`{ id: 'third' }`)}];`,
  );
  write(
    'node_modules/modern/package.json',
    JSON.stringify({ type: 'module', exports: { import: './game.js' } }),
  );
  write('node_modules/modern/game.js', `export default Object.freeze(${source(`{ id: 'fourth' }`)});`);
  write(
    'node_modules/@club/compiled/index.js',
    `exports.__esModule = true; exports.default = ${source(`{ id: 'fifth' }`)};`,
  );
  const GAMES = './first.mjs, my games/pair.cjs,modern,@club/compiled,';
  const server = await new ServerProcess({ GAMES }, { cwd: folder.path }).start();
  try {
    const { body: spec } = await server.guest.get('/openapi.json');
    expect(spec.components.schemas.GameId.enum.slice(-5)).toEqual([
      'first',
      'second',
      'third',
      'fourth',
      'fifth',
    ]);
    server.contract = new Contract(spec);
    const ada = await server.signUp();
    // A worker thread loads the modules too.
    const trial = { game: 'fourth', bots: ['bot:random', 'bot:expert'], matches: 10 };
    expect((await ada.post('/v1/simulations', trial).expect(200)).body.matches).toBe(10);

    const { id } = await playOut((await ada.create({ game: 'first' })).id, ada);
    const verify = (env) =>
      runParlor(['verify', `${server.url}/v1/matches/${id}/transcript`], { env, cwd: folder.path });
    expect(await verify({ GAMES })).toMatchObject({ code: 0, stderr: '' });
    expect(await verify({})).toMatchObject({ code: 1, stderr: expect.stringMatching(/"first".*GAMES/) });
  } finally {
    await server.stop();
  }
});

test.each([
  ['./absent.mjs', null, 'there is no module at'],
  ['absent-package', null, 'no such package'],
  ['./syntax.mjs', 'export default {', 'Unexpected end'],
  ['./throws.cjs', 'throw new Error("one\\ntwo")', ': one.'],
  ['./named.mjs', 'export const game = {};', 'default export must be a game'],
  [
    './taken.mjs',
    `export default ${source(`{ id: 'tic-tac-toe' }`)}`,
    'tic-tac-toe with rulesVersion 1 already',
  ],
])(
  '%s stops the start with one line that names it, before any database is made',
  async (GAMES, text, cause) => {
    if (text) write(GAMES, text);
    const { code, stderr } = await runParlor(['serve'], {
      env: { GAMES, PORT: '0', DATABASE_URL: 'file:never.db' },
      cwd: folder.path,
    });
    expect([code, stderr.trimEnd().split('\n')]).toEqual([
      1,
      [expect.stringContaining(`Cannot load ${GAMES}: `)],
    ]);
    expect(stderr).toContain(cause);
    expect(existsSync(join(folder.path, 'never.db'))).toBe(false);
  },
);

const { schemas } = countUp();
test.each([
  [{ id: 'Count Up' }, 'id must be at most 40 lower-case'],
  [{ id: 'constructor' }, 'id must not be a name'],
  [{ play: undefined }, 'play must be a function'],
  [{ schemas: undefined }, 'schemas must be an object'],
  [{ seats: { min: 1, max: 2 } }, 'seats.min must be an integer from 2 to 16'],
  [{ seats: { min: 2, max: 3 } }, 'withdraw must be a function'],
  [{ defaultOptions: { goal: 0 } }, 'defaultOptions do not fit schemas.options: options.goal must be'],
  [{ schemas: { ...schemas, view: { type: 'thing' } } }, 'schemas.view/type must be'],
  [{ schemas: { ...schemas, view: { $ref: 'other.json' } } }, 'schemas.view may refer only to #'],
  [{ schemas: { ...schemas, view: { pattern: '(' } } }, 'schemas cannot be used'],
  [{ setups: { check() {}, complete() {} } }, 'schemas.setup must describe'],
  [{ continueMove: { type: 'next' } }, 'continueMove does not fit'],
])('a game with %j is malformed', (changes, cause) => {
  expect(() => checkedDefinition(countUp(changes))).toThrow(cause);
});
