import type { Sql } from '@prisma/client/runtime/client';
import type { Prisma } from './generated/sqlite/client';

/** Prisma's query API. The two databases' clients are generated from the same models. */
export type Client = Prisma.TransactionClient;

/** A row for raw SQL, by column. Dates are written with `sqlDate`. */
export type Row = Record<string, string | number | boolean | null>;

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
  select(table: string, rows: readonly Row[]): Sql;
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

/** All that differs between SQLite and PostgreSQL. */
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
export function sqlDate(time: number): string;
export function sqlDate(time: number | null): string | null;
export function sqlDate(time: number | null): string | null {
  return time === null ? null : `${new Date(time).toISOString().slice(0, -1)}+00:00`;
}
