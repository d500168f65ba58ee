import { resolve } from 'node:path';
import { quoted, SetupError } from '../contract/problems';
import { isBot } from '../engine/bots';
import { hashOf, newToken } from '../services/players/players';
import { backUpSqlite } from '../store/database/sqlite/backup';
import { Store } from '../store/store';
import { environment, readSettings } from '../server/settings';

export function backup(file: string): void {
  const { database } = readSettings(environment());
  if (database.kind !== 'sqlite')
    throw new SetupError('parlor backup copies SQLite files. For PostgreSQL, use pg_dump.');
  backUpSqlite(database.path, resolve(file));
  console.log(`Copied ${database.path} to ${resolve(file)}`);
}

/** Prints the token alone, so that a script can capture it. */
export async function token(name: string): Promise<void> {
  const store = await Store.open(readSettings(environment()).database, { migrate: false });
  try {
    const player = await store.players.named(name);
    if (!player) throw new SetupError(`No player is called ${quoted(name)}.`);
    if (isBot(player.id)) throw new SetupError(`${player.name} is played by the server, and has no token.`);
    const fresh = newToken();
    await store.players.replaceToken(player.id, hashOf(fresh), Date.now());
    console.log(fresh);
  } finally {
    await store.close();
  }
}
