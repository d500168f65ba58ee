import { resolve } from 'node:path';
import { SetupError } from '../contract/problems';
import { environment, readSettings } from '../server/settings';
import { backUpSqlite } from '../store/database/sqlite/backup';

export function backup(file: string): void {
  const { database } = readSettings(environment());
  if (database.kind !== 'sqlite')
    throw new SetupError('parlor backup copies SQLite files. For PostgreSQL, use pg_dump.');
  backUpSqlite(database.path, resolve(file));
  console.log(`Copied ${database.path} to ${resolve(file)}`);
}
