// A leaderboard as both clients show it: the established players, and after them the provisional ones. A profile's
// `rank` mixes the two, and so is never shown.
import type { components } from './generated/api';

type Board = components['schemas']['LeaderboardPage'];
export type ReadBoard = (query: { provisional: boolean; limit: number; cursor?: string }) => Promise<Board>;

const PAGE = 200;
const MOST_SEARCHED = 2000;

/** A page of at most `limit` rows of each kind. The ranks run on from one kind to the next. */
export async function boardPage(read: ReadBoard, limit: number, from?: string): Promise<Board> {
  const [provisional, above, cursor]: [boolean, number, string?] = from ? JSON.parse(from) : [false, 0];
  const page = await read({ provisional, limit, cursor });
  const items = page.items.map((row) => ({ ...row, rank: row.rank + above }));
  if (page.nextCursor) return { items, nextCursor: JSON.stringify([provisional, above, page.nextCursor]) };
  if (provisional) return { items, nextCursor: null };
  const rest = await boardPage(read, limit, JSON.stringify([true, items.at(-1)?.rank ?? 0]));
  return { ...rest, items: [...items, ...rest.items] };
}

/** The place of a player who is on the board: `12`, or `2,000+` where it would take too long to find. */
export async function placeOf(read: ReadBoard, name: string): Promise<string> {
  for (let from: string | undefined; ;) {
    const { items, nextCursor } = await boardPage(read, PAGE, from);
    const row = items.find(({ player }) => player === name);
    if (row) return row.rank.toLocaleString('en');
    if (!nextCursor) return 'none';
    if ((items.at(-1)?.rank ?? 0) >= MOST_SEARCHED) return `${MOST_SEARCHED.toLocaleString('en')}+`;
    from = nextCursor;
  }
}
