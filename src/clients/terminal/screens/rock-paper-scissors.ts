import type { Schemas } from '../../sdk/types';
import { askRounds } from './any-game';
import { scoreLine, type Screen } from './screen';

export const rockPaperScissors: Screen<Schemas['RockPaperScissorsMatch']> = {
  askOptions: askRounds,
  draw(match) {
    if (match.view.held) return [`You threw ${match.view.held}.`];
    return [
      match.view.lastRound
        ? scoreLine(match)
        : 'Rock beats scissors, scissors beats paper, paper beats rock.',
    ];
  },
  notationOf: ({ shape }) => shape,
  prompt: ({ round, options }) => `Round ${round} of ${options.rounds}: (r)ock, (p)aper or (s)cissors`,
};
