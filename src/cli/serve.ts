import { destination, pino, stdTimeFunctions } from 'pino';
import { describeLocation } from '../store/location';
import { startServer } from './server';
import { environment, readSettings } from './settings';

/** Lines are written in the background, in bunches. If nothing reads them, they are dropped past this size. */
const LOG_BUFFER = { minLength: 8192, periodicFlush: 100, maxLength: 4 * 1024 * 1024 };

export async function serve(): Promise<void> {
  const settings = readSettings(environment());
  const log = pino(
    {
      level: settings.logLevel,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    destination({ sync: false, ...LOG_BUFFER }),
  );
  const stopAsked = new Promise((resolve) => {
    // `on`, not `once`: Ctrl-C reaches us both from the terminal and through npm.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, resolve);
  });

  const server = await startServer(settings, log);
  server.services.upkeep.start();
  console.log(`Parlor is serving at ${server.url}
  Play in a browser:  ${server.url}/
  Read the API:       ${server.url}/docs
  Or start with curl: curl ${server.url}/v1/games -H 'Accept: text/plain'
  Matches are kept in ${describeLocation(settings.database)}`);

  await stopAsked;
  await server.close();
  log.info('stopped');
}
