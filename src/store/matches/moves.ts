import { sqltag as sql } from '@prisma/client/runtime/client';
import { LRUCache } from 'lru-cache';
import type { Step } from '../../engine/referee';
import type { Revision, StepRecord } from '../../match/record';
import type { Row, Run } from '../database/database';
import { stepOf } from './rows';

/** What is read in one go. A single move may be larger. */
const SLICE = { moves: 200, bytes: 64 * 1024 };
const CACHED_MOVES = 50_000;
/** What a cached tail takes beside its moves, counted in moves. */
const TAIL_OVERHEAD = 2;

/** The latest moves of a match, `wanted` at most. */
interface Tail {
  steps: readonly StepRecord[];
  wanted: number;
}

export interface RoundExtent {
  round: number;
  after: number;
  last: number;
  bytes: number;
}

/** Both databases know the length of a long value without reading it. */
const SIZE = sql`(octet_length("move") + octet_length("events"))`;

/**
 * Reads moves. A range is of the moves numbered above `after`, up to and including `last`. A rename changes the texts
 * of stored moves, so the cache may hold an old name; only bots are given what it holds.
 */
export class Moves {
  private readonly tails = new LRUCache<string, Tail>({
    maxSize: CACHED_MOVES,
    sizeCalculation: ({ steps }) => steps.length + TAIL_OVERHEAD,
  });

  constructor(private readonly query: Run) {}

  /** The first moves of a range: as many as are quickly read, and at least one. */
  async slice(matchId: string, after: number, last: number): Promise<StepRecord[]> {
    const range = sql`"matchId" = ${matchId} AND "number" > ${after}`;
    const rows = await this.query<Row<'Move'>>(sql`
      SELECT * FROM "Move" WHERE ${range} AND "number" <= coalesce((
        SELECT max("number") FROM (
          SELECT "number", sum("size") OVER (ORDER BY "number") AS "total" FROM (
            SELECT "number", ${SIZE} AS "size" FROM "Move"
            WHERE ${range} AND "number" <= ${Math.min(last, after + SLICE.moves)}) AS sizes) AS totals
        WHERE "total" <= ${SLICE.bytes}), ${Math.min(last, after + 1)})
      ORDER BY "number"`);
    return rows.map(stepOf);
  }

  /** A whole range, or `null` if it is more than is quickly read. */
  async ifFew(matchId: string, after: number, last: number): Promise<StepRecord[] | null> {
    if (last <= after) return [];
    if (last - after > SLICE.moves) return null;
    const range = sql`"matchId" = ${matchId} AND "number" > ${after} AND "number" <= ${last}`;
    const rows = await this.query<Row<'Move'>>(sql`
      SELECT * FROM "Move" WHERE ${range} AND (SELECT sum(${SIZE}) FROM "Move" WHERE ${range}) <= ${SLICE.bytes}
      ORDER BY "number"`);
    return rows.length === 0 ? null : rows.map(stepOf);
  }

  /** What it takes to play the first moves again, which their events are no part of. */
  async made(matchId: string, last: number): Promise<Pick<Step, 'seat' | 'by' | 'move'>[]> {
    const rows = await this.query<Pick<Row<'Move'>, 'seat' | 'move'> & Pick<Step, 'by'>>(sql`
      SELECT "seat", "madeBy" AS "by", "move" FROM "Move"
      WHERE "matchId" = ${matchId} AND "number" <= ${last} ORDER BY "number"`);
    return rows.map((row) => ({ ...row, move: JSON.parse(row.move) }));
  }

  /** Which moves each of the first `limit` rounds after `afterRound` has, among the first `moveCount`. */
  rounds(matchId: string, afterRound: number, limit: number, moveCount: number): Promise<RoundExtent[]> {
    return this.query(sql`
      SELECT "round", min("number") - 1 AS "after", max("number") AS "last", sum(${SIZE}) AS "bytes" FROM "Move"
      WHERE "matchId" = ${matchId} AND "round" > ${afterRound} AND "number" <= ${moveCount}
      GROUP BY "round" ORDER BY "round" LIMIT ${limit}`);
  }

  /** A whole range, however large. */
  async between(matchId: string, after: number, last: number): Promise<StepRecord[]> {
    if (last <= after) return [];
    const rows = await this.query<Row<'Move'>>(sql`
      SELECT * FROM "Move" WHERE "matchId" = ${matchId} AND "number" > ${after} AND "number" <= ${last} ORDER BY "number"`);
    return rows.map(stepOf);
  }

  /**
   * At least the last `wanted` of the first `moveCount` moves: a bot's memory, which it asks for at every turn. Only
   * those that are not cached are read, such as the few that another node has added.
   */
  async latest(matchId: string, moveCount: number, wanted: number): Promise<readonly StepRecord[]> {
    if (wanted === 0) return [];
    const cached = this.tails.get(matchId);
    const tail =
      cached && cached.wanted >= wanted && lastOf(cached) <= moveCount ? cached : { steps: [], wanted };
    if (tail === cached && lastOf(tail) === moveCount) return tail.steps;
    const missing = await this.between(matchId, Math.max(lastOf(tail), moveCount - tail.wanted), moveCount);
    return this.lengthen(matchId, tail, missing);
  }

  /** Keeps a cached memory in step with a commit. */
  extend({ match, steps }: Revision): void {
    const tail = this.tails.get(match.id);
    if (!tail) return;
    if (match.status !== 'active') this.tails.delete(match.id);
    else if (lastOf(tail) + steps.length === match.position?.moveCount) this.lengthen(match.id, tail, steps);
  }

  private lengthen(matchId: string, tail: Tail, added: readonly StepRecord[]): readonly StepRecord[] {
    const steps = tail.steps.concat(added).slice(-tail.wanted);
    this.tails.set(matchId, { steps, wanted: tail.wanted });
    return steps;
  }
}

function lastOf({ steps }: Tail): number {
  return steps.at(-1)?.number ?? 0;
}
