import { isMainThread, Worker, workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';

/**
 * Copies the log into the file on a thread of its own. After a large write that takes long, and the writer would
 * do it between two commits. If this fails, the writer's next checkpoint does the work.
 */
export function checkpointElsewhere(path: string): Promise<unknown> {
  const worker = new Worker(__filename, { workerData: { checkpoint: path } }).on('error', () => {});
  return new Promise((resolve) => worker.on('exit', resolve));
}

if (!isMainThread && workerData?.checkpoint) {
  const file = new Sqlite(workerData.checkpoint, { fileMustExist: true });
  file.pragma('synchronous = FULL');
  file.pragma('fullfsync = ON');
  file.pragma('wal_checkpoint(PASSIVE)');
  file.close();
}
