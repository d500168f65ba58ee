import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Outcome } from '../../contract/types';
import { at } from '../../engine/at';
import type { EndReason } from '../../engine/game';
import { folded } from '../../engine/labels';
import type { UnratedResult } from '../../match/record';
import type { Client, Selected } from '../database/database';

// Results are found through one sorted table of (term, facet, time). A term is a filter with many
// possible values; the facet holds those with few. Any mix of filters is then a handful of ranges,
// each already in order, so a page costs the same however many results there are. The filters that have
// neither (reason, seats and options) are checked on each result that the others find.

export interface ResultFilter {
  /** The games to look in: one, or all. */
  games: readonly string[];
  playerId?: string;
  /** Only with `playerId`. */
  opponentId?: string;
  /** Only with `playerId`. */
  outcome?: Outcome;
  label?: string;
  rated?: boolean;
  tag?: string;
  tournamentId?: string;
  since?: number;
  until?: number;
  reason?: EndReason;
  /** How many. */
  seats?: number;
  /** For each option, the values that pass, as JSON. */
  options?: { name: string; values: string[] }[];
}

export interface Term {
  term: string;
  /** The outcomes to look under. A term that names no player has only the empty one. */
  outcomes: readonly (Outcome | '')[];
}

const EVERY_RESULT = '*';
const tagTerm = (tag: string): string => `tag ${tag}`;
const tournamentTerm = (id: string): string => `tournament ${id}`;
export const labelTerm = (label: string): string => `label ${folded(label)}`;
const playerTerm = (id: string, tag?: string | null): string => (tag ? `${id} ${tagTerm(tag)}` : id);
const pairTerm = (id: string, opponentId: string): string => `${id} vs ${opponentId}`;

export function facetOf(game: string, rated: boolean, outcome: Outcome | ''): string {
  return `${game} ${rated ? 'r' : 'u'}${outcome.charAt(0)}`;
}

/** Everything that a result is found under, each once. */
export function entriesOf({
  game,
  rated,
  tag,
  tournamentId,
  seats,
}: Omit<UnratedResult, 'unratedSeats'>): { term: string; facet: string }[] {
  const entries = new Map<string, { term: string; facet: string }>();
  const add = (term: string, outcome: Outcome | '' = ''): void => {
    entries.set(`${term}\n${outcome}`, { term, facet: facetOf(game, rated, outcome) });
  };
  add(EVERY_RESULT);
  if (tag) add(tagTerm(tag));
  if (tournamentId) add(tournamentTerm(tournamentId));
  for (const { seat, playerId, label, outcome } of seats) {
    add(labelTerm(label));
    add(playerTerm(playerId), outcome);
    if (tag) add(playerTerm(playerId, tag), outcome);
    for (const other of seats) if (other.seat !== seat) add(pairTerm(playerId, other.playerId), outcome);
  }
  return [...entries.values()];
}

/** The terms that a result must all have to pass the filter. There is at least one. */
export function termsOf({ playerId, opponentId, outcome, label, tag, tournamentId }: ResultFilter): Term[] {
  const outcomes: Outcome[] = outcome ? [outcome] : ['win', 'loss', 'draw'];
  const terms: Term[] = [];
  if (playerId && opponentId) terms.push({ term: pairTerm(playerId, opponentId), outcomes });
  if (playerId && (tag || !opponentId)) terms.push({ term: playerTerm(playerId, tag), outcomes });
  if (tag && !playerId) terms.push({ term: tagTerm(tag), outcomes: [''] });
  if (tournamentId) terms.push({ term: tournamentTerm(tournamentId), outcomes: [''] });
  if (label !== undefined) terms.push({ term: labelTerm(label), outcomes: [''] });
  return terms.length > 0 ? terms : [{ term: EVERY_RESULT, outcomes: [''] }];
}

/** The conditions that the index cannot answer, on the result of the entry `hit`. */
function checksOf({ reason, seats, options = [] }: ResultFilter): Sql[] {
  const ofResult = (value: Sql): Sql =>
    sql`(SELECT ${value} FROM "Result" WHERE "number" = hit."resultNumber")`;
  // Both databases have `json()` and `->`, and keep a value as it was spelt.
  const checks = options.map(
    ({ name, values }) =>
      sql`AND ${ofResult(sql`CAST(json("options") -> CAST(${name} AS TEXT) AS TEXT)`)} IN (${join(values)})`,
  );
  if (reason) checks.push(sql`AND ${ofResult(sql`"reason"`)} = ${reason}`);
  if (seats)
    checks.push(
      sql`AND (SELECT count(*) FROM "ResultSeat" WHERE "resultNumber" = hit."resultNumber") = ${seats}`,
    );
  return checks;
}

/** Where a result stands in the order of all results. */
export interface ResultPlace {
  finishedAt: number;
  number: number;
}

/** The place before which a search finds this one first. */
export function justAfter({ finishedAt, number }: ResultPlace): ResultPlace {
  return { finishedAt, number: number + 1 };
}

/** Terms are counted this far to find the rarest. */
const COUNTED = 1000;
const WINDOW = 500;

/** One stretch of the order of results: from before one place, down to and including another. */
export interface Stretch {
  before?: ResultPlace;
  downTo?: ResultPlace;
}

const NEWEST_FIRST = 'ORDER BY "finishedAt" DESC, "resultNumber" DESC';

/** A `SELECT` of the `finishedAt` and `resultNumber` of the newest `limit` hits in a stretch, newest first. */
export async function searchOf(
  reader: Client,
  filter: ResultFilter,
  stretch: Stretch,
  limit: number,
): Promise<Sql> {
  const newestFirst = raw(`${NEWEST_FIRST} LIMIT ${Math.trunc(limit)}`);
  const ranges = (await rangesOf(reader, filter, stretch)).map(
    ({ walked, probes }) => sql`SELECT * FROM (${walked} ${probes} ${newestFirst}) AS part`,
  );
  return sql`SELECT DISTINCT * FROM (${unionOf(ranges)}) AS parts ${newestFirst}`;
}

/**
 * A filter with checks or several terms walks one and probes the rest, and may walk far for a hit. This is how far
 * down it can go while no range is walked for more than `WINDOW` entries. Nothing, if it can go to the end.
 */
export async function reachOf(
  reader: Client,
  filter: ResultFilter,
  before: ResultPlace | undefined,
): Promise<ResultPlace | undefined> {
  if (termsOf(filter).length === 1 && checksOf(filter).length === 0) return undefined;
  const floors = (await rangesOf(reader, filter, { before })).map(
    ({ walked }) => sql`SELECT * FROM (${walked} ${raw(`${NEWEST_FIRST} LIMIT 1 OFFSET ${WINDOW}`)}) AS part`,
  );
  const [floor] = await reader.$queryRaw<
    (Selected<'ResultTerm', 'resultNumber'> & { finishedAt: Date | string })[]
  >`
    SELECT * FROM (${unionOf(floors)}) AS parts ${raw(NEWEST_FIRST)} LIMIT 1`;
  return floor && { finishedAt: new Date(floor.finishedAt).getTime(), number: Number(floor.resultNumber) };
}

/** For each facet: the `SELECT` that walks the rarest term, and the conditions that probe the rest. */
async function rangesOf(
  reader: Client,
  filter: ResultFilter,
  stretch: Stretch,
): Promise<{ walked: Sql; probes: Sql }[]> {
  const terms = await rarestFirst(reader, termsOf(filter));
  const [lead, ...others] = [at(terms, 0), ...terms.slice(1)];
  const inTime = timeBounds(filter, stretch);
  return filter.games.flatMap((game) =>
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
      return facets(lead).map((facet) => ({
        walked: sql`SELECT "finishedAt", "resultNumber" FROM "ResultTerm" hit
          WHERE "term" = ${lead.term} AND "facet" = ${facet} ${inTime}`,
        probes: join([empty, ...also, ...checksOf(filter)], ' '),
      }));
    }),
  );
}

/** SQLite takes at most 500 members in one union, which a server with many games would pass. */
function unionOf(selects: readonly Sql[]): Sql {
  if (selects.length <= 400) return join(selects, ' UNION ALL ');
  return sql`SELECT * FROM (${unionOf(selects.slice(0, 400))}) AS first UNION ALL SELECT * FROM (${unionOf(selects.slice(400))}) AS rest`;
}

/** At most one bound on each side, so that the index serves both. */
function timeBounds({ since, until }: ResultFilter, { before, downTo }: Stretch): Sql {
  const end =
    until !== undefined && !(before && before.finishedAt < until) ? { finishedAt: until, number: 0 } : before;
  const fromSince = since === undefined ? empty : sql`AND "finishedAt" >= ${new Date(since)}`;
  return sql`${downTo ? sql`AND ("finishedAt", "resultNumber") >= (${new Date(downTo.finishedAt)}, ${downTo.number})` : fromSince}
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
