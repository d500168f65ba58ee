import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'pg';

/** Set by `npm run test:postgresql`: a cluster in which each test server gets a database of its own. */
export const CLUSTER_URL = process.env.TEST_POSTGRESQL_URL;

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'parlor-test-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

export async function queryPostgresql(url, sql, values = []) {
  const client = new Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

export function sqliteDatabase() {
  const folder = scratchFolder();
  const path = join(folder.path, 'parlor.db');
  return { url: `file:${path}`, path, drop: async () => folder.remove() };
}

export async function postgresqlDatabase() {
  const name = `parlor_${randomBytes(6).toString('hex')}`;
  await queryPostgresql(CLUSTER_URL, `CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(CLUSTER_URL), { pathname: name }).href;
  return { url, drop: () => queryPostgresql(CLUSTER_URL, `DROP DATABASE ${name} WITH (FORCE)`) };
}

/** An empty database of whichever kind this run tests. */
export async function emptyDatabase() {
  return CLUSTER_URL ? postgresqlDatabase() : sqliteDatabase();
}
