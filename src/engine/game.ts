import type { Random } from './random';
import type { FieldError, Picture } from './shapes';

export interface AnyMove {
  type: string;
}

export interface AnyEvent {
  type: string;
  text: string;
}

/** The JSON shapes that one game shows to clients. */
export interface GameTypes {
  /** With every default filled in. Requests may leave any of them out. */
  options: object;
  setup: object;
  view: object;
  move: AnyMove;
  event: AnyEvent;
}

/** A JSON Schema of draft 2020-12. It may refer to itself (`#`) and to its own `#/$defs/NAME`. */
export type JsonSchema = object;

/**
 * Describes `GameTypes` for the spec, and for checking requests. In requests an object takes only the
 * `properties` that it lists, unless it has `additionalProperties`.
 */
export interface GameSchemas {
  /** An object. Requests may leave out any of its properties, which then come from `defaultOptions`. */
  options: JsonSchema;
  move: JsonSchema;
  view: JsonSchema;
  /** An event as any viewer may see it: with its secret fields laid over it, and without. */
  event: JsonSchema;
  /** Goes with `setups`. */
  setup?: JsonSchema;
}

/** What is fixed when a match starts. Lists are by seat. */
export interface Terms<T extends GameTypes = GameTypes> {
  options: T['options'];
  labels: readonly string[];
  /** As `setups.complete` returned them; all `null` in a game without setups. */
  setups: readonly (T['setup'] | null)[];
}

/**
 * An event as the rules emit it and the store keeps it. Its own fields are public. The fields under
 * `secret` are laid over them for that one seat, and for everyone once the match has ended.
 */
export type Emitted<E extends AnyEvent = AnyEvent> = E & { secret?: { seat: number; fields: Partial<E> } };

export interface Played<T extends GameTypes = GameTypes, State = unknown> {
  state: State;
  events: Emitted<T['event']>[];
  /** The seat that won the round which this move completed. */
  roundWinner?: number | null;
  /** Other seats have still to answer this turn: the turn stays, and the move is hidden until it passes. */
  sealed?: boolean;
}

/** Why the rules forbid a move: a stable code, and a sentence that says what to do instead. */
export interface Illegal {
  reason: string;
  detail: string;
}

/** Who won (`null` for a draw), or a place for each seat, from 1. Partners and equals share a place. */
export type Finish = { winner: number | null } | { places: number[] };

/** Who may move now and in which round, or how the match came out. */
export type Progress = { awaiting: number[]; round: number } | Finish;

/** In a `walkover`, the operator took the last opponent out. */
export type EndReason = 'played-out' | 'resignation' | 'timeout' | 'walkover';

export interface Ending {
  /** The seat that won alone. `null` for a draw, and where several won. */
  winner: number | null;
  reason: EndReason;
}

export interface PlacedEnding extends Ending {
  /** The seats in first place. Empty for a draw. */
  winners: number[];
  /** By seat, from 1. Equals share a place, as in 1, 1, 3, and seats that resigned come last. */
  places: number[];
}

/** A past move as one viewer may see it. */
export interface SeenMove<T extends GameTypes = GameTypes> {
  number: number;
  round: number;
  seat: number;
  move: T['move'] | { type: 'resign' } | null;
  events: (T['event'] | { type: 'seat-resigned'; text: string; seat: number })[];
}

/** All that a text or a picture may use, so that it can show nothing that the JSON does not. */
export interface Scene<T extends GameTypes = GameTypes> {
  options: T['options'];
  labels: readonly string[];
  viewer: number | null;
  view: T['view'];
  /** `null` while the match goes on, and if it was aborted. Parlor always gives `winners` and `places`. */
  ending: (Ending & Partial<PlacedEnding>) | null;
  /** It is finished or aborted, so no move is to be asked for. */
  over: boolean;
}

/** Renderings for a terminal, without a final line feed. The caller adds whose turn it is, or who won. */
export interface GameText<T extends GameTypes = GameTypes> {
  /** The position. May be empty. */
  position(scene: Scene<T>): string;
  /** These moves, in order. Without it, each event's text gets a line. */
  log?(moves: readonly SeenMove<T>[], scene: Scene<T>): string;
  /** A game that has an opening reads as one story: this, the log of every move, then the position. */
  opening?(scene: Scene<T>): string;
}

/** What a person in the seat could fetch, which is all that a bot gets. */
export interface Sight<T extends GameTypes = GameTypes> {
  seat: number;
  options: T['options'];
  view: T['view'];
  legalMoves: readonly T['move'][];
  /** The latest moves, oldest first: at most `bots.memory` of them. */
  history: readonly SeenMove<T>[];
}

/** Each returns one of the legal moves. Effort is bounded by counts, and no earlier call changes an answer. */
export interface Bots<T extends GameTypes = GameTypes> {
  /** How many past moves these bots read. */
  memory: number;
  /** How many the casual bot reads, if it makes do with fewer. */
  casualMemory?: number;
  casual(sight: Sight<T>, random: Random): T['move'];
  expert(sight: Sight<T>, random: Random): T['move'];
}

/** Lists are by seat, with `null` where a seat gave no setup. A setup has passed its schema already. */
export interface SetupRules<T extends GameTypes = GameTypes> {
  /** What a schema cannot say. The field is relative to the setup, such as `heroes[0].attacks[1].max`. */
  check(setup: T['setup']): FieldError | null;
  /** A sentence that says why these setups cannot meet, if they cannot. */
  clash?(setups: readonly (T['setup'] | null)[]): string | null;
  /** Whether a match with this setup may be rated. Without it, any may. */
  rateable?(setup: T['setup']): boolean;
  /** Fills in the defaults. Completing twice changes nothing. */
  complete(setups: readonly (T['setup'] | null)[]): T['setup'][];
}

/** One chance that real matches draw, by the code that they draw it with. */
export interface FairnessTest {
  outcomes: readonly string[];
  /** Which stream serves the draw in a real match. */
  stream: 'rules' | 'bot';
  draw(random: Random): string;
}

/**
 * A set of rules: pure functions over plain JSON. None changes its arguments, and `State` holds no
 * history. The referee has checked that the seat is awaited and the move well formed before `play`.
 */
export interface Game<T extends GameTypes = GameTypes, State = unknown> {
  id: string;
  name: string;
  /** Raised by any change that would alter a stored match. The old version stays in the list of games. */
  rulesVersion: number;
  /** One sentence. */
  summary: string;
  /** The full rules, as plain text in paragraphs. */
  help: string;
  /** How to type a move, in a line or two. */
  notation: string;
  seats: { min: number; max: number };
  defaultOptions: T['options'];
  schemas: GameSchemas;
  /** What the leaderboard goes by unless asked otherwise. */
  ranking: 'rating' | 'wins';
  /** The move that plays a whole round, in a game that has one. */
  continueMove?: T['move'];
  fairnessTest?: FairnessTest;
  setups?: SetupRules<T>;
  /** Without them, the bots search the game's `disguise`. Without that too, they all play at random. */
  bots?: Bots<T>;
  /** The work that a searching `bot:expert` does for a move, in steps of about one call of `play`. 200,000 if left out. */
  searchSteps?: number;
  text: GameText<T>;

  start(terms: Terms<T>, random: Random): State;
  play(
    state: State,
    seat: number,
    move: T['move'],
    terms: Terms<T>,
    random: Random,
  ): Played<T, State> | Illegal;
  /** Takes a seat out while two or more others play on. Needed only by games of more than two seats. */
  withdraw?(state: State, seat: number): State;
  progress(state: State): Progress;
  /** By seat, as they stand. */
  scores(state: State): number[];
  /** For an awaited seat. The order is part of the rules. */
  legalMoves(state: State, seat: number): T['move'][];
  /** `viewer` is `null` for a spectator. `ended` is set once the match has ended, however it did. */
  view(state: State, viewer: number | null, ended: boolean): T['view'];
  /** The position for a front end to draw. A cell's move is dropped unless the viewer may make it now. */
  picture?(scene: Scene<T>): Picture;
  /** Reads notation, which arrives trimmed and in lower case. `null` if it is none of this game's. */
  parse(notation: string): T['move'] | null;
  /** The inverse of `parse`: how a person would type this move. */
  format?(move: T['move']): string;
  /** What the move's schema cannot say about its form. */
  checkMove?(move: T['move']): FieldError | null;
  /**
   * A state that this viewer must be unable to tell from the given one, with all that is hidden from them
   * drawn anew. The bots of a game without `bots` search such states, and `parlor check-game` learns from them
   * what is secret.
   */
  disguise?(state: State, viewer: number | null, random: Random): State;
}
