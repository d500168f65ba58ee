import type { Game } from '../../engine/game';
import { CONTINUE, CONTINUE_NOTATION, formatContinue, parseContinue } from '../continue';
import { tallyProgress } from '../tally';
import { schemas } from './generated/schemas';
import { drawNumber, HIGHEST_NUMBER, play, start, type State, view } from './rules';
import { text } from './text';
import type { PseudoWarTypes } from './types';

const help = `PseudoWar is a game of pure luck for two.

In each round both players get a random number from 1 to 52. Whoever has the higher one takes a point. If the
numbers are the same, the round is a tie and nobody scores. Either player may start the next round.

A match has 7 rounds, unless you choose another number from 1 to 1000. The player with more
points at the end wins; with equal points the match is a draw.`;

export const pseudoWar: Game<PseudoWarTypes, State> = {
  id: 'pseudo-war',
  name: 'PseudoWar',
  rulesVersion: 1,
  summary: 'Each round both players get a number from 1 to 52, and the higher one scores.',
  help,
  notation: CONTINUE_NOTATION,
  seats: { min: 2, max: 2 },
  defaultOptions: { rounds: 7 },
  schemas,
  ranking: 'wins',
  continueMove: CONTINUE,
  fairnessTest: {
    outcomes: Array.from({ length: HIGHEST_NUMBER }, (_, index) => String(index + 1)),
    stream: 'rules',
    draw: (random) => String(drawNumber(random)),
  },
  text,
  start,
  play,
  progress: ({ tally }) => tallyProgress(tally, [0, 1]),
  scores: ({ tally }) => tally.scores,
  legalMoves: () => [CONTINUE],
  view,
  parse: parseContinue,
  format: formatContinue,
};
