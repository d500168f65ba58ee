import type { Standing } from '../../ratings/standings';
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

  /** Best first; of equals, whoever signed up first. */
  async board(
    game: string,
    by: Ranking,
    after: BoardPlace | undefined,
    limit: number,
  ): Promise<RankedStanding[]> {
    const read = (where: object, take: number): Promise<RankedStanding[]> =>
      this.reader.standing.findMany({
        where: { game, ...where },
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
