import { askRounds } from '../questions';
import type { Schemas } from '../shapes';
import { scoreLine } from './score';
import type { Screen } from './screen';

export const rockPaperScissors: Screen<Schemas['RockPaperScissorsMatch']> = {
  askOptions: async (terminal, { rounds }) => ({ rounds: await askRounds(terminal, rounds) }),
  draw(match) {
    if (match.view.held) return [`You threw ${match.view.held}.`];
    return [
      match.view.lastRound
        ? scoreLine(match)
        : 'Rock beats scissors, scissors beats paper, paper beats rock.',
    ];
  },
  prompt: ({ round, options }) => `Round ${round} of ${options.rounds}: (r)ock, (p)aper or (s)cissors`,
};
