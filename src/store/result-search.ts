import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import { at } from '../engine/at';
import type { Client } from './database';
import { facetOf, type ResultFilter, type Term, termsOf } from './result-terms';

/** Where a result stands in the order of all results. */
export interface ResultPlace {
  finishedAt: number;
  number: number;
}

/** Terms are counted this far to find the rarest. */
const COUNTED = 1000;

/** A `SELECT` of the `finishedAt` and `resultNumber` of the newest `limit` hits before a place, newest first. */
export async function searchOf(
  reader: Client,
  filter: ResultFilter,
  before: ResultPlace | undefined,
  limit: number,
): Promise<Sql> {
  const terms = await rarestFirst(reader, termsOf(filter));
  const [lead, ...others] = [at(terms, 0), ...terms.slice(1)];
  const newestFirst = raw(`ORDER BY "finishedAt" DESC, "resultNumber" DESC LIMIT ${Math.trunc(limit)}`);
  const inTime = timeBounds(filter, before);

  const ranges = filter.games.flatMap((game) =>
    (filter.rated === undefined ? [true, false] : [filter.rated]).flatMap((rated) => {
      const facets = ({ outcomes }: Term): string[] =>
        outcomes.map((outcome) => facetOf(game, rated, outcome));
      // Not EXISTS: PostgreSQL would make that a merge join, which reads the other term from its newest row.
      const also = others.map(
        (other) => sql`AND (SELECT 1 FROM "ResultTerm" other
          WHERE other."term" = ${other.term} AND other."facet" IN (${join(facets(other))})
            AND other."finishedAt" = hit."finishedAt" AND other."resultNumber" = hit."resultNumber"
          LIMIT 1) IS NOT NULL`,
      );
      return facets(lead).map(
        (facet) => sql`SELECT * FROM (SELECT "finishedAt", "resultNumber" FROM "ResultTerm" hit
          WHERE "term" = ${lead.term} AND "facet" = ${facet} ${join([inTime, ...also], ' ')} ${newestFirst}) AS part`,
      );
    }),
  );
  return sql`SELECT DISTINCT * FROM (${join(ranges, ' UNION ALL ')}) AS parts ${newestFirst}`;
}

/** At most one bound on each side, so that the index serves both. */
function timeBounds({ since, until }: ResultFilter, before: ResultPlace | undefined): Sql {
  const end =
    until !== undefined && !(before && before.finishedAt < until) ? { finishedAt: until, number: 0 } : before;
  return sql`${since === undefined ? empty : sql`AND "finishedAt" >= ${new Date(since)}`}
    ${end ? sql`AND ("finishedAt", "resultNumber") < (${new Date(end.finishedAt)}, ${end.number})` : empty}`;
}

async function rarestFirst(reader: Client, terms: Term[]): Promise<Term[]> {
  if (terms.length === 1) return terms;
  const counted = await Promise.all(
    terms.map(async (term) => {
      const rows = await reader.$queryRaw<{ count: bigint }[]>`SELECT count(*) AS "count"
        FROM (SELECT 1 FROM "ResultTerm" WHERE "term" = ${term.term} LIMIT ${raw(String(COUNTED))}) AS found`;
      return { term, count: Number(at(rows, 0).count) };
    }),
  );
  return counted.sort((a, b) => a.count - b.count).map(({ term }) => term);
}
