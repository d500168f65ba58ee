import { hash } from 'node:crypto';
import { Refusal } from '../contract/problems';
import { upToDate } from '../match/earlier-formats';
import type { Views } from '../match/views';
import { PlayerChanged } from '../store/failures';
import type { Store } from '../store/store';
import type { Receipt } from '../store/writing/receipts';
import { actorOf, type Caller, type Now, refuseIfSuspended, wrongToken } from './caller';
import { Locks } from './concurrency/locks';
import { retryLostRaces } from './concurrency/retry';

const RECEIPT_MS = 24 * 60 * 60 * 1000;
/** Stands in for the player in receipts that belong to whoever knows a secret. */
const NO_PLAYER = 'tokens';

/** Stores the receipt, with its answer, in the same commit as its effect. A request without a key has no receipt. */
type Work<T> = (receipt?: Receipt) => Promise<T>;

type ReceiptKey = Pick<Receipt, 'playerId' | 'key' | 'fingerprint'>;

/** Makes a request with an Idempotency-Key take effect once, and gives each repeat the first answer. */
export class Idempotency {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly views: Views,
    private readonly now: Now,
  ) {}

  /** The receipt belongs to the caller. */
  once<T>(caller: Caller, work: Work<T>): Promise<T> {
    return this.unlessAnswered(caller.retry && { playerId: ownerOf(caller), ...caller.retry }, (receipt) =>
      // The commit fails if it names a player who was renamed or suspended meanwhile, and that may be the caller.
      retryLostRaces(async (isRetry) => {
        if (isRetry) await this.reload(caller);
        return work(receipt);
      }, PlayerChanged),
    );
  }

  /** For a request that stores nothing but its receipt. */
  computeOnce<T>(caller: Caller, compute: () => Promise<T>): Promise<T> {
    return this.once(caller, async (receipt) => {
      const answer = await compute();
      if (receipt) await this.store.queue.write({ changes: [], guards: [], receipt: { ...receipt, answer } });
      return answer;
    });
  }

  /**
   * For a request whose repeat has no token that works. The receipt belongs to whoever knows the secret, and holds
   * only hashes. Without a secret there is no receipt.
   */
  onceBySecret<T>({ retry }: Caller, secret: string | undefined, work: Work<T>): Promise<T> {
    return this.unlessAnswered(secret && retry ? keyFrom(secret, retry.fingerprint) : null, work);
  }

  async hasReceipt(secret: string): Promise<boolean> {
    return (await this.store.receipts.find({ ...keyFrom(secret, ''), at: this.now() })) !== null;
  }

  private unlessAnswered<T>(key: ReceiptKey | null, work: Work<T>): Promise<T> {
    if (!key) return work();
    const at = this.now();
    const receipt = { ...key, at, expiresAt: at + RECEIPT_MS };
    return this.locks.with(`${key.playerId} ${key.key}`, async () => {
      const earlier = await this.firstAnswer<T>(receipt);
      if (earlier) return earlier;
      try {
        return await work(receipt);
      } catch (error) {
        // Another node may have answered the same request meanwhile, which would be why this one failed.
        const meanwhile = await this.firstAnswer<T>(receipt);
        if (meanwhile) return meanwhile;
        throw error;
      }
    });
  }

  private async firstAnswer<T>(receipt: Receipt): Promise<T | null> {
    const found = await this.store.receipts.find(receipt);
    if (!found) return null;
    if (found.fingerprint === receipt.fingerprint) return upToDate<T>(JSON.parse(found.answer), this.views);
    throw new Refusal(
      'idempotency-key-reused',
      'You used this Idempotency-Key for another request. Send a new key.',
    );
  }

  private async reload(caller: Caller): Promise<void> {
    if (!caller.player || !caller.tokenHash) return;
    this.store.players.forgetToken(caller.tokenHash);
    caller.player = await this.store.players.withToken(caller.tokenHash);
    if (!caller.player) throw wrongToken();
    refuseIfSuspended(caller);
  }
}

/** Callers without a token are told apart by their addresses. */
function ownerOf(caller: Caller): string {
  return caller.player || caller.operator ? actorOf(caller) : `guest ${hash('sha256', caller.address)}`;
}

/** The fingerprint is mixed with the secret too, or the name in the request could be guessed from it. */
function keyFrom(secret: string, fingerprint: string): ReceiptKey {
  return {
    playerId: NO_PLAYER,
    key: hash('sha256', secret),
    fingerprint: hash('sha256', secret + fingerprint),
  };
}
