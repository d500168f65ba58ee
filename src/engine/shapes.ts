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
