import type { Client } from './database/database';
import type { WriteQueue } from './writing/queue';
import type { Receipt } from './writing/receipts';

const PRUNED_AT_ONCE = 2000;

/** The first answers to requests that had an idempotency key. */
export class Receipts {
  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
  ) {}

  /** `answer` is JSON. */
  find({
    playerId,
    key,
    at,
  }: Pick<Receipt, 'playerId' | 'key' | 'at'>): Promise<{ fingerprint: string; answer: string } | null> {
    return this.reader.receipt.findFirst({ where: { playerId, key, expiresAt: { gt: new Date(at) } } });
  }

  /** Deletes some of the oldest that have expired: few enough not to hold up the queue. */
  async prune(now: number): Promise<void> {
    const oldest = await this.reader.receipt.findMany({
      where: { expiresAt: { lte: new Date(now) } },
      orderBy: { expiresAt: 'asc' },
      take: PRUNED_AT_ONCE,
      select: { expiresAt: true },
    });
    const lte = oldest.at(-1)?.expiresAt;
    if (lte) await this.queue.run('deleteReceipts', lte.getTime());
  }
}
