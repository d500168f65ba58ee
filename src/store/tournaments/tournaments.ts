import { setImmediate as nextTurn } from 'node:timers/promises';
import { join, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import { LRUCache } from 'lru-cache';
import type { TournamentStatus } from '../../contract/types';
import { at } from '../../engine/at';
import { type Outcome, placesFrom } from '../../engine/places';
import type { EndedMatch } from '../../tournament/legs';
import type { TournamentHead, TournamentRecord } from '../../tournament/record';
import type { Client, Row, Run } from '../database/database';
import type { WriteQueue } from '../writing/queue';
import { entrantOf, headOf, pairingOf } from './rows';

/** In entrants and pairings. */
const CACHE_SIZE = 100_000;
const ALL_SEATS = [...Array(16).keys()];
const UNFINISHED = { status: { in: ['open', 'running'] } };

export interface TournamentFilter {
  game?: string;
  status?: TournamentStatus;
  playerId?: string;
  organiserId?: string;
}

/** Reads tournaments. Any node may change one, so a cached record answers only once its version has been checked. */
export class Tournaments {
  private readonly cache = new LRUCache<string, TournamentRecord>({
    maxSize: CACHE_SIZE,
    sizeCalculation: ({ invited, entrants, pairings }) =>
      10 + (invited?.length ?? 0) + entrants.length + pairings.length,
  });

  constructor(
    private readonly reader: Client,
    private readonly query: Run,
    private readonly queue: WriteQueue,
  ) {}

  async current(id: string): Promise<TournamentRecord | null> {
    // Reading a record takes several queries. They agree only if the version is still the same after them.
    for (let known = this.cache.get(id), whole = known; ;) {
      const [row] = await this.query<Pick<Row<'Tournament'>, 'version'>>(
        sql`SELECT "version" FROM "Tournament" WHERE "id" = ${id}`,
      );
      if (!row) return null;
      if (row.version === known?.version) return this.remember(known);
      whole = this.cache.get(id) ?? whole;
      known = whole?.version === row.version ? whole : await this.read(id, whole);
    }
  }

  /** Caches a record that has been stored, unless a newer one is cached. */
  remember(tournament: TournamentRecord): TournamentRecord {
    if (tournament.version > (this.cache.get(tournament.id)?.version ?? 0))
      this.cache.set(tournament.id, tournament);
    return tournament;
  }

  /** Reads a whole tournament. It takes the finished rounds from an `earlier` version, as they cannot change. */
  private async read(id: string, earlier: TournamentRecord | undefined): Promise<TournamentRecord> {
    const row = await this.reader.tournament.findUniqueOrThrow({ where: { id } });
    const entrants = await this.query<Row<'Entrant'>>(
      sql`SELECT * FROM "Entrant" WHERE "tournamentId" = ${id} ORDER BY "number"`,
    );
    const from = Math.max(1, earlier?.round ?? 1);
    const pairings = earlier?.pairings.filter(({ round }) => round < from) ?? [];
    for (let round = from; round <= row.round; round++) {
      if (round > from) await nextTurn();
      const rows = await this.query<Row<'Pairing'>>(sql`
        SELECT * FROM "Pairing" WHERE "tournamentId" = ${id} AND "round" = ${round} ORDER BY "number"`);
      pairings.push(...rows.map(pairingOf));
    }
    return {
      ...headOf(row),
      invited: row.invited === null ? null : JSON.parse(row.invited),
      entrants: entrants.map(entrantOf),
      pairings,
    };
  }

  /** Some of the matches that have ended, and that the tournament has yet to score. */
  async endedMatches(tournamentId: string, limit: number): Promise<EndedMatch[]> {
    const seatsWith = (move: Sql): Sql =>
      sql`(SELECT sum(DISTINCT 1 << "seat") FROM "Move" v WHERE v."matchId" = b."matchId" AND ${move})`;
    const own = sql`v."madeBy" IN ('player', 'bot')`;
    const resigns = sql`v."move" LIKE '{"type":"resign"%'`;
    // `|| ''` keeps the planner on the index of what is due.
    const rows = await this.query<
      Row<'Board'> & Pick<Row<'Match'>, 'abort'> & Record<'moved' | 'resigned' | 'timedOut', number | null>
    >(sql`
      SELECT b.*, (SELECT "abort" FROM "Match" m WHERE m."id" = b."matchId") AS "abort",
        ${seatsWith(sql`${own} AND NOT ${resigns}`)} AS "moved", ${seatsWith(sql`${own} AND ${resigns}`)} AS "resigned",
        ${seatsWith(sql`(v."madeBy" = 'clock' OR v."move" LIKE '{"type":"resign","fault":{"kind":"timeout"%')`)} AS "timedOut"
      FROM "Board" b WHERE b."due" = true AND b."tournamentId" || '' = ${tournamentId} LIMIT ${limit}`);
    if (rows.length === 0) return [];
    const results = await this.query<
      Pick<Row<'Result'>, 'matchId'> & { place: number | null; outcome: Outcome }
    >(sql`
      SELECT r."matchId", s."place", s."outcome" FROM "Result" r JOIN "ResultSeat" s ON s."resultNumber" = r."number"
      WHERE r."matchId" IN (${join(rows.map(({ matchId }) => matchId))}) ORDER BY s."seat"`);
    const seatsIn = (mask: number | null): number[] => ALL_SEATS.filter((seat) => (mask ?? 0) & (1 << seat));
    return rows.map(({ round, pairing, leg, matchId, abort, moved, resigned, timedOut }) => {
      const seats = results.filter((seat) => seat.matchId === matchId);
      const earlierPlaces = placesFrom(seats.map(({ outcome }) => outcome));
      return {
        ...{ round, pairing, leg, matchId, abort: JSON.parse(abort ?? 'null') },
        seats: seats.map(({ place, outcome }, seat) => ({
          place: place ?? at(earlierPlaces, seat),
          outcome,
        })),
        ...{ moved: seatsIn(moved), resigned: seatsIn(resigned), timedOut: seatsIn(timedOut) },
      };
    });
  }

  /** The ids of those that have a step to take, or a match to score. */
  async due(): Promise<string[]> {
    const rows = await this.query<Pick<Row<'Tournament'>, 'id'>>(sql`
      SELECT "id" FROM "Tournament" WHERE "due" = true UNION SELECT "tournamentId" FROM "Board" WHERE "due" = true`);
    return rows.map(({ id }) => id);
  }

  /** Newest first. */
  async search(
    { playerId, ...where }: TournamentFilter,
    beforeId: string | undefined,
    take: number,
  ): Promise<(TournamentHead & { entrantCount: number })[]> {
    const { reader } = this;
    const omit = { invited: true } as const;
    const rows = playerId
      ? (
          await reader.entrant.findMany({
            where: { playerId, tournamentId: { lt: beforeId }, tournament: where },
            orderBy: { tournamentId: 'desc' },
            take,
            select: { tournament: { omit } },
          })
        ).map(({ tournament }) => tournament)
      : await reader.tournament.findMany({
          where: { ...where, id: { lt: beforeId } },
          orderBy: { id: 'desc' },
          take,
          omit,
        });
    const counts = await reader.entrant.groupBy({
      by: 'tournamentId',
      where: { tournamentId: { in: rows.map(({ id }) => id) } },
      _count: true,
    });
    const entrants = new Map(counts.map(({ tournamentId, _count }) => [tournamentId, _count]));
    return rows.map((row) => ({ ...headOf(row), entrantCount: entrants.get(row.id) ?? 0 }));
  }

  /** Raises the version of each tournament that shows a player's name, and returns their ids. */
  noteRename(playerId: string, erased: boolean): Promise<string[]> {
    return this.queue.run('renameInTournaments', { playerId, erased });
  }

  countUnfinished(organiserId: string): Promise<number> {
    return this.reader.tournament.count({ where: { organiserId, ...UNFINISHED } });
  }

  /** The ids of the unfinished ones that a player organises or has entered. */
  async unfinishedOf(playerId: string): Promise<string[]> {
    const own = await this.reader.tournament.findMany({
      where: { organiserId: playerId, ...UNFINISHED },
      select: { id: true },
    });
    const entered = await this.reader.entrant.findMany({ where: { playerId, tournament: UNFINISHED } });
    return [...new Set([...own.map(({ id }) => id), ...entered.map(({ tournamentId }) => tournamentId)])];
  }
}
