import { sqltag as sql } from '@prisma/client/runtime/client';
import { sqlDate, type Transaction } from '../database/database';
import { ReceiptTaken } from '../failures';

/** A request that had an idempotency key. */
export interface Receipt {
  playerId: string;
  key: string;
  fingerprint: string;
  /** The request's time: an older receipt that has expired by then gives way. */
  at: number;
  expiresAt: number;
}

/** Must share a transaction with the request's effect, so that neither is stored without the other. */
export async function storeReceipt(
  { run }: Transaction,
  receipt: Receipt & { answer: unknown; matchId?: string },
): Promise<void> {
  const { playerId, key, fingerprint, answer, matchId = null, at, expiresAt } = receipt;
  const stored = await run(sql`
    INSERT INTO "Receipt" ("playerId", "key", "fingerprint", "answer", "matchId", "expiresAt")
    VALUES (${playerId}, ${key}, ${fingerprint}, ${JSON.stringify(answer)}, ${matchId}, ${sqlDate(expiresAt)})
    ON CONFLICT ("playerId", "key") DO UPDATE
    SET "fingerprint" = excluded."fingerprint", "answer" = excluded."answer", "matchId" = excluded."matchId",
      "expiresAt" = excluded."expiresAt"
    WHERE "Receipt"."expiresAt" <= ${sqlDate(at)} RETURNING "key"`);
  if (stored.length === 0) throw new ReceiptTaken();
}

export async function deleteReceipts({ run }: Transaction, expiredBy: number): Promise<void> {
  await run(sql`DELETE FROM "Receipt" WHERE "expiresAt" <= ${sqlDate(expiredBy)}`);
}
