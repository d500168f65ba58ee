import { empty, raw, type Sql, sqltag as sql } from '@prisma/client/runtime/client';
import type { Prisma } from '../generated/sqlite/client';

/** Prisma's query API. The two databases' clients are generated from the same models. */
export type Client = Prisma.TransactionClient;

export type Table = Prisma.ModelName;

/** A row as Prisma reads it. */
export type Model<T extends Table> = Prisma.TypeMap['model'][T]['payload']['scalars'];

type DatesAsText<Columns> = {
  [Name in keyof Columns]: Exclude<Columns[Name], Date> | (Date extends Columns[Name] ? SqlDate : never);
};

/** A row as raw SQL writes it. A column that the schema lacks, or has otherwise, fails to compile. */
export type Row<T extends Table> = DatesAsText<Model<T>>;

/** Columns as `$queryRaw` returns them: out of a subquery, SQLite's integers may come as bigints. */
export type Selected<T extends Table, Names extends keyof Model<T>> = {
  [Name in Names]: Model<T>[Name] | (number extends Model<T>[Name] ? bigint : never);
};

/** Made by `sqlDate`. */
export type SqlDate = `${string}+00:00`;

/** What one node tells the others after a commit. */
export type News = MatchNews | { revokedToken: string };

export interface MatchNews {
  matchId: string;
  /** How many moves the match had before the commit. */
  movesBefore: number;
  /** The players whom it now waits for. */
  awaited: string[];
}

export interface Transaction {
  /** For calls of one statement: Prisma would wrap any more in a transaction of its own, which SQLite refuses. */
  client: Client;
  /** Raw SQL of a fixed shape, on the path of every move. Counts may come back as bigints, and dates as text. */
  run<T = never>(statement: Sql): Promise<T[]>;
  /** A `SELECT` of these rows, which all have the same columns, all of `table`. It takes one parameter. */
  select<T extends Table>(table: T, rows: readonly Partial<Row<T>>[]): Sql;
  /** Ends a `SELECT` whose rows must stay as they are until this transaction ends. */
  forUpdate: Sql;
  /** Keeps other nodes from finishing matches until this transaction ends. */
  lockResults(): Promise<void>;
  /** Reaches other nodes if, and when, this transaction commits. */
  announce(news: readonly News[]): Promise<void>;
}

export interface Listener {
  heard(news: News): void;
  /** Anything may have changed without news of it. */
  missed(): void;
}

export interface ReadOnlyDatabase {
  /** Sees only what has been committed. */
  reader: Client;
  close(): Promise<void>;
}

/** What differs between SQLite and PostgreSQL while the server runs. */
export interface Database extends ReadOnlyDatabase {
  /** Other nodes may be writing too. */
  shared: boolean;
  /** Resolves once the commit is on disk. Only the write queue calls it, one at a time. */
  transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  listen(listener: Listener): Promise<void>;
  /** Where other processes send no news, tells the listener at once if any has committed. Costs no query of a table. */
  noticeOthers(): void;
}

/** A date exactly as Prisma writes it to SQLite, where dates are compared as text. */
export function sqlDate(time: number): SqlDate;
export function sqlDate(time: number | null): SqlDate | null;
export function sqlDate(time: number | null): SqlDate | null {
  return time === null ? null : `${new Date(time).toISOString().slice(0, -1)}+00:00`;
}

// One statement for any number of rows. Table and column names come only from our own code.

function columnsOf(rows: readonly object[], except: readonly string[] = []): string[] {
  return Object.keys(rows[0] ?? {})
    .filter((column) => !except.includes(column))
    .map((column) => `"${column}"`);
}

/** With `key`, a row that is there already is overwritten. */
export async function insertRows<T extends Table>(
  transaction: Transaction,
  table: T,
  rows: readonly Row<T>[],
  key?: readonly (keyof Row<T> & string)[],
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
export async function advanceMatches(
  transaction: Transaction,
  rows: readonly (Partial<Row<'Match'>> & Pick<Row<'Match'>, 'id' | 'version'>)[],
): Promise<string[]> {
  if (rows.length === 0) return [];
  const assignments = columnsOf(rows, ['id']).map((column) => `${column} = next.${column}`);
  const updated = await transaction.run<Pick<Row<'Match'>, 'id'>>(sql`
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
