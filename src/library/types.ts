import type { BotName } from '../engine/bots';
import type { Ending, GameTypes, SeenMove } from '../engine/game';
import type { Picture } from '../engine/shapes';

export interface SeatTerms<T extends GameTypes = GameTypes> {
  /** Defaults to `Player 1`, `Player 2` and so on. */
  label?: string;
  setup?: T['setup'];
  /** What the seat mixed into the match's chance as it joined. */
  entropy?: string;
}

export interface MatchTerms<T extends GameTypes = GameTypes> {
  /** 1 to 64 of the characters A-Z, a-z, 0-9, _ and -. */
  seed: string;
  /** Any that are left out take the game's defaults. */
  options?: Partial<T['options']>;
  /** How many, or each in playing order. Defaults to the fewest that the game takes. */
  seats?: number | readonly SeatTerms<T>[];
}

/**
 * A match at one position. It never changes: a move gives a new one, so any may be kept and played on from.
 * Where `seat` may be left out, it is the lowest awaited one. A `viewer` is a seat, or `null` for a spectator.
 */
export interface Match<T extends GameTypes = GameTypes> {
  readonly options: T['options'];
  readonly labels: readonly string[];
  readonly turn: number;
  readonly round: number;
  readonly moveCount: number;
  /** The seats that may move now. Empty once the match has ended. */
  readonly awaiting: readonly number[];
  readonly resigned: readonly number[];
  /** By seat, as they stand. */
  readonly scores: readonly number[];
  /** `null` while the match goes on. */
  readonly ending: Ending | null;
  /** The seats in first place. Empty while the match goes on, and after a draw. */
  readonly winners: readonly number[];
  /** By seat, from 1. `null` while the match goes on. */
  readonly places: readonly number[] | null;

  /** Empty for a seat that is not awaited. */
  legalMoves(seat?: number): T['move'][];
  /** The match after a move, given as an object or in notation. Throws a `MatchError` if it is refused. */
  play(move: T['move'] | string, seat?: number): Match<T>;
  /** The match after this seat has given up, whether or not it was awaited. */
  resign(seat: number): Match<T>;
  view(viewer: number | null): T['view'];
  /** As a server sends it with the match, or `null` if the game has no `picture`. */
  picture(viewer: number | null): Picture | null;
  /** Every move so far, without what is still hidden from this viewer. */
  history(viewer: number | null): SeenMove<T>[];
  /** What this bot would play now on a server. It knows only what the seat may see. */
  botMove(bot: BotName, seat?: number): T['move'];
}

/** A refusal, with the code that the server gives for the same. */
export class MatchError extends Error {
  override readonly name = 'MatchError';

  constructor(
    readonly code:
      'invalid-request' | 'setup-conflict' | 'illegal-move' | 'not-your-turn' | 'match-not-active',
    message: string,
    /** For an illegal move, the game's own code, such as `square-taken`. */
    readonly reason?: string,
  ) {
    super(message);
  }
}
