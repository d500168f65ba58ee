import { at } from '../../engine/at';
import type { Transaction, Writer } from '../database/database';
import { isOutage, isRace, messageOf, ReceiptTaken } from '../failures';
import { storeWrites } from './matches';
import { runTask, type Task } from './tasks';
import { bytesOf, isLargeWrite, type Write } from './write';

export type Work = Write | Task;

/** Plain data, as an error would lose its class and its code between threads. */
export type Outcome =
  { value: unknown } | { failure: 'outage' | 'conflict' | 'receipt-taken' | 'bug'; cause: string };

export interface Committed {
  /** In the order of the batch. */
  outcomes: Outcome[];
  commits: number;
  othersCommitted: boolean;
}

/** Commits a batch in one transaction. If that fails, one bad write must not take the others down with it. */
export async function commitBatch(writer: Writer, batch: readonly Work[]): Promise<Committed> {
  let commits = 0;
  async function attempt(works: readonly Work[]): Promise<Outcome[]> {
    try {
      const values = await writer.transact(
        (transaction) => perform(transaction, works),
        largeBytesOf(works[0]),
      );
      commits++;
      return values.map((value) => ({ value }));
    } catch (error) {
      // An outage is never retried: a commit whose answer was lost may have happened.
      if (isOutage(error) || works.length === 1) return works.map(() => failureOf(error));
      const outcomes: Outcome[] = [];
      for (const work of works) outcomes.push(...(await attempt([work])));
      return outcomes;
    }
  }
  const outcomes = await attempt(batch);
  return { outcomes, commits, othersCommitted: writer.othersCommitted() };
}

/** A large write is always alone in its batch. */
function largeBytesOf(work: Work | undefined): number {
  return work && 'changes' in work && isLargeWrite(work) ? bytesOf(work) : 0;
}

async function perform(transaction: Transaction, works: readonly Work[]): Promise<unknown[]> {
  const values = new Map<Work, unknown>();
  for (const work of works) if ('name' in work) values.set(work, await runTask(transaction, work));
  const writes = works.flatMap((work) => ('name' in work ? [] : [work]));
  const outcomes = await storeWrites(transaction, writes);
  writes.forEach((write, index) => values.set(write, at(outcomes, index)));
  return works.map((work) => values.get(work));
}

export function failureOf(error: unknown): Outcome {
  if (isOutage(error)) return { failure: 'outage', cause: messageOf(error) };
  if (error instanceof ReceiptTaken) return { failure: 'receipt-taken', cause: '' };
  return {
    failure: isRace(error) ? 'conflict' : 'bug',
    cause: String(Reflect.get(Object(error), 'stack') ?? error),
  };
}
