import type { GameId } from './by-game';
import type { Instant, PageQuery } from './values';

export interface SignUpRequest {
  /**
   * 1 to 32 letters of any script, digits, spaces and `-_.'`, starting with a letter or a digit. It is trimmed, and
   * must not look like another player's name, whatever the letter case. Leave it out for a generated one.
   */
  name?: string;
}

/** What to change about a player. */
export interface PlayerChange {
  /** As for signing up. */
  name?: string;
  /** For the operator alone. */
  suspended?: boolean;
  /** For the operator alone. While it is true, only the operator can change the name. */
  nameLocked?: boolean;
  /**
   * For the operator alone. `true` removes, from all the player's matches, the labels on their seats and those that
   * they gave to other seats. Each of those seats then shows its player's name.
   */
  clearLabels?: boolean;
}

export interface PlayersQuery extends PageQuery {
  /**
   * The start of the name, whatever its letter case. Bots are listed only for `bot:`.
   * @maxLength 200
   */
  search?: string;
}

export interface Player {
  id: string;
  name: string;
  /** A suspended player can read, and do nothing else. */
  suspended: boolean;
  /** Only the operator can change the name. */
  nameLocked: boolean;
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
  /** The place on the game's leaderboard, provisional players included. `null` while suspended. */
  rank: number | null;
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
  /** `false` ranks only the established players, and `true` only the others. */
  provisional?: boolean;
}
