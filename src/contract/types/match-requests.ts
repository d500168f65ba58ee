import type { ProgramFault } from '../../engine/shapes';
import type { Label } from '../../engine/shapes';
import type { GameId, GameOptionsInput, GameSetup } from './by-game';
import type { Clock, MatchStatus } from './matches';
import type { PageQuery, PlayerRef, Word } from './values';

export interface SeatRequest {
  /** `me`, a bot, or a player to invite. Leave it out for a seat that anyone may take. */
  player?: PlayerRef;
  /** Defaults to the player's name. */
  label?: Label;
  setup?: GameSetup;
}

/** A new match. */
export interface MatchRequest {
  game: GameId;
  options?: GameOptionsInput;
  /** In playing order. Defaults to you, then `bot:random` in each other seat that the game needs. */
  seats?: SeatRequest[];
  clock?: Clock;
  /** Makes the match repeatable and unrated. Everyone sees it from the start. */
  seed?: Word;
  /** Defaults to true, unless the match has a chosen seed, custom heroes, one player twice, or only bots. */
  rated?: boolean;
  /** `false` refuses hints. A rated match never gives any. */
  hints?: boolean;
  /** `false` keeps the match out of other people's lists while it waits. Defaults to true. */
  listed?: boolean;
  /** Groups the matches of a class, a league or an app. */
  tag?: Word;
}

/** The terms on which to meet whoever else asks for them. */
export interface MatchmakingRequest {
  game: GameId;
  options?: GameOptionsInput;
  clock?: Clock;
  tag?: Word;
  setup?: GameSetup;
  label?: Label;
  /** Mixed into every chance of the match, and into the lot for the first seat. */
  entropy?: Word;
  /**
   * Your offer lapses after this many seconds, unless you renew it by calling again. Without it, it stands for a day.
   * @minimum 1
   * @maximum 86400
   */
  expiresIn?: number;
  /**
   * The id of your offer on these terms. The call then never opens another: an offer that was taken, withdrawn or has
   * lapsed is answered as it is.
   */
  renew?: Word;
}

export interface JoinRequest {
  label?: Label;
  setup?: GameSetup;
  /** Mixed into every chance of the match, so that the server cannot have picked the deal. */
  entropy?: Word;
  /** The options that you expect. The join is refused if the match has others. */
  options?: GameOptionsInput;
}

export interface ResignRequest {
  /** For a seat that a program plays: how it failed. The move and the result then say so. */
  fault?: ProgramFault;
}

export interface RematchQuery {
  /** If the latest offer was declined, withdrawn or aborted, makes a new one. Without it, that one is the answer. */
  again?: boolean;
}

export interface RoundsRequest {
  /**
   * The most rounds to play.
   * @minimum 1
   * @maximum 1000
   * @default 1
   */
  count?: number;
}

export interface SeatQuery {
  /**
   * One of your seats. Defaults to your first awaited one, else your first. An ended match may be read as any seat.
   * @minimum 0
   */
  seat?: number;
}

export interface WaitQuery {
  /**
   * The most seconds to hold the request.
   * @isDouble
   * @minimum 0
   * @maximum 60
   */
  wait?: number;
}

export interface AfterQuery {
  /**
   * Only the moves after this move number.
   * @minimum 0
   * @maximum 1000000
   */
  after?: number;
}

export interface MatchQuery extends SeatQuery, WaitQuery {
  /**
   * With `wait`, holds the request until `version` is higher than this. Without it, `wait` holds until it is your
   * turn or the match has ended.
   * @minimum 0
   */
  afterVersion?: number;
}

export interface MoveQuery extends SeatQuery {
  /**
   * Moves only if the match is at this turn.
   * @minimum 0
   */
  turn?: number;
}

export interface MovesQuery extends SeatQuery, AfterQuery, PageQuery {}

export interface RoundsQuery extends SeatQuery, PageQuery {}

export interface EventsQuery extends SeatQuery, AfterQuery {}

export interface ReplayQuery extends SeatQuery {
  /**
   * How many moves to replay. Defaults to all so far.
   * @minimum 0
   */
  move?: number;
}

export interface PerCreatorQuery {
  /**
   * Puts at most this many of one creator's waiting matches on a page and passes over the rest, so that nobody's
   * offers bury other people's. With `player`, that player's own are all kept.
   * @minimum 1
   * @maximum 200
   */
  perCreator?: number;
}

export interface MatchesQuery extends PageQuery, PerCreatorQuery {
  game?: GameId;
  status?: MatchStatus;
  /** Seated or invited. */
  player?: PlayerRef;
  tag?: Word;
  /** A tournament's id. */
  tournament?: Word;
  /** `true` is the lobby: listed, waiting, and with an open seat. */
  joinable?: boolean;
}

export interface TurnsQuery extends WaitQuery, PageQuery, PerCreatorQuery {
  /** Also list the matches that invite you. */
  invitations?: boolean;
  /**
   * The `digest` of the last answer, or `first`. With it, `wait` holds until the list has changed, even if the list is
   * not empty.
   */
  afterDigest?: Word;
}
