import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Outcome } from '../../contract/types';
import { at } from '../../engine/at';
import type { Client, Selected } from '../database/database';
import { reachOf, type ResultFilter, type ResultPlace, searchOf } from './search';

/** What is read of a result only for those who ask. */
interface Details {
  matchId: string;
  game: string;
  rulesVersion: number | bigint;
  /** JSON. */
  options: string;
  reason: string;
  tag: string | null;
  /** The first move, as JSON. */
  opening: string | null;
}

export type Detail = keyof Details;

/** Subqueries, not joins, leave a planner no choice. */
const DETAILS: Record<Detail, Sql> = {
  matchId: sql`r."matchId"`,
  game: sql`r."game"`,
  rulesVersion: sql`(SELECT "rulesVersion" FROM "Match" WHERE "id" = r."matchId")`,
  options: sql`r."options"`,
  reason: sql`r."reason"`,
  tag: sql`r."tag"`,
  opening: sql`(SELECT "move" FROM "Move" m WHERE m."matchId" = r."matchId" AND m."number" = 1)`,
};

/** What statistics need of a result. */
export interface Summary<Wanted extends Detail = never> {
  place: ResultPlace;
  moveCount: number;
  seconds: number;
  seats: { seat: number; playerId: string; outcome: Outcome }[];
  details: Pick<Details, Wanted>;
}

type SummaryRow = Selected<'Result', 'number' | 'moveCount' | 'startedAt' | 'finishedAt'> &
  Selected<'ResultSeat', 'seat' | 'playerId'> & { outcome: Outcome };

/** Reads many results, and little of each. */
export class Summaries {
  constructor(private readonly reader: Client) {}

  /** Newest first, with a bound on its work. Says where to go on, unless it has reached the end. */
  async read<Wanted extends Detail>(
    filter: ResultFilter,
    before: ResultPlace | undefined,
    limit: number,
    wanted: readonly Wanted[],
  ): Promise<{ found: Summary<Wanted>[]; next?: ResultPlace }> {
    const downTo = await reachOf(this.reader, filter, before);
    const details = wanted.map((name) => sql`, ${DETAILS[name]} AS ${raw(`"${name}"`)}`);
    const rows = await this.reader.$queryRaw<(SummaryRow & Pick<Details, Wanted>)[]>`
      SELECT r."number", r."moveCount", r."startedAt", r."finishedAt", s."seat", s."playerId", s."outcome"
        ${join([empty, ...details], '')}
      FROM (${await searchOf(this.reader, filter, { before, downTo }, limit)}) AS hits
      JOIN "Result" r ON r."number" = hits."resultNumber"
      JOIN "ResultSeat" s ON s."resultNumber" = hits."resultNumber"
      ORDER BY r."finishedAt" DESC, r."number" DESC`;
    const found: Summary<Wanted>[] = [];
    for (const row of rows) {
      const { number, moveCount, startedAt, finishedAt, playerId, outcome } = row;
      if (found.at(-1)?.place.number !== Number(number)) {
        found.push({
          place: { finishedAt: finishedAt.getTime(), number: Number(number) },
          moveCount: Number(moveCount),
          seconds: (finishedAt.getTime() - startedAt.getTime()) / 1000,
          seats: [],
          details: row,
        });
      }
      at(found, found.length - 1).seats.push({ seat: Number(row.seat), playerId, outcome });
    }
    return { found, next: found[limit - 1]?.place ?? downTo };
  }
}
