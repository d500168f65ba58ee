import { raw, sqltag as sql } from '@prisma/client/runtime/client';
import { PROVISIONAL_DEVIATION, type Standing } from '../../ratings/standings';
import type { Client } from '../database/database';

export type Ranking = 'rating' | 'wins';

export interface RankedStanding extends Standing {
  playerId: string;
  player: { name: string };
}

/** The last row of the page before. */
export interface BoardPlace {
  value: number;
  playerId: string;
}

export class Standings {
  constructor(private readonly reader: Client) {}

  of(playerId: string): Promise<(Standing & { game: string })[]> {
    return this.reader.standing.findMany({ where: { playerId }, orderBy: { game: 'asc' } });
  }

  /** By player, of those who have one. */
  async ratingsIn(game: string, playerIds: readonly string[]): Promise<Map<string, number>> {
    const rows = await this.reader.standing.findMany({ where: { game, playerId: { in: [...playerIds] } } });
    return new Map(rows.map(({ playerId, rating }) => [playerId, rating]));
  }

  /** The place that `board` gives this standing. Those who are left off it are few, so they are counted apart. */
  async rankOf(playerId: string, standing: Standing & { game: string }, by: Ranking): Promise<number> {
    const [column, value] = [raw(`s."${by}"`), standing[by]];
    const ahead = sql`s."game" = ${standing.game} AND ${column} >= ${value} AND (${column} > ${value} OR s."playerId" < ${playerId})`;
    const [row] = await this.reader.$queryRaw<{ ahead: number | bigint }[]>`
      SELECT (SELECT count(*) FROM "Standing" s WHERE ${ahead}) - (SELECT count(*) FROM "Player" p CROSS JOIN "Standing" s
        WHERE p."status" IN ('suspended', 'erased') AND s."playerId" = p."id" AND ${ahead}) AS "ahead"`;
    return Number(row?.ahead) + 1;
  }

  /** Best first; of equals, whoever signed up first. */
  async board(
    { game, by, provisional }: { game: string; by: Ranking; provisional?: boolean },
    after: BoardPlace | undefined,
    limit: number,
  ): Promise<RankedStanding[]> {
    const deviation =
      provisional === undefined ? {} : { [provisional ? 'gt' : 'lte']: PROVISIONAL_DEVIATION };
    const read = (where: object, take: number): Promise<RankedStanding[]> =>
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
