import { join, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Outcome } from '../../contract/types';
import { at } from '../../engine/at';
import type { Mover, Step } from '../../engine/referee';
import type { Client, Selected } from '../database/database';

export interface MoveKey {
  matchId: string;
  number: number;
}

export interface FinishedMove extends Omit<Step, 'roundWinner'> {
  player: string;
  at: string;
  thinkingMs: number;
  outcome: Outcome;
  place: number;
}

type KeyRow = Selected<'Move', 'matchId' | 'number'>;
type ViewRow = KeyRow &
  Selected<'Move', 'turn' | 'round' | 'seat' | 'move' | 'events'> & {
    player: string;
    by: Mover;
    at: Date;
    thinkingMs: number | bigint;
    outcome: Outcome;
    place: number | bigint;
  };

/**
 * Reads the view `FinishedMove`. Each method takes a run of moves, in which only the first match may lack its start
 * and only the last its end, and answers in the run's order.
 */
export class FinishedMoves {
  constructor(private readonly reader: Client) {}

  /** The bytes of each move's events. Both databases know them without reading the value. */
  async sizes(run: readonly MoveKey[]): Promise<number[]> {
    const rows = await this.rows<KeyRow & { size: number | bigint }>(
      sql`octet_length("events") AS "size" FROM "Move"`,
      run,
    );
    return rows.map(({ size }) => Number(size));
  }

  /** Without `withEvents`, each has none. */
  async read(run: readonly MoveKey[], withEvents: boolean): Promise<FinishedMove[]> {
    const rows = await this.rows<ViewRow>(
      sql`"turn", "round", "seat", "player", "by", "move", "at", "thinkingMs", "outcome", "place",
        ${withEvents ? sql`"events"` : sql`'[]'`} AS "events" FROM "FinishedMove"`,
      run,
    );
    return rows.map((row) => ({
      number: Number(row.number),
      turn: Number(row.turn),
      round: Number(row.round),
      seat: Number(row.seat),
      player: row.player,
      by: row.by,
      move: JSON.parse(row.move),
      events: JSON.parse(row.events),
      at: row.at.toISOString(),
      thinkingMs: Number(row.thinkingMs),
      outcome: row.outcome,
      place: Number(row.place),
    }));
  }

  private async rows<Row extends KeyRow>(columnsAndSource: Sql, run: readonly MoveKey[]): Promise<Row[]> {
    if (run.length === 0) return [];
    const [first, last] = [at(run, 0), at(run, run.length - 1)];
    const rows = await this.reader.$queryRaw<Row[]>`
      SELECT "matchId", "number", ${columnsAndSource}
      WHERE "matchId" IN (${join([...new Set(run.map(({ matchId }) => matchId))])})
        AND ("matchId" <> ${first.matchId} OR "number" >= ${first.number})
        AND ("matchId" <> ${last.matchId} OR "number" <= ${last.number})`;
    const byKey = new Map(rows.map((row) => [`${row.matchId} ${row.number}`, row]));
    return run.map(({ matchId, number }) => {
      const row = byKey.get(`${matchId} ${number}`);
      if (!row) throw new Error(`The match ${matchId} lacks its move ${number}.`);
      return row;
    });
  }
}
