import type { Sql } from '@prisma/client/runtime/client';
import { isoTime } from '../../engine/prose';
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

/** A row to insert. Long text may come as UTF-8, which spares the thread that commits from encoding it. */
export type NewRow<T extends Table> = {
  [Name in keyof Row<T>]: Row<T>[Name] | (string extends Row<T>[Name] ? Uint8Array : never);
};

/** Columns as `$queryRaw` returns them: out of a subquery, SQLite's integers may come as bigints. */
export type Selected<T extends Table, Names extends keyof Model<T>> = {
  [Name in Names]: Model<T>[Name] | (number extends Model<T>[Name] ? bigint : never);
};

/** Made by `sqlDate`. */
export type SqlDate = `${string}+00:00`;

/** What one node tells the others after a commit. */
export type News =
  MatchNews | { revokedToken: string } | { changedPlayer: string } | { changedTournament: string };

export interface MatchNews {
  matchId: string;
  /** How many moves the match had before the commit. */
  movesBefore: number;
  /** The players whom it now waits for. */
  awaited: string[];
  /** The players whom it waited for, and now does not. A node of an earlier release leaves it out. */
  released?: string[];
}

/** Runs raw SQL of a fixed shape, prepared once. Values are text, numbers or null; dates come back as `SqlDate`s. */
export type Run = <T = never>(statement: Sql) => Promise<T[]>;

/** A match's id, its next version, and the columns that this changes. */
export type MatchUpdate = Partial<Row<'Match'>> & Pick<Row<'Match'>, 'id' | 'version'>;

/** The rows of one call all have the same columns. Table and column names come only from our own code. */
export interface Transaction {
  run: Run;
  /** With `key`, a row that is there already is overwritten. */
  insert<T extends Table>(
    table: T,
    rows: readonly NewRow<T>[],
    key?: readonly (keyof Row<T> & string)[],
  ): Promise<void>;
  /** Updates each match that is still at the version before its row's, and returns the ids of those. */
  advance(rows: readonly MatchUpdate[]): Promise<string[]>;
  /** The right side of an `IN`, whose text is the same for any number of values. */
  list(values: readonly string[]): Sql;
  /** Ends a `SELECT` whose rows must stay as they are until this transaction ends. */
  forUpdate: Sql;
  /** The same, where others may hold them so too. */
  forShare: Sql;
  /** Keeps other transactions from finishing matches, or from giving out names, until this one ends. */
  lock(what: 'results' | 'names'): Promise<void>;
  /** Reaches other nodes if, and when, this transaction commits. */
  announce(news: readonly News[]): Promise<void>;
}

/** The connections that write. They need no Prisma client, so a thread that has only these starts quickly. */
export interface Writer {
  /** Resolves once the commit is on disk. Two may be asked for at once: one with `largeBytes`, and one without. */
  transact<T>(work: (transaction: Transaction) => Promise<T>, largeBytes?: number): Promise<T>;
  /** Where other processes send no news: whether any has committed since this was last asked. */
  othersCommitted(): boolean;
  close(): Promise<void>;
}

export interface Listener {
  heard(news: News): void;
  /** Anything may have changed without news of it. */
  missed(): void;
}

/** With `Writer`, what differs between SQLite and PostgreSQL while the server runs. */
export interface Database {
  /** Sees only what has been committed. */
  reader: Client;
  /** For reads on the path of every move, or of large values. */
  query: Run;
  /** Other nodes may be writing too. */
  shared: boolean;
  /** `node` is our own name, under which our writer announces. */
  listen(node: string, listener: Listener): Promise<void>;
  close(): Promise<void>;
}

/** A date exactly as Prisma writes it to SQLite, where dates are compared as text. */
export function sqlDate(time: number): SqlDate;
export function sqlDate(time: number | null): SqlDate | null;
export function sqlDate(time: number | null): SqlDate | null {
  return time === null ? null : `${isoTime(time).slice(0, -1)}+00:00`;
}

export function quotedColumns(row: object): string[] {
  return Object.keys(row).map((column) => `"${column}"`);
}

/** Ends an `INSERT` that overwrites the row with the same key. */
export function overwriting(row: object, key: readonly string[] | undefined): string {
  if (!key) return '';
  const others = Object.keys(row).filter((column) => !key.includes(column));
  return `ON CONFLICT ("${key.join('", "')}") DO UPDATE SET ${others.map((one) => `"${one}" = excluded."${one}"`).join(', ')}`;
}
