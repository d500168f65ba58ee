import { sqltag as sql } from '@prisma/client/runtime/client';
import { isBot } from '../engine/bots';
import { advanceMatches, insertRows, playerIds } from './bulk';
import type { MatchNews, Transaction } from './database';
import { Conflict, TooManyMatches } from './failures';
import {
  changesLifecycle,
  lifecycleRow,
  moveRow,
  participantRow,
  participantsOf,
  progressRow,
  wholeRow,
} from './match-rows';
import { storeReceipt } from './receipts';
import {
  awaitedPlayers,
  hasEnded,
  type MatchRecord,
  type Receipt,
  type Saved,
  seatsOf,
  type StepRecord,
  type UnratedResult,
} from './records';
import { storeResults } from './result-writes';

export const MOST_UNFINISHED_MATCHES = 1000;

/** One match's next version. */
export interface Change {
  /** The version before, or `null` for a new match. */
  before: MatchRecord | null;
  match: MatchRecord;
  steps: readonly StepRecord[];
  /** Set by the change that finishes the match. */
  result: UnratedResult | null;
}

/** What one request stores, all or nothing. */
export interface Write {
  change: Change;
  /** An existing match that changes along with a new one. */
  beside?: Change;
  /** The answer is worked out inside the transaction, as it may hold new ratings. */
  receipt?: Receipt & { answer(saved: Saved): unknown };
}

/** Stores a batch with one statement for each table. Returns, for each write, what was saved or why not. */
export async function storeWrites(
  transaction: Transaction,
  writes: readonly Write[],
): Promise<(Saved | Error)[]> {
  const refused = new Map<Write, Error>();
  const remaining = (): Write[] => writes.filter((write) => !refused.has(write));
  await refuseOverLimit(transaction, writes, refused);
  await advanceOrRefuse(transaction, remaining(), refused);

  const changes = remaining().flatMap(({ change, beside }) => (beside ? [change, beside] : [change]));
  const created = changes.filter(({ before }) => before === null);
  await insertRows(
    transaction,
    'Match',
    created.map(({ match }) => wholeRow(match)),
  );
  await storeParticipants(transaction, changes);
  const moves = changes.flatMap(({ match, steps }) => steps.map((step) => moveRow(match.id, step)));
  await insertRows(transaction, 'Move', moves);
  const results = await storeResults(
    transaction,
    changes.flatMap(({ result }) => result ?? []),
  );

  const savedOf = ({ match, steps }: Change): Saved => {
    const result = results.get(match.id);
    return { match: result ? { ...match, result } : match, steps };
  };
  for (const { change, receipt } of remaining()) {
    if (receipt) await storeReceipt(transaction, receipt, receipt.answer(savedOf(change)));
  }
  await transaction.announce(changes.map(newsOf));
  return writes.map((write) => refused.get(write) ?? savedOf(write.change));
}

/** Counted here, not by the caller, so that requests made at once cannot all slip under the limit. */
async function refuseOverLimit(
  transaction: Transaction,
  writes: readonly Write[],
  refused: Map<Write, Error>,
): Promise<void> {
  const claims = writes.flatMap((write) =>
    newcomersTo(write.change).map((playerId) => ({ write, playerId })),
  );
  if (claims.length === 0) return;
  const ids = playerIds(
    transaction,
    claims.map(({ playerId }) => playerId),
  );
  const rows = await transaction.run<{ playerId: string; count: number | bigint }>(sql`
    SELECT "playerId", count(*) AS "count" FROM "Participant"
    WHERE "playerId" IN ${ids} AND "unfinished" = true AND ("created" OR "seats" > 0) GROUP BY "playerId"`);
  const counts = new Map(rows.map(({ playerId, count }) => [playerId, Number(count)]));
  for (const { write, playerId } of claims) {
    const count = counts.get(playerId) ?? 0;
    if (count < MOST_UNFINISHED_MATCHES) counts.set(playerId, count + 1);
    else refused.set(write, new TooManyMatches());
  }
}

/** The people who have one more unfinished match after this change. */
function newcomersTo({ before, match }: Change): string[] {
  if (hasEnded(match) || before?.seats === match.seats) return [];
  const holds = (held: MatchRecord | null, id: string): boolean =>
    held !== null && (held.creatorId === id || seatsOf(held, id).length > 0);
  return [...new Set(participantsOf(match))].filter(
    (id) => !isBot(id) && holds(match, id) && !holds(before, id),
  );
}

/** The database is the judge: a write to a match that has moved on is dropped from the batch. */
async function advanceOrRefuse(
  transaction: Transaction,
  writes: readonly Write[],
  refused: Map<Write, Error>,
): Promise<void> {
  const updates = writes.flatMap((write) => {
    const { before, match } = write.beside ?? write.change;
    return before ? [{ write, match, lifecycle: changesLifecycle(before, match) }] : [];
  });
  // Naming an indexed column in an UPDATE rewrites its index entry, so plain moves leave them out.
  const moved = updates.filter(({ lifecycle }) => !lifecycle).map(({ match }) => progressRow(match));
  const changed = updates.filter(({ lifecycle }) => lifecycle).map(({ match }) => lifecycleRow(match));
  const advanced = new Set([
    ...(await advanceMatches(transaction, moved)),
    ...(await advanceMatches(transaction, changed)),
  ]);
  for (const { write, match } of updates) if (!advanced.has(match.id)) refused.set(write, new Conflict());
}

async function storeParticipants(transaction: Transaction, changes: readonly Change[]): Promise<void> {
  const rows = changes
    .filter(({ before, match }) => before === null || changesLifecycle(before, match))
    .flatMap(({ before, match }) =>
      [...new Set([...participantsOf(before), ...participantsOf(match)])].map((id) =>
        participantRow(match, id),
      ),
    );
  await insertRows(transaction, 'Participant', rows, ['playerId', 'matchId']);
}

function newsOf({ before, match }: Change): MatchNews {
  return { matchId: match.id, movesBefore: before?.position?.moveCount ?? 0, awaited: awaitedPlayers(match) };
}
