import { join } from 'node:path';
import { compiled } from '../support/compiling';

test('the generated client narrows options, view, moves and events by game, with no casts', () => {
  expect(compiled(join(__dirname, 'typed-client.ts'))).toEqual({ errors: '', hasCast: false });
});
