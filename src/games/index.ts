import type { Game } from '../engine/game';
import { battleArena } from './battle-arena';
import type { BattleArenaTypes } from './battle-arena/types';
import { pseudoWar } from './pseudo-war';
import type { PseudoWarTypes } from './pseudo-war/types';
import { rockPaperScissors } from './rock-paper-scissors';
import type { RockPaperScissorsTypes } from './rock-paper-scissors/types';
import { ticTacToe } from './tic-tac-toe';
import type { TicTacToeTypes } from './tic-tac-toe/types';
import { unoExpress } from './uno-express';
import type { UnoExpressTypes } from './uno-express/types';

export { battleArena, pseudoWar, rockPaperScissors, ticTacToe, unoExpress };

/** Every game, in the order in which clients list them. */
export const games: readonly Game[] = [pseudoWar, rockPaperScissors, unoExpress, battleArena, ticTacToe];

/** Each game's JSON shapes by its folder. The build makes the folder's `generated/schemas.ts` from them. */
export interface GameCatalog {
  'pseudo-war': PseudoWarTypes;
  'rock-paper-scissors': RockPaperScissorsTypes;
  'uno-express': UnoExpressTypes;
  'battle-arena': BattleArenaTypes;
  'tic-tac-toe': TicTacToeTypes;
}
