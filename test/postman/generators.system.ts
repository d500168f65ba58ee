import { execFile } from 'node:child_process';
import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { compiled } from '../support/compiling';
import { scratchFolder } from '../support/database';
import { useServer } from '../support/server';

jest.setTimeout(240_000);

const ROOT = join(__dirname, '../..');
const SPEC = join(ROOT, 'openapi/openapi.json');
const OWN = join(ROOT, 'node_modules/.bin');
const TOOLS = join(__dirname, 'tools/node_modules/.bin');
const server = useServer();

test.each([
  ['orval', join(TOOLS, 'orval'), ['--input', SPEC, '--output', 'generated/parlor.ts', '--client', 'fetch']],
  ['hey-api', join(TOOLS, 'openapi-ts'), ['-i', SPEC, '-o', './generated']],
  [
    'openapi-typescript',
    join(OWN, 'openapi-typescript'),
    [SPEC, '-o', 'generated/parlor.ts', '--default-non-nullable=false'],
  ],
])(
  'a client from %s compiles under strict, and plays a match with no cast',
  async (name, generator, args) => {
    const folder = scratchFolder();
    const run = (command, ...rest) => promisify(execFile)(command, rest, { cwd: folder.path });
    const program = join(folder.path, 'play.ts');
    try {
      await run(generator, ...args);
      copyFileSync(join(__dirname, `clients/${name}.ts`), program);
      symlinkSync(join(ROOT, 'node_modules'), join(folder.path, 'node_modules'));
      expect(compiled(program)).toEqual({ errors: '', hasCast: false });
      const { stdout } = await run(
        join(OWN, 'tsx'),
        '-e',
        `require('./play').play('${server.url}').then(console.log)`,
      );
      expect(stdout).toBe('played-out\n');
    } finally {
      folder.remove();
    }
  },
);
