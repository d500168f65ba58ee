import type { EndReason } from '../../engine/game';
import type { GameId, GameOptions } from './by-game';
import type { Instant, Page, PageQuery, PlayerRef, TableQuery, Word } from './values';

export type Outcome = 'win' | 'loss' | 'draw';

export interface RatingChange {
  /** @isDouble */
  before: number;
  /** @isDouble */
  after: number;
}

export interface SeatResult {
  seat: number;
  playerId: string;
  player: string;
  label: string;
  outcome: Outcome;
  /**
   * From 1. Partners and equals share a place, as in 1, 1, 3. In a game that names only a winner, all who lost share
   * one. A seat that resigned or ran out of time is last.
   */
  place: number;
  score: number;
  /** `null` in a match that is not rated, and for a player who was erased or taken out. */
  rating: RatingChange | null;
}

/** How a finished match came out. */
export interface Result {
  matchId: string;
  game: GameId;
  options: GameOptions;
  tag: string | null;
  /** The results in transcripts of earlier releases lack it. */
  tournamentId?: string | null;
  rated: boolean;
  reason: EndReason;
  /** The seat that won alone. `null` for a draw, and where several seats won: see each seat's `outcome`. */
  winner: number | null;
  seats: SeatResult[];
  roundCount: number;
  moveCount: number;
  text: string;
  startedAt: Instant;
  finishedAt: Instant;
}

/** An object in a query, which tsoa cannot describe: scripts/spec makes it a `deepObject`. */
export type QueryObject = unknown;

export interface ResultFilters {
  game?: GameId;
  /** Was played with these options: `options[rounds]=5`, which may also be written `options.rounds=5`. */
  options?: QueryObject;
  /**
   * How many seats it had.
   * @minimum 1
   * @maximum 100
   */
  seats?: number;
  /** How it ended. */
  reason?: EndReason;
  /** Held a seat. */
  player?: PlayerRef;
  /** Held another seat than `player`. Needs `player`. */
  opponent?: PlayerRef;
  /** How it went for `player`. Needs `player`. */
  outcome?: Outcome;
  /**
   * A seat's label, whatever its letter case.
   * @minLength 1
   * @maxLength 200
   */
  label?: string;
  /** Only the rated matches, or only the unrated ones. */
  rated?: boolean;
  tag?: Word;
  /** A tournament's id. */
  tournament?: Word;
  /** Finished at or after this date (`2026-03-01`) or time (`2026-03-01T09:30:00Z`). UTC unless it has an offset. */
  since?: string;
  /** Finished before this date or time. */
  until?: string;
}

export interface ResultsQuery extends ResultFilters, PageQuery {}

export type ExportFormat = 'csv' | 'ndjson';

export interface ExportQuery extends ResultFilters {
  /** Without it, `Accept: application/x-ndjson` gets `ndjson`, and anything else `csv`. */
  format?: ExportFormat;
}

export interface PlayerStats {
  player: string;
  played: number;
  wins: number;
  losses: number;
  draws: number;
  longestWinStreak: number;
}

/** Figures over some results. */
export interface Totals {
  matches: number;
  draws: number;
  /** How many matches each seat won. Seat 0 goes first. A shared win counts for each of its seats. */
  winsBySeat: number[];
  /**
   * To two decimals; 0 without matches.
   * @isDouble
   */
  meanMoves: number;
  /** @isDouble */
  meanSeconds: number;
}

export interface Stats extends Totals {
  /** The 200 most active. A match does not count for one who held several of its seats. */
  players: PlayerStats[];
  /** True if there were more hits than the newest 100,000, which these figures cover. */
  truncated: boolean;
}

export type Grouping = 'day' | 'game' | 'seats' | 'options' | 'reason' | 'tag' | 'opening';

export interface GroupsQuery extends ResultFilters, TableQuery {
  /** What the results of a group have in common. `opening` is the first move. */
  by: Grouping;
  /**
   * Where the days of `by=day` begin, such as `Europe/Paris`. UTC if left out.
   * @maxLength 64
   */
  timeZone?: string;
}

export interface StatsGroup extends Totals {
  /**
   * Always text: a date, a game's id, a number of seats, options as JSON, a reason, a tag, or a move in its game's
   * notation. `null` for the matches that have no tag.
   */
  key: string | null;
}

export interface StatsGroupPage extends Page<StatsGroup> {
  /** True if there were more hits than the newest 100,000, which the groups cover. */
  truncated: boolean;
}
