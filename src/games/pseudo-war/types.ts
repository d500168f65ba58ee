import type { ContinueMove, Nothing } from '../../engine/shapes';

/** The options of a PseudoWar match. */
export interface PseudoWarOptions {
  /**
   * How many rounds are played.
   * @minimum 1
   * @maximum 1000
   * @default 7
   */
  rounds: number;
}

/** How one round of PseudoWar went. */
export interface PseudoWarRound {
  /** The number that each seat got, from 1 to 52. */
  numbers: number[];
  /** The seat with the higher number, or null for a tie. */
  winner: number | null;
}

/** A PseudoWar match as it stands. Nothing in it is secret. */
export interface PseudoWarView {
  /** The rounds won by each seat. */
  scores: number[];
  /** How many rounds were tied. */
  ties: number;
  /** Null before the first round. */
  lastRound: PseudoWarRound | null;
}

/** Both seats got a number. */
export interface PseudoWarEvent {
  type: 'round-played';
  text: string;
  /** The number that each seat got, from 1 to 52. */
  numbers: number[];
  /** The seat with the higher number, or null for a tie. */
  winner: number | null;
}

/** The JSON shapes of PseudoWar. */
export interface PseudoWarTypes {
  options: PseudoWarOptions;
  setup: Nothing;
  view: PseudoWarView;
  move: ContinueMove;
  event: PseudoWarEvent;
}
