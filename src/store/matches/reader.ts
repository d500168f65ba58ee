import { empty, join, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { MatchStatus } from '../../contract/types';
import { MatchRecord, type RulesId, rulesKeyOf } from '../../match/record';
import type { Client, Selected } from '../database/database';
import type { Match as MatchRow } from '../generated/sqlite/client';
import type { Players } from '../players';
import type { Results } from '../results/results';
import { matchOf, type StoredSeat } from './rows';

export interface MatchFilter {
  /** Sees the unlisted waiting and aborted matches that they have a part in. */
  viewerId?: string;
  game?: string;
  status?: MatchStatus;
  playerId?: string;
  tag?: string;
  tournamentId?: string;
  joinable?: boolean;
}

/** The last match of the page before. */
export interface TurnPlace {
  waitingSince: number;
  id: string;
}

/** A match that a list has found, and how much there is to read of it. */
export interface Listed extends TurnPlace {
  version: number;
  bytes: number;
  /** Its creator's id, if it has not started. */
  offeredBy: string | null;
}

const WINDOW = 1000;
const UNFINISHED = ['waiting', 'active'];

/** Reads matches from the database, never from a cache. */
export class MatchReader {
  /** A condition on the match `m`: this node has its rules. It offers no other match, and fires no other clock. */
  private readonly playable: Sql;

  constructor(
    private readonly reader: Client,
    private readonly players: Players,
    private readonly results: Results,
    loaded: readonly RulesId[],
  ) {
    this.playable = sql`AND m."game" || ' ' || m."rulesVersion" IN (${join(loaded.map(rulesKeyOf))})`;
  }

  /** Those that exist, in the order asked for. */
  async withIds(ids: readonly string[]): Promise<MatchRecord[]> {
    if (ids.length === 0) return [];
    const rows = await this.reader.match.findMany({ where: { id: { in: [...ids] } } });
    return this.recordsOf(rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)));
  }

  /**
   * Newest first. It walks one index, and at most `WINDOW` entries of it, since few of them may pass the other
   * filters. If it stopped for that reason, it says where to go on.
   */
  async search(
    filter: MatchFilter,
    beforeId: string | undefined,
    limit: number,
  ): Promise<{ found: Listed[]; resumeBefore?: string }> {
    const { viewerId = '', game, playerId, tag, tournamentId, joinable } = filter;
    const status = filter.status ?? (joinable ? 'waiting' : undefined);
    const unfinished = status !== undefined && UNFINISHED.includes(status);
    // The rarest first: few matches are anything but finished, and few have a given tag.
    const order: ('status' | 'tag' | 'game')[] =
      status === 'finished'
        ? ['tag', 'game', 'status']
        : unfinished
          ? ['status', 'tag', 'game']
          : ['tag', 'status', 'game'];
    const wanted = (['tournamentId', ...order] as const).flatMap((column) => {
      const value = { status, tag, game, tournamentId }[column];
      return value === undefined ? [] : [{ column: raw(`m."${column}"`), value }];
    });
    const lead = playerId ? undefined : wanted.shift();
    const id = playerId ? sql`p."matchId"` : sql`m."id"`;
    const walked = join(
      [
        playerId ? sql`p."playerId" = ${playerId}` : lead ? sql`${lead.column} = ${lead.value}` : sql`true`,
        playerId && unfinished ? sql`AND p."unfinished" = true` : empty,
        beforeId === undefined ? empty : sql`AND ${id} < ${beforeId}`,
      ],
      ' ',
    );
    const [floor] = await this.reader.$queryRaw<Selected<'Match', 'id'>[]>`
      SELECT ${id} AS "id" FROM ${playerId ? sql`"Participant" p` : sql`"Match" m`} WHERE ${walked}
      ORDER BY ${id} DESC LIMIT 1 OFFSET ${raw(String(WINDOW))}`;
    // CROSS JOIN and `|| ''` keep the planner from starting at any other index.
    const source = playerId
      ? sql`"Participant" p CROSS JOIN "Match" m WHERE m."id" = p."matchId" AND (p."seats" > 0 OR p."invited") AND`
      : sql`"Match" m WHERE`;
    const found = await this.listed(sql`
      ${source} ${walked} ${floor ? sql`AND ${id} >= ${floor.id}` : empty}
        ${join([empty, ...wanted.map(({ column, value }) => sql`AND ${column} || '' = ${value}`)], ' ')}
        ${joinable === undefined ? empty : sql`AND m."joinable" = ${joinable}`} ${joinable ? this.playable : empty}
        AND (m."listed" OR m."status" NOT IN ('waiting', 'aborted') OR EXISTS (SELECT 1 FROM "Participant" mine
          WHERE mine."playerId" = ${viewerId} AND mine."matchId" = m."id"
            AND (mine."seats" > 0 OR mine."invited" OR mine."created")))
      ORDER BY ${id} DESC LIMIT ${limit}`);
    return { found, resumeBefore: found.length < limit ? floor?.id : undefined };
  }

  /** The matches that wait for a player, longest waiting first, with at most so many `invitations` from one creator. */
  awaiting(
    playerId: string,
    invitations: number,
    after: TurnPlace | undefined,
    limit: number,
  ): Promise<Listed[]> {
    const mine = sql`"Participant" p CROSS JOIN "Match" m
      WHERE m."id" = p."matchId" AND p."playerId" = ${playerId} AND p."unfinished" = true ${this.playable}
        ${after ? sql`AND (m."waitingSince", m."id") > (${new Date(after.waitingSince)}, ${after.id})` : empty}`;
    const firstOfEach = sql`AND m."id" IN (SELECT "id" FROM (
      SELECT m."id", row_number() OVER (PARTITION BY m."creatorId" ORDER BY m."waitingSince", m."id") AS "place"
      FROM ${mine} AND p."invited") AS invitations WHERE "place" <= ${invitations})`;
    const invited =
      invitations === 0 ? empty : sql`OR (p."invited" ${invitations < limit ? firstOfEach : empty})`;
    return this.listed(sql`${mine} AND ((p."seats" & m."awaiting") > 0 ${invited})
      ORDER BY m."waitingSince", m."id" LIMIT ${limit}`);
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
    const ids = await this.idsFrom(sql`"Match" m
      WHERE "status" = 'waiting' AND "queueTerms" || '' = ${queueTerms} ${this.playable} ORDER BY "id"`);
    return { waiting: await this.withIds(ids), nextNumber: (last?.queueNumber ?? 0) + 1 };
  }

  /** The ids of the matches whose clock or expiry has come, most overdue first. */
  due(now: number): Promise<string[]> {
    return this.idsFrom(
      sql`"Match" m WHERE m."dueAt" <= ${new Date(now)} ${this.playable} ORDER BY m."dueAt"`,
    );
  }

  /** The ids of the matches with a running clock. */
  onTheClock(): Promise<string[]> {
    return this.idsFrom(
      sql`"Match" m WHERE m."status" = 'active' AND m."deadline" IS NOT NULL AND NOT m."warned" ${this.playable}`,
    );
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

  /** `from` is all of a query after its `FROM`, and calls the match `m`. */
  private async listed(from: Sql): Promise<Listed[]> {
    const rows = await this.reader.$queryRaw<
      (Selected<'Match', 'id' | 'version' | 'waitingSince' | 'status' | 'creatorId'> & {
        bytes: number | bigint;
      })[]
    >`
      SELECT m."id", m."version", m."waitingSince", m."status", m."creatorId",
        octet_length(m."seats") + coalesce(octet_length(m."position"), 0) AS "bytes"
      FROM ${from}`;
    return rows.map(({ id, version, waitingSince, status, creatorId, bytes }) => ({
      id,
      version: Number(version),
      offeredBy: status === 'waiting' ? creatorId : null,
      waitingSince: waitingSince.getTime(),
      bytes: Number(bytes),
    }));
  }

  private async idsFrom(from: Sql): Promise<string[]> {
    return (await this.reader.$queryRaw<Selected<'Match', 'id'>[]>`SELECT m."id" FROM ${from}`).map(
      ({ id }) => id,
    );
  }

  private async recordsOf(rows: readonly MatchRow[]): Promise<MatchRecord[]> {
    const parsed = rows.map((row): [MatchRow, StoredSeat[]] => [row, JSON.parse(row.seats)]);
    const players = await this.players.namesOf(
      parsed.flatMap(([, seats]) => seats.flatMap((seat) => seat.playerId ?? [])),
    );
    const results = await this.results.ofMatches(
      rows.filter((row) => row.status === 'finished').map(({ id }) => id),
    );
    return parsed.map(([row, stored]) => {
      const seats = stored.map(({ playerId: id, ...seat }) => ({
        ...seat,
        player: id === null ? null : { id, name: players.get(id)?.name ?? id },
      }));
      return matchOf(row, seats, results.get(row.id) ?? null);
    });
  }
}
