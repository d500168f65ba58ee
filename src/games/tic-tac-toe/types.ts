/** `basic` is a 3 x 3 board and `advanced` a 4 x 4 one. Three in a row win on both. */
export type TicTacToeLevel = 'basic' | 'advanced';

/** The options of a tic-tac-toe match. */
export interface TicTacToeOptions {
  /**
   * Which board is used.
   * @default "basic"
   */
  level: TicTacToeLevel;
}

/** What a seat marks its squares with. */
export interface TicTacToeSetup {
  /**
   * One visible character or emoji, unlike the other seat's. Without it, the first of X and O that is free.
   * @minLength 1
   * @maxLength 16
   */
  symbol?: string;
}

/** Marks an empty square. */
export interface TicTacToeMove {
  type: 'place';
  /** From 0 at the top. */
  row: number;
  /** From 0 at the left. */
  column: number;
}

/** A square of the board. */
export interface TicTacToeSquare {
  /** From 0 at the top. */
  row: number;
  /** From 0 at the left. */
  column: number;
}

/** A tic-tac-toe match as it stands. Nothing in it is secret. */
export interface TicTacToeView {
  /** The squares along one side: 3 or 4. */
  size: number;
  /** The rows from the top. A square holds the seat that marked it, or null. */
  board: (number | null)[][];
  /** Each seat's symbol. */
  symbols: string[];
  /** The three squares that won the match, or null. */
  line: TicTacToeSquare[] | null;
}

/** A seat marked a square. */
export interface TicTacToeEvent {
  type: 'mark-placed';
  text: string;
  seat: number;
  /** From 0 at the top. */
  row: number;
  /** From 0 at the left. */
  column: number;
  symbol: string;
}

/** The JSON shapes of tic-tac-toe. */
export interface TicTacToeTypes {
  options: TicTacToeOptions;
  setup: TicTacToeSetup;
  view: TicTacToeView;
  move: TicTacToeMove;
  event: TicTacToeEvent;
}
