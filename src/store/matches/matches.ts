import { LRUCache } from 'lru-cache';
import type { Result } from '../../contract/types';
import { hasEnded, type MatchRecord } from '../../match/record';
import type { Database } from '../database/database';
import type { Write } from '../writing/matches';
import type { WriteQueue } from '../writing/queue';
import type { MatchReader } from './reader';

const CACHED_MATCHES = 20_000;
/** In characters of JSON. */
const CACHE_SIZE = 16_000_000;

/** Single matches, with a cache of the unfinished ones that this process wrote last. */
export class Matches {
  // Filled only after commits: a read could finish after a newer commit, and put an old version back.
  private readonly cache = new LRUCache<string, MatchRecord>({ max: CACHED_MATCHES, maxSize: CACHE_SIZE });
  private readonly sizes = new WeakMap<MatchRecord['seats'], number>();

  constructor(
    private readonly reader: MatchReader,
    private readonly queue: WriteQueue,
    private readonly database: Pick<Database, 'shared' | 'noticeOthers'>,
  ) {}

  /** The match as last acknowledged, by any node. */
  async current(id: string): Promise<MatchRecord | null> {
    this.database.noticeOthers();
    const cached = this.database.shared ? undefined : this.cache.get(id);
    return cached ?? (await this.reader.withIds([id]))[0] ?? null;
  }

  /**
   * Where nodes share matches, a copy that may be out of date. It is safe to base a write on, since the
   * write is conditional on the version, but never an answer.
   */
  guess(id: string): MatchRecord | undefined {
    return this.database.shared ? this.cache.get(id) : undefined;
  }

  forget(id: string): void {
    this.cache.delete(id);
  }

  forgetAll(): void {
    this.cache.clear();
  }

  /** Resolves with the results of the matches that the write finished. */
  async save(write: Write): Promise<Map<string, Result>> {
    try {
      const results = await this.queue.write(write);
      for (const { match } of write.changes) this.remember(match);
      return results;
    } catch (error) {
      for (const { match } of write.changes) this.forget(match.id);
      for (const guard of write.guards) if (guard.kind === 'unchanged') this.forget(guard.matchId);
      throw error;
    }
  }

  private remember(match: MatchRecord): void {
    if (hasEnded(match)) return this.forget(match.id);
    // Only setups make a match large, and the state is about their size, so one measurement serves.
    const size = this.sizes.get(match.seats) ?? 500 + 2 * JSON.stringify(match.seats).length;
    this.sizes.set(match.seats, size);
    this.cache.set(match.id, match, { size });
  }
}
