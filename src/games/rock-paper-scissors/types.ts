import type { Nothing } from '../../engine/shapes';

/** In the order of the legal moves. Each beats the one before it, and the first beats the last. */
export const SHAPES = ['rock', 'paper', 'scissors'] as const;

/** What a hand can show. */
export type RockPaperScissorsShape = (typeof SHAPES)[number];

/** The options of a Rock Paper Scissors match. */
export interface RockPaperScissorsOptions {
  /**
   * How many rounds are played, ties included.
   * @minimum 1
   * @maximum 1000
   * @default 1
   */
  rounds: number;
}

/** Throws a shape, which stays secret until the other seat has thrown too. */
export interface RockPaperScissorsMove {
  type: 'throw';
  shape: RockPaperScissorsShape;
}

/** How one round of Rock Paper Scissors went. */
export interface RockPaperScissorsRound {
  /** What each seat threw. */
  shapes: RockPaperScissorsShape[];
  /** The seat that won the round, or null for a tie. */
  winner: number | null;
}

/** A Rock Paper Scissors match as one viewer sees it. */
export interface RockPaperScissorsView {
  /** The rounds won by each seat. */
  scores: number[];
  /** How many rounds were tied. */
  ties: number;
  /** The viewer's own throw in this round. Null before it is made, and for a spectator. */
  held: RockPaperScissorsShape | null;
  /** Whether each seat has thrown in this round. */
  thrown: boolean[];
  /** Null until a round is complete. */
  lastRound: RockPaperScissorsRound | null;
}

/** Both seats have thrown, and the shapes are shown. */
export interface RockPaperScissorsEvent {
  type: 'round-played';
  text: string;
  /** What each seat threw. */
  shapes: RockPaperScissorsShape[];
  /** The seat that won the round, or null for a tie. */
  winner: number | null;
}

/** The JSON shapes of Rock Paper Scissors. */
export interface RockPaperScissorsTypes {
  options: RockPaperScissorsOptions;
  setup: Nothing;
  view: RockPaperScissorsView;
  move: RockPaperScissorsMove;
  event: RockPaperScissorsEvent;
}
