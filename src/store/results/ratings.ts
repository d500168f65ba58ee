import { raw, sqltag as sql } from '@prisma/client/runtime/client';
import { type PlayerRating, PROVISIONAL_DEVIATION } from '../../ratings/glicko';
import type { Client } from '../database/database';

export type Ranking = 'rating' | 'wins';

export interface LeaderboardEntry extends PlayerRating {
  playerId: string;
  player: { name: string };
}

/** The last row of the page before. */
export interface LeaderboardPlace {
  value: number;
  playerId: string;
}

export class Ratings {
  constructor(private readonly reader: Client) {}

  of(playerId: string): Promise<(PlayerRating & { game: string })[]> {
    return this.reader.standing.findMany({ where: { playerId }, orderBy: { game: 'asc' } });
  }

  /** By player, of those who have one. */
  async ratingsIn(game: string, playerIds: readonly string[]): Promise<Map<string, number>> {
    const rows = await this.reader.standing.findMany({ where: { game, playerId: { in: [...playerIds] } } });
    return new Map(rows.map(({ playerId, rating }) => [playerId, rating]));
  }

  /** The place that `leaderboard` gives this rating. Suspended and erased players are few, so they are counted apart. */
  async rankOf(playerId: string, own: PlayerRating & { game: string }, by: Ranking): Promise<number> {
    const [column, value] = [raw(`s."${by}"`), own[by]];
    const ahead = sql`s."game" = ${own.game} AND ${column} >= ${value} AND (${column} > ${value} OR s."playerId" < ${playerId})`;
    const [row] = await this.reader.$queryRaw<{ ahead: number | bigint }[]>`
      SELECT (SELECT count(*) FROM "Standing" s WHERE ${ahead}) - (SELECT count(*) FROM "Player" p CROSS JOIN "Standing" s
        WHERE p."status" IN ('suspended', 'erased') AND s."playerId" = p."id" AND ${ahead}) AS "ahead"`;
    return Number(row?.ahead) + 1;
  }

  /** Best first; of equals, whoever signed up first. */
  async leaderboard(
    { game, by, provisional }: { game: string; by: Ranking; provisional?: boolean },
    after: LeaderboardPlace | undefined,
    limit: number,
  ): Promise<LeaderboardEntry[]> {
    const deviation =
      provisional === undefined ? {} : { [provisional ? 'gt' : 'lte']: PROVISIONAL_DEVIATION };
    const read = (where: object, take: number): Promise<LeaderboardEntry[]> =>
      this.reader.standing.findMany({
        where: { game, deviation, player: { status: 'active' }, ...where },
        orderBy: [{ [by]: 'desc' }, { playerId: 'asc' }],
        take,
        include: { player: { select: { name: true } } },
      });
    if (!after) return read({}, limit);
    // Two ranges of the index. One query with OR would walk through every earlier row of a tie.
    const tied = await read({ [by]: after.value, playerId: { gt: after.playerId } }, limit);
    return tied.length === limit
      ? tied
      : [...tied, ...(await read({ [by]: { lt: after.value } }, limit - tied.length))];
  }
}
