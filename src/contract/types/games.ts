import type { BotKind, BotName } from '../../engine/bots';
import type { GameId, GameOptions, GameOptionsInput, GameSetup } from './by-game';
import type { Word } from './values';

export interface SeatRange {
  min: number;
  max: number;
}

/** A JSON Schema of draft 2020-12. */
export interface JsonSchema {
  [keyword: string]: unknown;
}

/** How `bot:casual` and `bot:expert` play a game. */
export interface GameBots {
  /** By the game's `own` strategies, by Parlor's `search`, or at `random` as `bot:random` does. */
  kind: BotKind;
  /** The same in words. Where they play at random, it says what the game's author can add. */
  note: string;
}

/** A set of rules. */
export interface GameInfo {
  id: GameId;
  name: string;
  summary: string;
  rulesVersion: number;
  seats: SeatRange;
  /** Each option with its default. */
  options: GameOptions;
  /** What `options` may be in a request. Each of its `properties` is spelt out with its default, to make a form from. */
  optionsSchema: JsonSchema;
  /** By seat, what the smallest table plays with if nobody gives a setup. `null` in a game without setups. */
  defaultSetups: GameSetup[] | null;
  /** How to type a move. */
  notation: string;
  /** The full rules, as plain text. */
  help: string;
  /** What the leaderboard goes by unless asked otherwise. */
  ranking: 'rating' | 'wins';
  /** Whether a `continue` move plays a round, so that rounds can be posted. */
  continues: boolean;
  hasFairnessTest: boolean;
  bots: GameBots;
}

export interface FairnessTestRequest {
  /**
   * How many draws to make.
   * @minimum 1
   * @maximum 1000000
   * @default 10000
   */
  samples?: number;
  /** Makes the test repeatable. */
  seed?: Word;
}

export interface OutcomeCount {
  outcome: string;
  count: number;
}

/** Pearson's chi-square test of the draws against equal chances. */
export interface FairnessReport {
  samples: number;
  /** Repeats this test. */
  seed: string;
  counts: OutcomeCount[];
  /** @isDouble */
  chiSquare: number;
  /**
   * How often fair draws would be at least this uneven.
   * @isDouble
   */
  pValue: number;
}

/** Matches among bots, which are not stored. */
export interface SimulationRequest {
  game: GameId;
  options?: GameOptionsInput;
  /**
   * By seat.
   * @minItems 1
   * @maxItems 16
   */
  bots: BotName[];
  /**
   * Where the bots search, a number that would take too long is refused, with the most that would not.
   * @minimum 1
   * @maximum 100000
   */
  matches: number;
  /** Makes the simulation repeatable. */
  seed?: Word;
}

export interface Simulation {
  /** How many were played: fewer than asked for if 20 seconds ran out. */
  matches: number;
  /** By seat. A shared win counts for each of its seats. */
  wins: number[];
  draws: number;
  /** @isDouble */
  meanMoves: number;
  /** Repeats this simulation. */
  seed: string;
}
