import { battleArena } from './battle-arena';
import { pseudoWar } from './pseudo-war';
import { rockPaperScissors } from './rock-paper-scissors';
import type { Screen } from './screen';
import { ticTacToe } from './tic-tac-toe';
import { unoExpress } from './uno-express';

/** By the game's id. A game that is missing here is played all the same: see `any-game.ts`. */
export const SCREENS = new Map<string, Screen>([
  ['pseudo-war', pseudoWar],
  ['rock-paper-scissors', rockPaperScissors],
  ['uno-express', unoExpress],
  ['battle-arena', battleArena],
  ['tic-tac-toe', ticTacToe],
]);
