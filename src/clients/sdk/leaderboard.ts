// A leaderboard as both clients show it. By rating, the established players come first, and then the provisional ones.
// A profile's `rank` mixes the two, and so is never shown. By wins there is one list, as a win is never provisional.
import { type Api, MAX_PAGE } from './api';
import type { Schemas } from './types';

type LeaderboardPage = Schemas['LeaderboardPage'];
export type Ranking = 'rating' | 'wins';
type ReadPage = (query: {
  provisional?: boolean;
  limit: number;
  cursor?: string;
}) => Promise<LeaderboardPage>;

const MOST_SEARCHED = 2000;

/** A page of at most `limit` rows of each kind. The ranks run on from one kind to the next. */
export async function leaderboardPage(
  read: ReadPage,
  limit: number,
  from?: string,
  by: Ranking = 'rating',
): Promise<LeaderboardPage> {
  if (by === 'wins') return read({ limit, cursor: from });
  const [provisional, above, cursor]: [boolean, number, string?] = from ? JSON.parse(from) : [false, 0];
  const page = await read({ provisional, limit, cursor });
  const items = page.items.map((row) => ({ ...row, rank: row.rank + above }));
  if (page.nextCursor) return { items, nextCursor: JSON.stringify([provisional, above, page.nextCursor]) };
  if (provisional) return { items, nextCursor: null };
  const rest = await leaderboardPage(read, limit, JSON.stringify([true, items.at(-1)?.rank ?? 0]));
  return { ...rest, items: [...items, ...rest.items] };
}

/** The place of a player who is on the leaderboard: `12`, or `2,000+` where it would take too long to find. */
export async function placeOf(read: ReadPage, name: string, by?: Ranking): Promise<string> {
  for (let from: string | undefined; ;) {
    const { items, nextCursor } = await leaderboardPage(read, MAX_PAGE, from, by);
    const row = items.find(({ player }) => player === name);
    if (row) return row.rank.toLocaleString('en');
    if (!nextCursor) return 'none';
    if ((items.at(-1)?.rank ?? 0) >= MOST_SEARCHED) return `${MOST_SEARCHED.toLocaleString('en')}+`;
    from = nextCursor;
  }
}

/** The same for a player's record in one game. It is `null` if they are not ranked there. */
export async function placeIn(
  api: Api,
  name: string,
  standing: Schemas['Standing'] | undefined,
  by: Ranking | undefined,
): Promise<string | null> {
  return standing?.rank
    ? placeOf((query) => api.leaderboard(standing.game, { ...query, by }), name, by)
    : null;
}
