import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../contract/problems';

/** So much of each write is not counted. An ordinary move with its receipt is smaller. */
const FREE_BYTES = 4 * 1024;
const REFILL_MS = 10 * 60_000;
const LONGEST_WAIT_MS = 2000;

/** How much each caller may still add to the database. An allowance fills up again over ten minutes. */
export class StorageMeter {
  private readonly used = new LRUCache<string, { bytes: number; at: number }>({ max: 10_000 });
  private readonly allowance: number;

  constructor(
    private readonly megabytes: number,
    private readonly now: () => number,
  ) {
    this.allowance = megabytes * 1_000_000;
  }

  /** Waits until a small overdraft has been made up. A larger one is left for `charge` to refuse. */
  wait(who: string): Promise<void> | undefined {
    const ms = this.overdraftMs(who);
    return ms > 0 && ms <= LONGEST_WAIT_MS ? sleep(ms) : undefined;
  }

  requireRoom(who: string): void {
    const ms = this.overdraftMs(who);
    if (ms <= LONGEST_WAIT_MS) return;
    const retryAfter = Math.ceil(ms / 1000);
    const detail = `You may store ${this.megabytes} MB of large matches in ten minutes. Try again in ${retryAfter} s, or use POST /v1/simulations, which stores nothing.`;
    throw new Refusal('rate-limited', detail, { retryAfter });
  }

  /** A write's size is known only once it has been worked out, so the last one that is let in may overdraw. */
  charge(who: string, bytes: number): void {
    if (bytes <= FREE_BYTES) return;
    this.requireRoom(who);
    this.used.set(who, { bytes: this.usedBy(who) + bytes - FREE_BYTES, at: this.now() });
  }

  /** How long until the caller is within the allowance again. */
  private overdraftMs(who: string): number {
    return ((this.usedBy(who) - this.allowance) / this.allowance) * REFILL_MS;
  }

  private usedBy(who: string): number {
    const used = this.used.get(who);
    return used
      ? Math.max(0, used.bytes - (Math.max(0, this.now() - used.at) * this.allowance) / REFILL_MS)
      : 0;
  }
}
