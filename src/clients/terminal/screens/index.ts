import { battleArena } from './battle-arena';
import { pseudoWar } from './pseudo-war';
import { rockPaperScissors } from './rock-paper-scissors';
import type { Screen } from './screen';
import { ticTacToe } from './tic-tac-toe';
import { unoExpress } from './uno-express';

const SCREENS = new Map<string, Screen>([
  ['pseudo-war@1', pseudoWar],
  ['rock-paper-scissors@1', rockPaperScissors],
  ['uno-express@1', unoExpress],
  ['battle-arena@1', battleArena],
  ['tic-tac-toe@1', ticTacToe],
]);

/** Another version of the rules may have other shapes. A game with no screen is played by `any-game.ts`. */
export function screenFor(game: string, rulesVersion: number): Screen | undefined {
  return SCREENS.get(`${game}@${rulesVersion}`);
}
