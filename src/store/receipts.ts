import type { Client, Transaction } from './database';
import { ReceiptTaken } from './failures';
import type { Receipt } from './records';
import type { WriteQueue } from './write-queue';

/** Must share a transaction with the request's effect, so that neither is stored without the other. */
export async function storeReceipt(
  { client }: Transaction,
  receipt: Receipt,
  answer: unknown,
): Promise<void> {
  const { playerId, key, fingerprint, at, expiresAt } = receipt;
  const stored = await client.$executeRaw`
    INSERT INTO "Receipt" ("playerId", "key", "fingerprint", "answer", "expiresAt")
    VALUES (${playerId}, ${key}, ${fingerprint}, ${JSON.stringify(answer)}, ${new Date(expiresAt)})
    ON CONFLICT ("playerId", "key") DO UPDATE
    SET "fingerprint" = excluded."fingerprint", "answer" = excluded."answer", "expiresAt" = excluded."expiresAt"
    WHERE "Receipt"."expiresAt" <= ${new Date(at)}`;
  if (stored === 0) throw new ReceiptTaken();
}

const PRUNED_AT_ONCE = 2000;

/** The first answers to requests that had an idempotency key. */
export class Receipts {
  constructor(
    private readonly reader: Client,
    private readonly queue: WriteQueue,
  ) {}

  /** `answer` is JSON. */
  find({ playerId, key, at }: Receipt): Promise<{ fingerprint: string; answer: string } | null> {
    return this.reader.receipt.findFirst({ where: { playerId, key, expiresAt: { gt: new Date(at) } } });
  }

  /** For a request that succeeded without changing anything. */
  store(receipt: Receipt, answer: unknown): Promise<void> {
    return this.queue.run((transaction) => storeReceipt(transaction, receipt, answer));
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
    if (lte)
      await this.queue.run(({ client }) => client.receipt.deleteMany({ where: { expiresAt: { lte } } }));
  }
}
