import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../contract/problems';
import type { Now } from '../caller';

/** Of each write. An ordinary move stays below it, receipt included, and so is limited only by the rate limit. */
const FREE_BYTES = 4 * 1024;
const REFILL_MS = 10 * 60_000;
const LONGEST_WAIT_MS = 2000;

/** How much each caller may still add to the database. An allowance fills up again over ten minutes. */
export class StorageMeter {
  private readonly used = new LRUCache<string, { bytes: number; at: number }>({ max: 10_000 });
  private readonly allowance: number;

  constructor(
    private readonly megabytes: number,
    private readonly now: Now,
  ) {
    this.allowance = megabytes * 1_000_000;
  }

  /**
   * Waits a moment if the caller has overdrawn, and refuses if a moment is not enough. A write's size is known only
   * once it has been worked out, so one that was admitted may overdraw. Without `bytes`, it only asks.
   */
  async take(who: string, bytes?: number): Promise<void> {
    if (bytes !== undefined && bytes <= FREE_BYTES) return;
    const used = this.usedBy(who);
    const waitMs = ((used - this.allowance) / this.allowance) * REFILL_MS;
    if (waitMs > LONGEST_WAIT_MS) {
      const retryAfter = Math.ceil(waitMs / 1000);
      const detail = `You may store ${this.megabytes} MB of large matches in ten minutes. Try again in ${retryAfter} s, or use POST /v1/simulations, which stores nothing.`;
      throw new Refusal('rate-limited', detail, { retryAfter });
    }
    if (bytes === undefined) return;
    this.used.set(who, { bytes: used + bytes - FREE_BYTES, at: this.now() });
    if (waitMs > 0) await sleep(waitMs);
  }

  private usedBy(who: string): number {
    const used = this.used.get(who);
    return used
      ? Math.max(0, used.bytes - (Math.max(0, this.now() - used.at) * this.allowance) / REFILL_MS)
      : 0;
  }
}
