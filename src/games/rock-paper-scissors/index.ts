import type { Game } from '../../engine/game';
import { bots } from './bots';
import { schemas } from './generated/schemas';
import { help } from './help';
import { disguise, legalMoves, parse, play, progress, start, type State, view } from './rules';
import { text } from './text';
import { type RockPaperScissorsTypes, SHAPES } from './types';

export const rockPaperScissors: Game<RockPaperScissorsTypes, State> = {
  id: 'rock-paper-scissors',
  name: 'Rock Paper Scissors',
  rulesVersion: 1,
  summary: 'Both players throw in secret: rock beats scissors, scissors beats paper, paper beats rock.',
  help,
  notation: 'Type rock, paper or scissors, or just r, p or s.',
  seats: { min: 2, max: 2 },
  defaultOptions: { rounds: 1 },
  schemas,
  ranking: 'rating',
  fairnessTest: { outcomes: SHAPES, stream: 'bot', draw: (random) => random.pick(legalMoves()).shape },
  bots,
  text,
  start,
  play,
  progress,
  scores: ({ tally }) => tally.scores,
  legalMoves,
  view,
  parse,
  format: ({ shape }) => shape,
  disguise,
};
