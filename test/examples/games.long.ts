import { join } from 'node:path';
import { runParlor } from '../support/process';

test.each(['connect-four', 'whist'])(
  'the example %s passes parlor check-game',
  async (name) => {
    const result = await runParlor(['check-game', join(__dirname, `../../docs/examples/${name}.mjs`)]);
    expect(result).toMatchObject({ code: 0, stderr: '' });
  },
  600_000,
);
