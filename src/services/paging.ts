import { z } from 'zod';
import { invalid, unavailable } from '../contract/problems';
import type { Page, PageQuery } from '../contract/types';
import type { Caller } from './caller';
import { ID_PATTERN } from './ids';

const DEFAULT_LIMIT = 50;
export const LAST_TIME = Date.UTC(9999, 11, 31);

/** What cursors are made of, bounded to what the database's columns hold. */
export const place = {
  id: z.string().regex(ID_PATTERN),
  count: z.int().min(0).max(2_000_000_000),
  time: z.int().min(0).max(LAST_TIME),
};

/** One page of one list. A cursor holds the list's name and the place of the last item sent. */
export class Pager<Place> {
  readonly limit: number;
  readonly after: Place | undefined;

  constructor(
    private readonly list: string,
    shape: z.ZodType<Place>,
    { limit = DEFAULT_LIMIT, cursor }: PageQuery,
  ) {
    this.limit = limit;
    this.after = cursor === undefined ? undefined : this.read(cursor, shape);
  }

  /** One more than the page streams, which tells whether another follows. */
  get wanted(): number {
    return this.limit + 1;
  }

  page<Row, Item>(
    rows: readonly Row[],
    placeOf: (row: Row, index: number) => Place,
    itemOf: (row: Row, index: number) => Item,
  ): Page<Item> {
    return { items: rows.slice(0, this.limit).map(itemOf), nextCursor: this.nextCursor(rows, placeOf) };
  }

  /** `rows` are all that were found of those `wanted`. */
  nextCursor<Row>(rows: readonly Row[], placeOf: (row: Row, index: number) => Place): string | null {
    const last = rows.length > this.limit ? rows[this.limit - 1] : undefined;
    return last === undefined ? null : this.cursorAt(placeOf(last, this.limit - 1));
  }

  cursorAt(place: Place): string {
    return Buffer.from(JSON.stringify([this.list, place])).toString('base64url');
  }

  /** Finds the rows that are `wanted` with a search that does a bounded amount at a time, in turn with other callers. */
  async gather<Row>(
    caller: Caller,
    search: (before: Place | undefined, limit: number) => Promise<{ found: Row[]; resumeBefore?: Place }>,
  ): Promise<Row[]> {
    const rows: Row[] = [];
    for (let before = this.after; ;) {
      const from = before;
      const { found, resumeBefore } = await caller.budget.read(() => search(from, this.wanted - rows.length));
      rows.push(...found);
      if (resumeBefore === undefined) return rows;
      if (caller.hangUp().aborted) throw unavailable('The answer was not awaited.');
      before = resumeBefore;
    }
  }

  private read(cursor: string, shape: z.ZodType<Place>): Place {
    try {
      const [list, after] = JSON.parse(Buffer.from(cursor, 'base64url').toString());
      if (list === this.list) return shape.parse(after);
    } catch {
      // Every way of being wrong gets the same answer.
    }
    throw invalid('cursor', 'must be the nextCursor of an earlier page of this list, unchanged');
  }
}
