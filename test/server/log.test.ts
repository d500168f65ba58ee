import { pino } from 'pino';
import { GameFault } from '../../src/engine/referee';
import { reporter } from '../../src/server/log';

test('a failure that repeats gets one line, and hides no other failure and no fault of a game', () => {
  const lines = [];
  const report = reporter(pino({}, { write: (line) => lines.push(JSON.parse(line)) }));
  const fault = Object.assign(new GameFault('nim', 'scores', 'scores threw'), { matchId: 'm1' });
  for (const error of [new Error('one'), new Error('one'), fault, fault, new Error('two')]) report(error);
  expect(lines).toMatchObject([
    { error: expect.stringContaining('one') },
    ...Array(2).fill({ game: 'nim', matchId: 'm1', function: 'scores' }),
    { error: expect.stringContaining('two') },
  ]);
});
