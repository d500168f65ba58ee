import { sqltag as sql } from '@prisma/client/runtime/client';
import { LRUCache } from 'lru-cache';
import type { Result } from '../../contract/types';
import { hasEnded, type MatchRecord } from '../../match/record';
import type { Row, Run } from '../database/database';
import { Conflict } from '../failures';
import type { WriteQueue } from '../writing/queue';
import type { Write } from '../writing/write';
import type { MatchReader } from './reader';

const CACHED_MATCHES = 20_000;
/** In characters of JSON. */
const CACHE_SIZE = 16_000_000;

/**
 * Single matches, with a cache of those that were last written or read. Any other node or process may have changed
 * one, so a cached record is either checked by its version, or used only to begin a write that will check it.
 */
export class Matches {
  private readonly cache = new LRUCache<string, MatchRecord>({ max: CACHED_MATCHES, maxSize: CACHE_SIZE });
  private readonly reading = new Map<string, Promise<unknown>>();
  private readonly sizes = new WeakMap<MatchRecord['seats'], number>();

  constructor(
    private readonly reader: MatchReader,
    private readonly queue: WriteQueue,
    private readonly query: Run,
  ) {}

  /** The match as last acknowledged, by any node. All who read one version share one record. */
  async current(id: string): Promise<MatchRecord | null> {
    // If many ask at once, only the first reads the match. The others then check its version.
    const underWay = this.reading.get(id);
    if (underWay) await underWay.catch(() => {});
    const cached = this.cache.get(id);
    if (cached) {
      const [row] = await this.query<Pick<Row<'Match'>, 'version'>>(
        sql`SELECT "version" FROM "Match" WHERE "id" = ${id}`,
      );
      if (row?.version === cached.version) return cached;
    }
    const read = this.read(id).finally(() => this.reading.delete(id));
    this.reading.set(id, read);
    return read;
  }

  private async read(id: string): Promise<MatchRecord | null> {
    const [match] = await this.reader.withIds([id]);
    if (!match) return null;
    const meanwhile = this.cache.get(id);
    if (meanwhile?.version === match.version) return meanwhile;
    this.remember(match, JSON.stringify(match.position).length);
    return match;
  }

  /** A copy that may be out of date. It is safe to base a write on, but never an answer. */
  cached(id: string): MatchRecord | undefined {
    return this.cache.get(id);
  }

  /** Throws `Conflict` unless each of these is the latest version of its match. */
  async requireCurrent(matches: readonly MatchRecord[]): Promise<void> {
    for (const { id, version } of matches)
      if ((await this.current(id))?.version !== version) throw new Conflict();
  }

  forget(id: string): void {
    this.cache.delete(id);
  }

  /** `records` are the matches as the write leaves them. Resolves with the results of those that it finished. */
  async save(write: Write, records: readonly MatchRecord[]): Promise<Result[]> {
    try {
      const results = await this.queue.write(write);
      // Most matches are never read again once they have ended.
      for (const [index, match] of records.entries()) {
        if (hasEnded(match)) this.forget(match.id);
        else this.remember(match, write.changes[index]?.match.position?.length ?? 0);
      }
      return results;
    } catch (error) {
      for (const { id } of records) this.forget(id);
      for (const guard of write.guards) if (guard.kind === 'unchanged') this.forget(guard.matchId);
      throw error;
    }
  }

  private remember(match: MatchRecord, positionSize: number): void {
    // The seats are one object from a match's start to its end, so one measurement serves.
    const size = this.sizes.get(match.seats) ?? 500 + JSON.stringify(match.seats).length;
    this.sizes.set(match.seats, size);
    this.cache.set(match.id, match, { size: size + positionSize });
  }
}
