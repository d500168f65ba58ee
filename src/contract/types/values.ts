/**
 * 1 to 64 of the characters A-Z, a-z, 0-9, _ and -.
 * @pattern ^[A-Za-z0-9_-]{1,64}$
 */
export type Word = string;

/**
 * A player's name, a bot's name, `me`, or `id:` and a player's id. An id still finds the player after a rename.
 * @minLength 1
 * @maxLength 200
 */
export type PlayerRef = string;

/**
 * A time in ISO 8601, in UTC.
 * @format date-time
 */
export type Instant = string;

export interface PageQuery {
  /**
   * The most items to return.
   * @minimum 1
   * @maximum 200
   * @default 50
   */
  limit?: number;
  /**
   * The `nextCursor` of the page before, or `first`.
   * @default "first"
   */
  cursor?: string;
}

export interface TableQuery extends PageQuery {
  /** `csv` is the same as `Accept: text/csv`. It has every row, unless `limit` or `cursor` asks for a page. */
  format?: 'json' | 'csv';
}

export interface Page<T> {
  items: T[];
  /** Pass it as `cursor` for the next page. `null` on the last. */
  nextCursor: string | null;
}
