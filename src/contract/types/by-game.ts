// Stand-ins for the types that each game defines. The spec has one copy of every type that uses them
// for each game, told apart by `game`: see ../spec.ts.
import type { AnyEvent, AnyMove } from '../../engine/game';
import type { Nothing } from '../../engine/shapes';

/** The id of a game. Later releases may add games. */
export type GameId = string;
export type GameOptions = Nothing;
/** Any of a game's options. Those left out take their defaults. */
export type GameOptionsInput = Nothing;
export type GameSetup = Nothing;
export type GameView = Nothing;
/** A move of the match's game. */
export type GameMove = AnyMove;
/** A move of the game, or a resignation. */
export type GameStoredMove = AnyMove;
/** An event of the game, or a resignation. */
export type GameStoredEvent = AnyEvent;
