import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '../contract/problems';
import { createLog, LogOutput } from '../server/log';
import { environment, readSettings } from '../server/settings';
import { startServer } from '../server/start';
import { describeLocation } from '../store/database/location';

/** Together under the ten seconds after which Docker kills a container. */
const CLOSE_MS = 8000;
const FLUSH_MS = 1000;
const WATCH_MS = 200;

export async function serve({ stopWith }: { stopWith?: string }): Promise<void> {
  const settings = readSettings(environment());
  const output = new LogOutput();
  const log = createLog(settings.logLevel, output);
  // The start may wait long for another node's migration. Leaving it is safe: a migration is one transaction.
  let stop = (): void => process.exit();
  // `on`, not `once`: Ctrl-C reaches us both from the terminal and through npm.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop());
  if (stopWith !== undefined) whenGone(stopWith, () => stop());

  const server = await startServer(settings, log);
  server.services.upkeep.start();
  console.log(`Parlor is serving at ${server.url}
  Play in a browser:  ${server.url}/
  Read the API:       ${server.url}/docs
  Or start with curl: curl ${server.url}/v1/games -H 'Accept: text/plain'
  Matches are kept in ${describeLocation(settings.database)}`);
  await new Promise<void>((resolve) => (stop = resolve));

  // All that was acknowledged is on disk, so nothing is lost by leaving a database that does not answer.
  const closed = await Promise.race([server.close().then(() => true), sleep(CLOSE_MS, false)]);
  if (closed) log.info('stopped');
  else log.warn('stopped without waiting any longer for the database');
  await output.flush(FLUSH_MS);
  process.exit(closed ? 0 : 1);
}

/**
 * npm passes on only SIGTERM and SIGINT, and only to its shell. So the start script has that shell `exec` us, and
 * names npm here for every other signal. Windows has no `exec`, and runs the second half of the script.
 */
function whenGone(given: string, then: () => void): void {
  if (!/^[1-9]\d{0,8}$/.test(given)) throw new SetupError('--stop-with must be the id of a process.');
  const pid = Number(given);
  // A dead process exists until it is waited for, but its children get a new parent at once.
  const wasParent = process.ppid === pid;
  setInterval(() => {
    if ((wasParent && process.ppid !== pid) || !exists(pid)) then();
  }, WATCH_MS).unref();
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return Reflect.get(Object(error), 'code') === 'EPERM';
  }
}
