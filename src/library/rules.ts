// What `import ... from 'parlor'` gives. Every name here is a promise to other people's programs.
import type { Game } from '../engine/game';
import * as builtIn from '../games';

export type { BotName } from '../engine/bots';
export type {
  AnyEvent,
  AnyMove,
  Bots,
  Emitted,
  Ending,
  EndReason,
  FairnessTest,
  Finish,
  Game,
  GameSchemas,
  GameText,
  GameTypes,
  Illegal,
  JsonSchema,
  PlacedEnding,
  Played,
  Progress,
  Scene,
  SeenMove,
  SetupRules,
  Sight,
  Terms,
  /** The same, by its earlier name. */
  Terms as Table,
} from '../engine/game';
export type { Random } from '../engine/random';
export type { Cell, CellMove, Color, FieldError, Grid, Picture, Shape } from '../engine/shapes';
export { type GameCatalog, games } from '../games';
export { startMatch } from './match';
export { type Match, MatchError, type MatchTerms, type SeatTerms } from './types';

/** A built-in game, without the type of its state, which is its own affair. */
type BuiltIn<Id extends keyof builtIn.GameCatalog> = Game<builtIn.GameCatalog[Id]>;

export const pseudoWar: BuiltIn<'pseudo-war'> = builtIn.pseudoWar;
export const rockPaperScissors: BuiltIn<'rock-paper-scissors'> = builtIn.rockPaperScissors;
export const unoExpress: BuiltIn<'uno-express'> = builtIn.unoExpress;
export const battleArena: BuiltIn<'battle-arena'> = builtIn.battleArena;
export const ticTacToe: BuiltIn<'tic-tac-toe'> = builtIn.ticTacToe;
