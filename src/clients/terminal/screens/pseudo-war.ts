import type { Schemas } from '../../sdk/types';
import { askRounds } from './any-game';
import { scoreLine, type Screen } from './screen';

export const pseudoWar: Screen<Schemas['PseudoWarMatch']> = {
  askOptions: askRounds,
  // At the end the server's text has the whole table and the summary.
  draw: (match) => (match.result ? null : [scoreLine(match)]),
  prompt: ({ round, options }) => `Press Enter to play round ${round} of ${options.rounds}`,
};
