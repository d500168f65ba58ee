import { resolve } from 'node:path';
import { SetupError } from '../contract/problems';
import { environment, readSettings } from '../server/settings';
import { copyToPostgresql } from '../store/database/copy';
import { describeLocation, locationOf } from '../store/database/location';
import { backUpSqlite } from '../store/database/sqlite/backup';

export function backup(file: string): void {
  const { database } = readSettings(environment());
  if (database.kind !== 'sqlite')
    throw new SetupError('parlor backup copies SQLite files. For PostgreSQL, use pg_dump.');
  backUpSqlite(database.path, resolve(file));
  console.log(`Copied ${database.path} to ${resolve(file)}`);
}

export async function copy(from: string, to: string): Promise<void> {
  const source = locationOf(from) ?? { kind: 'sqlite', path: resolve(from) };
  const target = locationOf(to);
  if (source.kind !== 'sqlite')
    throw new SetupError('FROM must be a SQLite file, as a path or as file:PATH.');
  if (target?.kind !== 'postgresql') throw new SetupError('TO must be postgresql://USER:PASSWORD@HOST/NAME.');

  let shownAt = 0;
  await copyToPostgresql(source.path, target.url, (table, copied, total) => {
    if (copied < total && Date.now() - shownAt < 1000) return;
    shownAt = Date.now();
    console.log(`${table}: ${copied} of ${total}`);
  });
  console.log(`Copied ${source.path} to ${describeLocation(target)}. The counts of all tables agree.`);
}
