import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { SetupError } from '../../../contract/problems';
import { messageOf } from '../../failures';
import { withFile } from './migrate';

/** Copies one consistent snapshot, without holding up the server. `target` appears whole or not at all. */
export function backUpSqlite(path: string, target: string): void {
  if (existsSync(target)) throw new SetupError(`${target} exists already. Choose a new name.`);
  const partial = `${target}.${process.pid}.partial`;
  withFile(path, (file) => {
    file.pragma('schema_version'); // Blames the source, not the target, if it is no database.
    try {
      const descriptor = openSync(partial, 'wx', 0o600);
      try {
        file.prepare('VACUUM INTO ?').run(partial);
        fsyncSync(descriptor); // SQLite does not sync this copy. On macOS, Node's sync is a full one.
      } finally {
        closeSync(descriptor);
      }
      renameSync(partial, target);
      syncFolder(dirname(target));
    } catch (error) {
      if (existsSync(partial)) rmSync(partial);
      throw new SetupError(`Cannot write ${target}: ${messageOf(error)}.`);
    }
  });
}

/** Makes the new name outlast a power cut. */
function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch {
    // Windows and some network drives cannot, and the backup is whole all the same.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
