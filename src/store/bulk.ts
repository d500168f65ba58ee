import { empty, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Row, Transaction } from './database';

// One statement for any number of rows. Table and column names come only from our own code.

function columnsOf(rows: readonly Row[], except: readonly string[] = []): string[] {
  return Object.keys(rows[0] ?? {})
    .filter((column) => !except.includes(column))
    .map((column) => `"${column}"`);
}

/** With `key`, a row that is there already is overwritten. */
export async function insertRows(
  transaction: Transaction,
  table: string,
  rows: readonly Row[],
  key?: readonly string[],
): Promise<void> {
  if (rows.length === 0) return;
  const overwrite = columnsOf(rows, key).map((column) => `${column} = excluded.${column}`);
  const onConflict = key
    ? raw(`ON CONFLICT ("${key.join('", "')}") DO UPDATE SET ${overwrite.join(', ')}`)
    : empty;
  await transaction.run(
    sql`INSERT INTO ${raw(`"${table}" (${columnsOf(rows).join(', ')})`)} ${transaction.select(table, rows)} ${onConflict}`,
  );
}

/** Updates each match that is still at the version before its row's, and returns the ids of those. */
export async function advanceMatches(transaction: Transaction, rows: readonly Row[]): Promise<string[]> {
  if (rows.length === 0) return [];
  const assignments = columnsOf(rows, ['id']).map((column) => `${column} = next.${column}`);
  const updated = await transaction.run<{ id: string }>(sql`
    UPDATE "Match" SET ${raw(assignments.join(', '))} FROM (${transaction.select('Match', rows)}) AS next
    WHERE "Match"."id" = next."id" AND "Match"."version" = next."version" - 1 RETURNING "Match"."id"`);
  return updated.map(({ id }) => id);
}

/** The right side of an `IN` whose text is the same for any number of players. */
export function playerIds(transaction: Transaction, ids: readonly string[]): Sql {
  return sql`(${transaction.select(
    'Participant',
    ids.map((playerId) => ({ playerId })),
  )})`;
}
