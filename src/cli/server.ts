import { join } from 'node:path';
import type { Logger } from 'pino';
import { SetupError } from '../contract/problems';
import { specFor } from '../contract/spec';
import { games } from '../games';
import { createApp } from '../http/app';
import { loggable } from '../http/errors';
import { Listener } from '../http/listener';
import type { Now } from '../services/caller';
import { Services } from '../services/services';
import { isOutage, messageOf } from '../store/failures';
import { Store } from '../store/store';
import type { Settings } from './settings';

/** Always the built file: a worker thread cannot run the source, even when tests do. */
const WORKER = join(__dirname, '../../dist/cli/worker.js');
const WARN_EVERY_MS = 10_000;

export interface Server {
  /** Where it can be reached from this machine. */
  url: string;
  services: Services;
  store: Store;
  /** Answers the requests in flight, ends the streams, and closes the database. */
  close(): Promise<void>;
}

/** Wires everything together and serves. Clocks stand still until `services.upkeep` is started. */
export async function startServer(settings: Settings, log: Logger, now: Now = Date.now): Promise<Server> {
  const listener = new Listener();
  const port = await listener.bind(settings.port, settings.host).catch((error: unknown) => {
    throw cannotListen(error, settings);
  });
  const store = await Store.open(settings.database, { migrate: true }).catch(async (error: unknown) => {
    await listener.close();
    throw error;
  });

  const spec = specFor(games);
  const services = new Services({
    store,
    games,
    worker: { filename: WORKER, workerData: settings.database },
    streamLimit: settings.streamLimit,
    now,
    report: reporter(log),
  });
  await services.upkeep.open();
  listener.serve(createApp(spec, services, settings, log));

  return {
    url: urlOf(settings.host, port),
    services,
    store,
    async close() {
      services.interrupt();
      await listener.close();
      await services.close();
      await store.close();
    },
  };
}

function urlOf(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

function cannotListen(error: unknown, { host, port }: Settings): SetupError {
  return Reflect.get(Object(error), 'code') === 'EADDRINUSE'
    ? new SetupError(
        `Port ${port} is in use on ${host}. Stop the program that has it, or set PORT to another.`,
      )
    : new SetupError(`Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check HOST and PORT.`);
}

/** Upkeep fails twice a second for as long as the database is away, which is worth a line now and then. */
function reporter(log: Logger): (error: unknown) => void {
  let warnedAt = -Infinity;
  return (error) => {
    if (performance.now() - warnedAt < WARN_EVERY_MS) return;
    warnedAt = performance.now();
    if (isOutage(error)) log.warn({ cause: messageOf(error) }, 'the database takes no writes');
    else log.error({ error: loggable(error) }, 'upkeep failed');
  };
}
