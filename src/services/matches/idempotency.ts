import { Refusal } from '../../contract/problems';
import type { Store } from '../../store/store';
import type { Receipt } from '../../store/writing/tasks';
import { type Caller, type Now, playerOf } from '../caller';
import { Locks } from '../concurrency/locks';

const KEPT_MS = 24 * 60 * 60 * 1000;

/** Makes a request with an Idempotency-Key take effect once, and gives each repeat the first answer. */
export class Idempotency {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly now: Now,
  ) {}

  /** `work` must store the receipt, with its answer, in the commit that holds its effect. */
  once<T>(caller: Caller, work: (receipt?: Receipt) => Promise<T>): Promise<T> {
    const { id: playerId } = playerOf(caller);
    if (!caller.retry) return work();
    const at = this.now();
    const receipt = { playerId, ...caller.retry, at, expiresAt: at + KEPT_MS };
    return this.locks.with(`${playerId} ${receipt.key}`, async () => {
      const earlier = await this.firstAnswer<T>(receipt);
      if (earlier) return earlier;
      try {
        return await work(receipt);
      } catch (error) {
        // The first attempt may have been in flight on another node, and be the very reason that we failed.
        const meanwhile = await this.firstAnswer<T>(receipt);
        if (meanwhile) return meanwhile;
        throw error;
      }
    });
  }

  private async firstAnswer<T>(receipt: Receipt): Promise<T | null> {
    const found = await this.store.receipts.find(receipt);
    if (!found) return null;
    if (found.fingerprint === receipt.fingerprint) return JSON.parse(found.answer);
    throw new Refusal(
      'idempotency-key-reused',
      'You used this Idempotency-Key for another request. Send a new key.',
    );
  }
}
