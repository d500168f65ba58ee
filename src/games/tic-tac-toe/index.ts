import type { Game } from '../../engine/game';
import { bots } from './bots';
import { schemas } from './generated/schemas';
import { legalMoves, play, progress, scores, start, type State, view } from './rules';
import { setups } from './symbols';
import { notation, parse, squareName, text } from './text';
import type { TicTacToeTypes } from './types';

const help = `In tic-tac-toe two players take turns to mark an empty square, Player 1 first. A mark never moves.

The first to get three marks next to each other, across, down or diagonally, wins and scores 1. If the board
fills up before that, the match is a draw.

The level picks the board: Basic, the usual one, is 3 x 3, and Advanced is 4 x 4. On the large board
three in a row still win, and the short diagonals count too.

A square is named by its column letter and its row number, counted from the top left:
  a1 b1 c1
  a2 b2 c2
  a3 b3 c3

The marks are X and O unless a player picks another, such as ★. Any single visible character or
emoji will do, as long as the two differ in more than letter case.`;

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
