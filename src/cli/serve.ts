import { setTimeout as sleep } from 'node:timers/promises';
import { createLog, LogOutput } from '../server/log';
import { environment, readSettings } from '../server/settings';
import { startServer } from '../server/start';
import { describeLocation } from '../store/database/location';

/** Together under the ten seconds after which Docker kills a container. */
const CLOSE_MS = 8000;
const FLUSH_MS = 1000;

export async function serve(): Promise<void> {
  const settings = readSettings(environment());
  const output = new LogOutput();
  const log = createLog(settings.logLevel, output);
  // The start may wait long for another node's migration. Leaving it is safe: a migration is one transaction.
  let stop = (): void => process.exit();
  // `on`, not `once`: Ctrl-C reaches us both from the terminal and through npm.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop());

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
