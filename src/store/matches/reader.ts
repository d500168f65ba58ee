import { empty, join, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { MatchStatus } from '../../contract/types';
import { awaitedPlayers, type MatchRecord, type RulesId } from '../../match/record';
import type { Client, Selected } from '../database/database';
import type { Match as MatchRow } from '../generated/sqlite/client';
import type { Players } from '../players';
import type { Results } from '../results/results';
import { matchOf, type StoredSeat } from './rows';

export interface MatchFilter {
  /** Sees the unlisted waiting matches that they have a part in. */
  viewerId?: string;
  game?: string;
  status?: MatchStatus;
  playerId?: string;
  tag?: string;
  joinable?: boolean;
}

/** The last match of the page before. */
export interface TurnPlace {
  waitingSince: number;
  id: string;
}

const UNFINISHED = ['waiting', 'active'];

/** Reads matches from the database, never from a cache. */
export class MatchReader {
  /** Rules that are not loaded. Their matches are offered to nobody, and never fall due. */
  missingRules: readonly RulesId[] = [];

  constructor(
    private readonly reader: Client,
    private readonly players: Players,
    private readonly results: Results,
  ) {}

  /** Those that exist, in the order asked for. */
  async withIds(ids: readonly string[]): Promise<MatchRecord[]> {
    if (ids.length === 0) return [];
    const rows = await this.reader.match.findMany({ where: { id: { in: [...ids] } } });
    return this.recordsOf(rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)));
  }

  /** Newest first. */
  list(filter: MatchFilter, beforeId: string | undefined, limit: number): Promise<MatchRecord[]> {
    const { viewerId = '', game, playerId, tag, joinable } = filter;
    const status = filter.status ?? (joinable ? 'waiting' : undefined);
    const unfinished = status !== undefined && UNFINISHED.includes(status);
    const and = (wanted: unknown, condition: Sql): Sql =>
      wanted === undefined ? empty : sql`AND ${condition}`;
    const id = playerId ? sql`p."matchId"` : sql`m."id"`;
    // CROSS JOIN keeps SQLite from starting at a filter that most matches pass.
    const source = playerId
      ? sql`"Participant" p CROSS JOIN "Match" m
          WHERE m."id" = p."matchId" AND p."playerId" = ${playerId} AND (p."seats" > 0 OR p."invited")
          ${unfinished ? sql`AND p."unfinished" = true` : empty}`
      : sql`"Match" m WHERE true`;
    // Few matches are anything but finished, and few have a given tag. `|| ''` keeps the game's index out of their way.
    const gameColumn = (status && status !== 'finished') || tag ? sql`m."game" || ''` : sql`m."game"`;
    return this.selected(sql`
      SELECT m."id" FROM ${source}
        ${and(beforeId, sql`${id} < ${beforeId}`)} ${and(game, sql`${gameColumn} = ${game}`)}
        ${and(status, sql`m."status" = ${status}`)} ${and(tag, sql`m."tag" = ${tag}`)}
        ${and(joinable, sql`m."joinable" = ${joinable}`)} ${joinable ? this.playable() : empty}
        AND (m."listed" OR m."status" <> 'waiting' OR EXISTS (SELECT 1 FROM "Participant" mine
          WHERE mine."playerId" = ${viewerId} AND mine."matchId" = m."id"
            AND (mine."seats" > 0 OR mine."invited" OR mine."created")))
      ORDER BY ${id} DESC LIMIT ${limit}`);
  }

  /** The matches that wait for a player, longest waiting first. */
  async awaiting(
    playerId: string,
    invitations: boolean,
    after: TurnPlace | undefined,
    limit: number,
  ): Promise<MatchRecord[]> {
    const ids = sql`
      SELECT m."id" FROM "Participant" p CROSS JOIN "Match" m
      WHERE m."id" = p."matchId" AND p."playerId" = ${playerId} AND p."unfinished" = true
        AND ((p."seats" & m."awaiting") > 0 ${invitations ? sql`OR p."invited"` : empty}) ${this.playable()}
        ${after ? sql`AND (m."waitingSince", m."id") > (${new Date(after.waitingSince)}, ${after.id})` : empty}
      ORDER BY m."waitingSince", m."id" LIMIT ${limit}`;
    for (;;) {
      // A match may move on between the search and the read, and a bot must find a move in each that it gets.
      const found = await this.selected(ids);
      const still = found.filter((match) => awaitedPlayers(match).includes(playerId));
      // A full page that lost a match would pass for the last page.
      if (still.length === limit || found.length < limit) return still;
    }
  }

  /**
   * The matches that wait on these matchmaking terms, oldest first, and the number for a new one. The number
   * is read first and is unique, so opening a match fails if another node has opened one since.
   */
  async queue(queueTerms: string): Promise<{ waiting: MatchRecord[]; nextNumber: number }> {
    const last = await this.reader.match.findFirst({
      where: { queueTerms },
      orderBy: { queueNumber: 'desc' },
      select: { queueNumber: true },
    });
    const waiting = await this.selected(sql`
      SELECT "id" FROM "Match" m
      WHERE "status" = 'waiting' AND "queueTerms" || '' = ${queueTerms} ${this.playable()} ORDER BY "id"`);
    return { waiting, nextNumber: (last?.queueNumber ?? 0) + 1 };
  }

  /** The ids of the matches whose clock or expiry has come, most overdue first. */
  async due(now: number): Promise<string[]> {
    const rows = await this.reader.match.findMany({
      where: { dueAt: { lte: new Date(now) }, NOT: [...this.missingRules] },
      orderBy: { dueAt: 'asc' },
      select: { id: true },
    });
    return rows.map(({ id }) => id);
  }

  /** The ids of the matches with a running clock. */
  async onTheClock(): Promise<string[]> {
    const where = { status: 'active', deadline: { not: null }, warned: false, NOT: [...this.missingRules] };
    return (await this.reader.match.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  /** The ids of all games that have a match, and the rules of the matches that have not ended. */
  async storedGames(): Promise<{ ids: string[]; unfinished: RulesId[] }> {
    const ids: string[] = [];
    // One step through the index for each game. DISTINCT would read an entry for each match.
    for (let gt = ''; ;) {
      const next = await this.reader.match.findFirst({
        where: { game: { gt } },
        orderBy: { game: 'asc' },
        select: { game: true },
      });
      if (!next) break;
      ids.push((gt = next.game));
    }
    const rows = await this.reader.$queryRaw<Selected<'Match', 'game' | 'rulesVersion'>[]>`
      SELECT DISTINCT "game" || '' AS "game", "rulesVersion" FROM "Match" WHERE "status" IN ('waiting', 'active')`;
    return {
      ids,
      unfinished: rows.map(({ game, rulesVersion }) => ({ game, rulesVersion: Number(rulesVersion) })),
    };
  }

  /** A condition on the match `m`. */
  private playable(): Sql {
    const others = this.missingRules.map(
      ({ game, rulesVersion }) => sql`AND NOT (m."game" = ${game} AND m."rulesVersion" = ${rulesVersion})`,
    );
    return join([empty, ...others], ' ');
  }

  private async selected(ids: Sql): Promise<MatchRecord[]> {
    return this.withIds((await this.reader.$queryRaw<Selected<'Match', 'id'>[]>(ids)).map(({ id }) => id));
  }

  private async recordsOf(rows: readonly MatchRow[]): Promise<MatchRecord[]> {
    const parsed = rows.map((row): [MatchRow, StoredSeat[]] => [row, JSON.parse(row.seats)]);
    const names = await this.players.namesOf(
      parsed.flatMap(([, seats]) => seats.flatMap((seat) => seat.playerId ?? [])),
    );
    const results = await this.results.ofMatches(
      rows.filter((row) => row.status === 'finished').map(({ id }) => id),
    );
    return parsed.map(([row, stored]) => {
      const seats = stored.map(({ playerId: id, ...seat }) => ({
        ...seat,
        player: id === null ? null : { id, name: names.get(id) ?? id },
      }));
      return matchOf(row, seats, results.get(row.id) ?? null);
    });
  }
}
