import { LRUCache } from 'lru-cache';
import { folded } from '../engine/labels';
import type { Client } from './database/database';
import { Conflict } from './failures';
import type { Player as PlayerRow } from './generated/sqlite/client';
import type { PlayerRecord } from '../match/record';
import type { WriteQueue } from './writing/queue';

const CACHED = 20_000;
/** Bounds how long a replaced token could work if word of it never came. */
const TOKEN_CACHE_MS = 5000;

function playerOf({ id, name, createdAt }: PlayerRow): PlayerRecord {
  return { id, name, createdAt: createdAt.getTime() };
}

/** Players, who never change, and the hashes of their tokens. */
export class Players {
  private readonly byNameKey = new LRUCache<string, PlayerRecord>({ max: CACHED });
  private readonly names = new LRUCache<string, string>({ max: CACHED });
  private readonly byToken = new LRUCache<string, PlayerRecord>({ max: CACHED, ttl: TOKEN_CACHE_MS });
  private revocations = 0;

  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
  ) {}

  async named(name: string): Promise<PlayerRecord | null> {
    const nameKey = folded(name);
    const cached = this.byNameKey.get(nameKey);
    if (cached || nameKey.includes('\0')) return cached ?? null;
    const row = await this.reader.player.findUnique({ where: { nameKey } });
    if (row) this.byNameKey.set(nameKey, playerOf(row));
    return row && playerOf(row);
  }

  async namesOf(ids: readonly string[]): Promise<Map<string, string>> {
    const names = new Map<string, string>();
    for (const id of ids) {
      const name = this.names.get(id);
      if (name !== undefined) names.set(id, name);
    }
    const missing = [...new Set(ids)].filter((id) => !names.has(id));
    if (missing.length === 0) return names;
    for (const { id, name } of await this.reader.player.findMany({ where: { id: { in: missing } } })) {
      names.set(id, name);
      this.names.set(id, name);
    }
    return names;
  }

  async withToken(hash: string): Promise<PlayerRecord | null> {
    const cached = this.byToken.get(hash);
    if (cached) return cached;
    const { revocations } = this;
    const token = await this.reader.token.findUnique({ where: { hash }, include: { player: true } });
    const row = token?.revokedAt === null ? token.player : null;
    // A token that was revoked while we read must not come back to life in the cache.
    if (row && revocations === this.revocations) this.byToken.set(hash, playerOf(row));
    return row && playerOf(row);
  }

  /** False if the name is taken. */
  async add({ id, name, createdAt }: PlayerRecord, hash: string): Promise<boolean> {
    if (await this.named(name)) return false;
    try {
      await this.queue.run('addPlayer', { id, name, createdAt, hash });
      return true;
    } catch (error) {
      if (error instanceof Conflict) return false;
      throw error;
    }
  }

  /** Returns the hashes that it revoked. With `only`, does nothing unless that token is still the player's. */
  replaceToken(playerId: string, hash: string, now: number, only?: string): Promise<string[]> {
    return this.queue.run('replaceToken', { playerId, hash, now, only });
  }

  async revokedSince(time: number): Promise<string[]> {
    const rows = await this.reader.token.findMany({ where: { revokedAt: { gte: new Date(time) } } });
    return rows.map(({ hash }) => hash);
  }

  forgetToken(hash: string): void {
    this.revocations++;
    this.byToken.delete(hash);
  }
}
