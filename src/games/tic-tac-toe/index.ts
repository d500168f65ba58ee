import type { Game } from '../../engine/game';
import { bots } from './bots';
import { schemas } from './generated/schemas';
import { help } from './help';
import { notation, parse, squareName } from './notation';
import { legalMoves, play, progress, scores, start, type State, view } from './rules';
import { setups } from './symbols';
import { text } from './text';
import type { TicTacToeTypes } from './types';

export const ticTacToe: Game<TicTacToeTypes, State> = {
  id: 'tic-tac-toe',
  name: 'Tic-tac-toe',
  rulesVersion: 1,
  summary: 'Take turns to mark squares on a 3 x 3 or 4 x 4 board, and be the first with three in a row.',
  help,
  notation,
  seats: { min: 2, max: 2 },
  defaultOptions: { level: 'basic' },
  schemas,
  ranking: 'rating',
  setups,
  bots,
  text,
  start,
  play,
  progress,
  scores,
  legalMoves,
  view,
  parse,
  format: squareName,
};
