/**
 * Free text of 1 to 32 characters, not blank, and with no control characters.
 * @minLength 1
 * @maxLength 32
 * @pattern ^[^\u0000-\u001F\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]*$
 */
export type Label = string;

/** The options, or the setup, of a game that has none. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- the spec needs a named, empty schema
export interface Nothing {}

/** Plays the next round. */
export interface ContinueMove {
  type: 'continue';
}

/** How a resignation is stored. It is made through the resign route, never posted as a move. */
export interface ResignMove {
  type: 'resign';
  /** Present if the seat resigned because its program failed. */
  fault?: ProgramFault;
}

/** How a program that played a seat has failed. */
export interface ProgramFault {
  kind: 'crash' | 'illegal-move' | 'timeout' | 'memory' | 'cannot-start';
  /**
   * Plain text that everyone can read. Line breaks and control characters become spaces.
   * @maxLength 200
   */
  detail?: string;
}

/** A seat gave up, its clock ran out, or the operator took it out. Any game may have this event. */
export interface SeatResignedEvent {
  type: 'seat-resigned';
  text: string;
  seat: number;
}

/** What is wrong with one field of a request. */
export interface FieldError {
  /** The path to the field, such as `seats[1].label`. */
  field: string;
  /** What the field accepts, such as `must be an integer from 1 to 1000`. */
  message: string;
}

/** Later releases may add colours. */
export type Color = 'red' | 'yellow' | 'green' | 'blue' | 'purple' | 'black' | 'grey' | 'white';

/** Later releases may add shapes. */
export type Shape = 'square' | 'disc' | 'card';

/** A move of the picture's game. */
export interface CellMove {
  type: string;
  [field: string]: unknown;
}

/** A square of a board, or a card. With neither a colour nor a text it is empty. */
export interface Cell {
  /** A `square` if left out. A `card` with a colour and no text is face down. */
  shape?: Shape;
  color?: Color;
  /** The colour behind the shape, as on a chequered board. */
  background?: Color;
  /** A few characters on the shape, such as `7` or `Q♥`. */
  text?: string;
  /** A few words under the shape. */
  caption?: string;
  /** What a screen reader says, in place of where the cell is and what it shows. */
  label?: string;
  /** It stands out, as the last move or a winning line does. */
  marked?: boolean;
  /** The move that a click makes. In an answer it is always one of the viewer's `legalMoves`. */
  move?: CellMove;
}

/** A board, or a hand, which is one row of cards. */
export interface Grid {
  title?: string;
  background?: Color;
  /** From the top, each from the left. `null` leaves a gap. */
  rows: (Cell | null)[][];
}

/** A position as plain data for any front end to draw. Every string in it is text, and never markup. */
export interface Picture {
  /** From the top. */
  grids: Grid[];
  /** Goes under the grids, and may have several lines. */
  caption?: string;
  /** No seat sees more than a spectator, so people who share a screen need not look away. */
  open?: boolean;
}
