/* eslint-disable @typescript-eslint/no-empty-object-type -- an interface gives each page a name in the spec */
import type { GameId, GameOptions, GameOptionsInput } from './by-game';
import type { WaitQuery } from './match-requests';
import type { Clock } from './matches';
import type { Instant, Page, PageQuery, PlayerRef } from './values';

/** A `round-robin` takes up to 64 entrants, and the others up to 512. */
export type TournamentFormat = 'round-robin' | 'swiss' | 'knockout';

export type TournamentStatus = 'open' | 'running' | 'finished' | 'cancelled';

/**
 * Free text of 1 to 100 characters, not blank, and with no control characters.
 * @minLength 1
 * @maxLength 100
 * @pattern ^[^\u0000-\u001F\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]*$
 */
export type TournamentName = string;

/** A sequential test of whether the first of two entrants is the stronger, with 5% error each way. */
export interface SprtBounds {
  /**
   * An Elo difference that is to count as not better.
   * @isDouble
   * @minimum -1000
   * @maximum 1000
   */
  low: number;
  /**
   * A higher one, that is to count as better.
   * @isDouble
   * @minimum -1000
   * @maximum 1000
   */
  high: number;
}

/** What `parlor contest` sends. Its runner keeps the programs' time, so the server runs no clock. */
export interface ContestRequest {
  /**
   * What the runner allows for each move.
   * @isDouble
   * @minimum 0.1
   * @maximum 2592000
   */
  seconds: number;
  /**
   * Gives the same deals on every run, and plays each deal from every seat. Such a contest cannot be rated.
   * @minLength 1
   * @maxLength 200
   */
  seed?: string;
  /** Ends a round robin of two entrants as soon as this test has a verdict. */
  sprt?: SprtBounds;
  /** The runner plays the matches in its own process, straight on the database. No server starts one. */
  hosted?: boolean;
}

export interface Contest {
  /** @isDouble */
  seconds: number;
  /** Whether the organiser chose its seed. */
  seeded: boolean;
  sprt: SprtBounds | null;
}

/** A new tournament. */
export interface TournamentRequest {
  name: TournamentName;
  game: GameId;
  format: TournamentFormat;
  options?: GameOptionsInput;
  /** It must end a turn, so cannot be `warn`. Defaults to 60 seconds and `forfeit`; its `noShow`, to `forfeit`. */
  clock?: Clock;
  /**
   * The players in each match. Defaults to the game's fewest. Only a round robin takes three or more.
   * @minimum 2
   * @maximum 16
   */
  seats?: number;
  /**
   * After each, all move on by one seat. Defaults to `seats`. At most 10 or `seats`, except in a contest.
   * @minimum 1
   * @maximum 10000
   */
  matchesPerPairing?: number;
  /**
   * Starts no more matches at once than this, for programs that share a machine. By default a whole round plays at once.
   * @minimum 1
   * @maximum 256
   */
  matchesAtOnce?: number;
  /**
   * For a Swiss. Defaults to the logarithm to base 2 of the entrants, rounded up.
   * @minimum 1
   * @maximum 64
   */
  rounds?: number;
  /** Defaults to true. A match between two bots is never rated. */
  rated?: boolean;
  /** `false` refuses hints in its matches. Defaults to true, but a rated match never gives any. */
  hints?: boolean;
  /**
   * Bots are entered at once. If any people are named, only they may join.
   * @maxItems 512
   */
  players?: PlayerRef[];
  /** Makes it a contest of programs. It then needs `players`, and takes no `clock`. */
  contest?: ContestRequest;
}

export interface EntryRequest {
  /** For the organiser and the operator: lets somebody whom they removed before the start join again. Defaults to you. */
  player?: PlayerRef;
}

export interface WithdrawalRequest {
  /** For the organiser and the operator. Defaults to you. */
  player?: PlayerRef;
}

/** The seed of a tournament's lots, and of a seeded contest's deals. */
export interface TournamentFairness {
  /** The SHA-256 of the seed, in hex. */
  commitment: string;
  /** `null` until the tournament has ended. */
  seed: string | null;
}

/** A tournament, without its entrants. */
export interface TournamentSummary {
  id: string;
  name: string;
  game: GameId;
  /** All of its matches are played by this version of the rules. `null` where an earlier release made none. */
  rulesVersion: number | null;
  format: TournamentFormat;
  status: TournamentStatus;
  /** While it is paused, no match starts and no clock of its matches runs. */
  paused: boolean;
  /** Rises with every change, of the standings and the pairings too. */
  version: number;
  /** The round in play; 0 before the start, and after the end the last one. */
  round: number;
  /** Before the start, as many as there would be with the entrants so far. */
  rounds: number;
  options: GameOptions;
  /** In a contest, the runner's time, rounded up. */
  clock: Clock;
  /** `null` unless it is a contest of programs. */
  contest: Contest | null;
  /** The players in each match. */
  seats: number;
  matchesPerPairing: number;
  matchesAtOnce: number | null;
  rated: boolean;
  hints: boolean;
  /** `null` for the operator. */
  organiser: string | null;
  entrantCount: number;
  /** Says why, if it was cancelled, finished before its last round, or has no winner. */
  note: string | null;
  fairness: TournamentFairness;
  createdAt: Instant;
  startedAt: Instant | null;
  endedAt: Instant | null;
}

/**
 * The entrant `left` freely, was `removed` by the organiser or the operator, was `absent` from their matches, or was
 * `suspended` or `erased`. It is `unknown` where an earlier release did not record why.
 */
export type WithdrawnReason = 'left' | 'removed' | 'absent' | 'suspended' | 'erased' | 'unknown';

export interface Entrant {
  playerId: string;
  player: string;
  withdrawn: boolean;
  /** `null` unless they are withdrawn. */
  withdrawnReason: WithdrawnReason | null;
}

export interface Tournament extends TournamentSummary {
  /** The people who alone may join. `null` if anyone may. */
  players: string[] | null;
  /** In the order of entry; from the start of a Swiss or a knockout, in that of seeding. */
  entrants: Entrant[];
  /** Those who were removed before the start, and cannot join until they are readmitted. */
  barred: string[];
  /** Who won, once it has finished: one entrant, several who share first place, or nobody. */
  winners: string[];
  /** The matches that have ended, walkovers included. */
  matchesPlayed: number;
  /** With the entrants so far, and without a knockout's tie-breaks. */
  matchesPlanned: number;
}

export interface TournamentStanding {
  /** Equals share one. In a knockout it goes by the round reached. Whoever was removed, suspended or erased comes last. */
  rank: number;
  player: string;
  /**
   * 1 for each win, and a half for each draw. With three seats or more, a match is worth the share of rivals finished
   * ahead of, with half for a tie.
   * @isDouble
   */
  points: number;
  /** With those that were won without play: by a walkover, or by a bye in a Swiss. */
  wins: number;
  draws: number;
  losses: number;
  /**
   * The sum of the points of each opponent met.
   * @isDouble
   */
  buchholz: number;
  /**
   * The sum, over matches, of the points scored times that opponent's points.
   * @isDouble
   */
  sonnebornBerger: number;
  withdrawn: boolean;
  /** `null` unless they are withdrawn. */
  withdrawnReason: WithdrawnReason | null;
  /** Whether they have made a legal move. In a contest, whoever has not scores nothing. */
  moved: boolean;
  /** In a contest: the strength by a Bradley-Terry fit, where the average is 0. `null` otherwise, and before any match. */
  elo: Elo | null;
  /** The lower end of the 95% interval of `elo`. */
  eloLow: Elo | null;
  /** Its upper end. */
  eloHigh: Elo | null;
  /** In a contest: whether the matches show, with 95% confidence, that they are stronger than the next row. */
  aheadOfNext: boolean | null;
}

/** @isDouble */
export type Elo = number;

export interface SprtResult {
  /** Of the first of the two `players`. */
  verdict: 'better' | 'not-better' | 'undecided';
  /**
   * The log-likelihood ratio so far.
   * @isDouble
   */
  llr: number;
  /**
   * At this `llr` or below, the verdict is `not-better`.
   * @isDouble
   */
  lower: number;
  /**
   * At this or above, it is `better`.
   * @isDouble
   */
  upper: number;
  /** The entrant whom the verdict is about. */
  player: string;
}

export type RankedBy = 'round' | 'points' | 'buchholz' | 'sonnebornBerger' | 'wins';

export interface StandingPage extends Page<TournamentStanding> {
  /** What the ranks go by: the first, and then each tie-break in turn. */
  rankedBy: RankedBy[];
  tournamentId: string;
  /** `null` unless it is a contest with `sprt` that has started. */
  sprt: SprtResult | null;
}

export type DecidedBy = 'points' | 'walkover' | 'bye' | 'lot';

/** The matches of two entrants, or of one table, in one round. A pairing of one entrant is a bye. */
export interface Pairing {
  round: number;
  /** Counts from 1 in each round. In a knockout, the winners of 1 and 2 meet in the next round's 1, and so on. */
  number: number;
  /** By their seats in the first match. */
  players: string[];
  /** So far, in order. A match that was won without play has none. Of more than 16, only the latest are listed. */
  matchIds: string[];
  /** The matches so far, whether or not they are listed. Those past `matchesPerPairing` are tie-breaks. */
  matchCount: number;
  /**
   * So far, in the order of `players`.
   */
  points: PairingPoints[];
  /** In the order of `players`: the matches in which they ran out of time without making a move. */
  missed: number[];
  /** `null` until it is decided, and if it ended level. */
  winner: string | null;
  /** `null` until it is decided. */
  decidedBy: DecidedBy | null;
}

/** @isDouble */
export type PairingPoints = number;

export interface TournamentPage extends Page<TournamentSummary> {}
export interface PairingPage extends Page<Pairing> {}

export interface TournamentsQuery extends PageQuery {
  game?: GameId;
  status?: TournamentStatus;
  /** An entrant. */
  player?: PlayerRef;
  organiser?: PlayerRef;
}

export interface TournamentQuery extends WaitQuery {
  /**
   * With `wait`, holds the request until `version` is higher than this. Without it, `wait` holds until the end.
   * @minimum 0
   */
  afterVersion?: number;
}

export interface PairingsQuery extends PageQuery {
  /**
   * Only this round's.
   * @minimum 1
   */
  round?: number;
}
