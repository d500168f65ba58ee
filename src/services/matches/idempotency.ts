import { Refusal } from '../../contract/problems';
import { PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import type { Receipt } from '../../store/writing/receipts';
import { actorOf, type Caller, type Now, refuseIfSuspended, wrongToken } from '../caller';
import { Locks } from '../concurrency/locks';

export const RECEIPT_MS = 24 * 60 * 60 * 1000;
const MOST_TRIES = 5;

/** Makes a request with an Idempotency-Key take effect once, and gives each repeat the first answer. */
export class Idempotency {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly now: Now,
  ) {}

  /** `work` must store the receipt, with its answer, in the commit that holds its effect. */
  once<T>(caller: Caller, work: (receipt?: Receipt) => Promise<T>): Promise<T> {
    const playerId = actorOf(caller);
    if (!caller.retry) return this.asTheyAreNow(caller, work);
    const at = this.now();
    const receipt = { playerId, ...caller.retry, at, expiresAt: at + RECEIPT_MS };
    return this.locks.with(`${playerId} ${receipt.key}`, async () => {
      const earlier = await this.firstAnswer<T>(receipt);
      if (earlier) return earlier;
      try {
        return await this.asTheyAreNow(caller, () => work(receipt));
      } catch (error) {
        // The first attempt may have been in flight on another node, and be the very reason that we failed.
        const meanwhile = await this.firstAnswer<T>(receipt);
        if (meanwhile) return meanwhile;
        throw error;
      }
    });
  }

  /** Work that met a renamed or suspended player is done again. That player may be the caller. */
  private async asTheyAreNow<T>(caller: Caller, work: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof PlayerChanged) || tries === MOST_TRIES) throw error;
      }
      if (!caller.player || !caller.tokenHash) continue;
      this.store.players.forgetToken(caller.tokenHash);
      caller.player = await this.store.players.withToken(caller.tokenHash);
      if (!caller.player) throw wrongToken();
      refuseIfSuspended(caller);
    }
  }

  private async firstAnswer<T>(receipt: Receipt): Promise<T | null> {
    const found = await this.store.receipts.find(receipt);
    if (!found) return null;
    if (found.fingerprint === receipt.fingerprint) return JSON.parse(found.answer);
    throw keyReused();
  }
}

export function keyReused(): Refusal {
  return new Refusal(
    'idempotency-key-reused',
    'You used this Idempotency-Key for another request. Send a new key.',
  );
}
