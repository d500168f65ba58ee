import type { Mover } from '../../engine/referee';
import type { Picture } from '../../engine/shapes';
import type {
  GameId,
  GameMove,
  GameOptions,
  GameSetup,
  GameStoredEvent,
  GameStoredMove,
  GameView,
} from './by-game';
import type { Result } from './results';
import type { Instant } from './values';

export type MatchStatus = 'waiting' | 'active' | 'finished' | 'aborted';

/** A time limit on each turn. */
export interface Clock {
  /**
   * @minimum 1
   * @maximum 604800
   */
  seconds: number;
  /** `warn` lists the seat in `overdue`, `move` plays a random legal move for it, and `forfeit` resigns it. */
  onTimeout: 'warn' | 'move' | 'forfeit';
  /**
   * What a forfeit does to a seat that has never moved. With `abort`, the default, the match is called off. With
   * `forfeit` the seat loses like any other, and a larger table plays on.
   */
  noShow?: 'abort' | 'forfeit';
}

/**
 * `cancelled` by its creator or with its tournament; `declined` by an invited player; `expired` while it waited;
 * `no-show`, as a player never moved; `all-late`, as every player ran out of time; ended by the `operator`;
 * `removed`, as a player was taken out of its tournament; `withdrawn`, as a player left while the game could not score
 * that; `game-fault`, as the game's rules kept failing; or `unknown`, where an earlier release did not record why.
 */
export type AbortReason =
  | 'cancelled'
  | 'declined'
  | 'expired'
  | 'no-show'
  | 'all-late'
  | 'operator'
  | 'removed'
  | 'withdrawn'
  | 'game-fault'
  | 'unknown';

export type Remover = 'organiser' | 'operator';

/** Why a match was called off. */
export interface Abort {
  reason: AbortReason;
  /** The seats that caused it, if any did. With `removed`, the seat that was taken out. */
  seats: number[];
  /** With `removed`: who took the player out. */
  by?: Remover;
}

/** The match waits for players who have never moved. */
export interface NoShow {
  seats: number[];
  /** From this time, a player who waits for them may call the match off. */
  abortableAt: Instant;
}

export interface Seat {
  seat: number;
  status: 'open' | 'invited' | 'seated';
  playerId: string | null;
  player: string | null;
  /** What texts call this seat. */
  label: string | null;
  /** As it was given; once the match has started, with its defaults filled in. */
  setup: GameSetup | null;
}

export interface Fairness {
  /** The SHA-256 of the seed, in hex. */
  commitment: string;
  /** `null` until the match has ended, unless its creator chose it. */
  seed: string | null;
  /** What each seat added to the seed. */
  entropy: (string | null)[];
}

/** A match, without what depends on who is looking. */
export interface MatchSummary {
  id: string;
  game: GameId;
  rulesVersion: number;
  status: MatchStatus;
  /** Rises with every change, by one or more. */
  version: number;
  /** Rises with each move, except one that leaves other seats still to answer the same turn. */
  turn: number;
  /** The round in play; after the end, the last one. */
  round: number;
  moveCount: number;
  options: GameOptions;
  /** It turns false if a bot fails, or if a player is taken out and leaves nobody to be rated against. */
  rated: boolean;
  /** Whether `/hint` answers. */
  hints: boolean;
  listed: boolean;
  tag: string | null;
  tournamentId: string | null;
  /** The id of the player who made the match, or that of its tournament. */
  creatorId: string;
  seats: Seat[];
  /** The seats that may move. */
  awaiting: number[];
  clock: Clock | null;
  /** When the clock runs out on this turn. */
  deadline: Instant | null;
  /** The awaited seats that a `warn` clock has run out on. */
  overdue: number[];
  /** `null` if every awaited seat has moved before, if the clock will act first, and in a tournament. */
  noShow: NoShow | null;
  fairness: Fairness;
  /** Whether the creator chose the seed, and so could know all the luck in advance. */
  seedChosen: boolean;
  result: Result | null;
  /** `null` unless the match was aborted. */
  abort: Abort | null;
  /** The latest offer to play again, which may have been aborted since. */
  rematchId: string | null;
  createdAt: Instant;
}

/** One playing of a game, as one viewer sees it. */
export interface Match extends MatchSummary {
  /** The viewer's seat, or `null` for a spectator. */
  you: number | null;
  /** `null` until the match starts, and while the server does not have its game. */
  view: GameView | null;
  /** The viewer's, each ready to post unchanged. */
  legalMoves: GameMove[];
  /** The view, ready to draw. `null` without a view, and if the game has no `picture` or that has failed. */
  picture: Picture | null;
}

/** A move that was made. */
export interface MoveRecord {
  game: GameId;
  number: number;
  round: number;
  seat: number;
  by: Mover;
  /** `null` where this viewer may not see it yet. */
  move: GameStoredMove | null;
  events: GameStoredEvent[];
  at: Instant;
}

/** The match now, and the moves that led there. */
export interface Update {
  game: GameId;
  match: Match;
  moves: MoveRecord[];
}

/** A round that was begun. */
export interface RoundRecord {
  game: GameId;
  number: number;
  /** `null` for a tie, for a round that is not over, and where rounds have no winner. */
  winner: number | null;
  events: GameStoredEvent[];
}

/** What the expert would play, knowing only what the seat knows. */
export interface Hint {
  game: GameId;
  move: GameMove;
}

/** The view after some number of moves. */
export interface Replay {
  game: GameId;
  move: number;
  view: GameView;
  /** As in a match, but no cell has a move. */
  picture: Picture | null;
}

/** An ended match whole, which `parlor verify` recomputes. */
export interface Transcript {
  format: 1;
  matchId: string;
  game: GameId;
  rulesVersion: number;
  options: GameOptions;
  clock: Clock | null;
  seats: Seat[];
  fairness: Fairness;
  moves: MoveRecord[];
  /** `null` if the match was aborted. */
  result: Result | null;
  /** `null` if the match was finished. Transcripts of earlier releases lack it. */
  abort?: Abort | null;
  /** Transcripts of earlier releases lack it. */
  tournamentId?: string | null;
}
