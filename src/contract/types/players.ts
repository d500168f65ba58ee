import type { GameId } from './by-game';
import type { Instant, PageQuery } from './values';

export interface SignUpRequest {
  /**
   * 1 to 32 letters of any script, digits, spaces and `-_.'`, starting with a letter or a digit. It is
   * trimmed, and unique whatever its letter case. Leave it out for a generated one.
   */
  name?: string;
}

export interface Player {
  id: string;
  name: string;
  createdAt: Instant;
}

export interface Credentials extends Player {
  /** Send it as `Authorization: Bearer <token>`. It is shown only this once. */
  token: string;
}

/** A player's rated matches of one game. */
export interface Figures {
  /**
   * Glicko-2, to two decimals.
   * @isDouble
   */
  rating: number;
  /** @isDouble */
  deviation: number;
  /** True while the deviation is over 110. */
  provisional: boolean;
  played: number;
  wins: number;
  losses: number;
  draws: number;
}

export interface Standing extends Figures {
  game: GameId;
}

export interface Profile extends Player {
  standings: Standing[];
}

export interface LeaderboardRow extends Figures {
  rank: number;
  player: string;
}

export interface LeaderboardQuery extends PageQuery {
  /** Defaults to the game's `ranking`. */
  by?: 'rating' | 'wins';
}
