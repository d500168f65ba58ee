import { join, sqltag as sql } from '@prisma/client/runtime/client';
import { LRUCache } from 'lru-cache';
import { BOT_NAMES, isBot } from '../engine/bots';
import type { PlayerRecord, PlayerStatus } from '../player/record';
import type { Client, Row, Run } from './database/database';
import type { Player as PlayerRow } from './generated/sqlite/client';
import { keyPrefixOf, lookupKeysOf } from './name-keys';
import type { NewToken, PlayerEdit } from './writing/players';
import type { WriteQueue } from './writing/queue';
import type { TaskOutput } from './writing/tasks';

const CACHED = 20_000;
/** Bounds how long a replaced token, or a changed player, could go unnoticed if word of it never came. */
const TOKEN_CACHE_MS = 5000;
const FILLED_AT_ONCE = 1000;
const NAMES_AT_ONCE = 32;
const LAST_CHARACTER = '\u{10FFFF}';

/** The cast narrows a column that only we write. */
function playerOf({ id, name, status, nameLocked, createdAt }: PlayerRow): PlayerRecord {
  return { id, name, status: status as PlayerStatus, nameLocked, createdAt: createdAt.getTime() };
}

/** Players, and the hashes of their tokens. Any node may change a person, so only the bots are remembered by name. */
export class Players {
  private readonly bots = new Map<string, PlayerRecord>();
  private readonly byToken = new LRUCache<string, PlayerRecord>({ max: CACHED, ttl: TOKEN_CACHE_MS });
  private changes = 0;

  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
    private readonly query: Run,
  ) {}

  async named(name: string): Promise<PlayerRecord | null> {
    const bot = this.bots.get(name);
    if (bot || name.includes('\0')) return bot ?? null;
    const keys = lookupKeysOf(name);
    const rows = await this.reader.player.findMany({ where: { nameKey: { in: keys } } });
    const row = rows.find(({ nameKey }) => nameKey === keys[0]) ?? rows[0];
    if (isBot(row?.id)) this.bots.set(row.id, playerOf(row));
    return row ? playerOf(row) : null;
  }

  async withIds(ids: readonly string[]): Promise<Map<string, PlayerRecord>> {
    if (ids.length === 0) return new Map();
    const rows = await this.reader.player.findMany({ where: { id: { in: [...new Set(ids)] } } });
    return new Map(rows.map((row) => [row.id, playerOf(row)]));
  }

  /** Cheaper than `withIds`, for many. */
  async namesOf(ids: readonly string[]): Promise<Map<string, { name: string }>> {
    const names = new Map<string, { name: string }>();
    for (const left = [...new Set(ids)]; left.length > 0;) {
      const rows = await this.query<Pick<Row<'Player'>, 'id' | 'name'>>(
        // Always as many marks, so that one prepared statement serves.
        sql`SELECT "id", "name" FROM "Player" WHERE "id" IN (${join(Array.from({ length: NAMES_AT_ONCE }, () => left.pop() ?? ''))})`,
      );
      for (const row of rows) names.set(row.id, row);
    }
    return names;
  }

  /** In the order of their keys, each with its key. Nobody who was erased, and the bots only if they are asked for. */
  async startingWith(
    start: string,
    afterKey: string | undefined,
    limit: number,
  ): Promise<(PlayerRecord & { key: string })[]> {
    const prefix = keyPrefixOf(start);
    if (prefix.includes('\0')) return [];
    const rows = await this.reader.player.findMany({
      where: {
        nameKey: {
          ...(afterKey && afterKey >= prefix ? { gt: afterKey } : { gte: prefix }),
          lt: prefix + LAST_CHARACTER,
        },
        status: { not: 'erased' },
        id: { notIn: prefix.startsWith('bot:') ? [] : [...BOT_NAMES] },
      },
      orderBy: { nameKey: 'asc' },
      take: limit,
    });
    return rows.map((row) => ({ ...playerOf(row), key: row.nameKey }));
  }

  async withToken(hash: string): Promise<PlayerRecord | null> {
    const cached = this.byToken.get(hash);
    if (cached) return cached;
    const { changes } = this;
    const token = await this.reader.token.findUnique({ where: { hash }, include: { player: true } });
    const row = token?.revokedAt === null ? token.player : null;
    // A token that was revoked while we read must not come back to life in the cache.
    if (row && changes === this.changes) this.byToken.set(hash, playerOf(row));
    return row && playerOf(row);
  }

  /** Stores nothing if the name is `takenBy` one that looks like it. */
  add(player: PlayerRecord, token: NewToken): Promise<{ takenBy?: string }> {
    return this.queue.run('addPlayer', { player, token });
  }

  /** Returns the hashes that it revoked, or `null` if it did nothing. With `only`, that token must still be the player's. */
  replaceToken(playerId: string, token: NewToken, now: number, only?: string): Promise<string[] | null> {
    return this.queue.run('replaceToken', { playerId, token, now, only });
  }

  lendToken(playerId: string, hash: string): Promise<void> {
    return this.queue.run('lendToken', { playerId, hash });
  }

  edit(edit: PlayerEdit): Promise<TaskOutput<'editPlayer'>> {
    return this.queue.run('editPlayer', edit).finally(() => this.forgetAll());
  }

  async revokedSince(time: number): Promise<string[]> {
    const rows = await this.reader.token.findMany({ where: { revokedAt: { gte: new Date(time) } } });
    return rows.map(({ hash }) => hash);
  }

  /** Skeletons are beyond SQL, so no migration can give them to the players of an earlier release. */
  async fillSkeletons(): Promise<void> {
    if (!(await this.reader.player.findFirst({ where: { skeleton: null, id: { notIn: [...BOT_NAMES] } } })))
      return;
    while (!(await this.queue.run('fillSkeletons', FILLED_AT_ONCE)));
  }

  forgetToken(hash: string): void {
    this.changes++;
    this.byToken.delete(hash);
  }

  /** After word that some player has changed. */
  forgetAll(): void {
    this.changes++;
    this.byToken.clear();
  }
}
