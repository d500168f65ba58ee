import { MemoryStore, type Options } from 'express-rate-limit';
import { Refusal } from '../contract/problems';

/**
 * A rate limit in fixed windows. It uses express-rate-limit's store without its middleware, which would
 * give a sign-up back to a caller who hangs up before the answer.
 */
export class Counter {
  private readonly store = new MemoryStore();

  /** `rule` is the sentence that a refusal starts with. */
  constructor(
    private readonly limit: number,
    windowMs: number,
    private readonly rule: string,
  ) {
    this.store.init({ windowMs } as Options); // The store reads no other option.
  }

  async count(key: string): Promise<void> {
    const { totalHits, resetTime } = await this.store.increment(key);
    if (totalHits <= this.limit) return;
    await this.uncount(key);
    const retryAfter = Math.max(1, Math.ceil(((resetTime?.getTime() ?? 0) - Date.now()) / 1000));
    throw new Refusal('rate-limited', `${this.rule} Try again in ${retryAfter} s.`, { retryAfter });
  }

  uncount(key: string): Promise<void> {
    return this.store.decrement(key);
  }
}
