import { join } from 'node:path';
import type { Logger } from 'pino';
import { SetupError } from '../contract/problems';
import { specFor } from '../contract/spec';
import { createApp, type HttpApp } from '../http/app';
import { Listener } from '../http/listener';
import { inSlices } from '../loading/guard';
import { loadGames } from '../loading/load';
import type { Now } from '../services/caller';
import { GameRegistry } from '../services/games';
import { Services } from '../services/services';
import { messageOf } from '../store/failures';
import { Store } from '../store/store';
import { reporter } from './log';
import type { Settings } from './settings';
import type { WorkerData } from './worker';

/** Always the built file: a worker thread cannot run the source, even when tests do. */
const WORKER = join(__dirname, '../../dist/server/worker.js');

/** Parlor without a socket. */
export interface Application extends HttpApp, Core {}

export interface Server extends Pick<Application, 'services' | 'store'> {
  /** Where it can be reached from this machine. */
  url: string;
  /** Answers the requests in flight, ends the streams, and closes the database. */
  close(): Promise<void>;
}

/** Parlor without HTTP, and with no clock running: all that a command needs to work on the database. */
export interface Core {
  services: Services;
  store: Store;
  /** Ends the streams, waits for `answered`, and closes the database. */
  close(answered?: () => Promise<void>): Promise<void>;
}

/** `migrate` creates the database or brings it up to date. Without it, anything but a current one is refused. */
export async function openCore(
  settings: Settings,
  log: Logger,
  { migrate, now = Date.now }: { migrate: boolean; now?: Now },
): Promise<Core> {
  const { games, urls, local } = await loadGames(settings.games);
  const store = await Store.open(settings.database, { migrate, games });
  try {
    await store.players.fillSkeletons();
    const stored = await store.matchReader.storedGames();
    const registry = new GameRegistry(games, stored.ids);
    for (const rules of stored.unfinished)
      if (!registry.find(rules)) log.warn(rules, 'matches wait for a game that is not loaded');

    const workerData: WorkerData = { database: settings.database, gameUrls: urls };
    const services = new Services({
      store,
      registry,
      worker: { filename: WORKER, workerData },
      localGames: local,
      inSlices,
      unfinishedRules: stored.unfinished,
      streamLimit: settings.streamLimit,
      storageLimit: settings.storageLimit,
      now,
      report: reporter(log),
      // As warnings, so that a log which leaves out each request still has them.
      audit: (act, subject) => log.warn({ act, ...subject }, 'operator'),
    });
    const close: Core['close'] = async (answered) => {
      services.interrupt();
      await answered?.();
      await services.close();
      await store.close();
    };
    return { services, store, close };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Wires everything together. Clocks stand still until `services.upkeep` is started. */
export async function openApplication(
  settings: Settings,
  log: Logger,
  now: Now = Date.now,
): Promise<Application> {
  const core = await openCore(settings, log, { migrate: true, now });
  try {
    const { services } = core;
    const http = createApp(
      specFor(services.registry.games, services.registry.absent),
      services,
      settings,
      log,
    );
    await (settings.private ? services.upkeep.listen() : services.upkeep.open());
    return { ...http, ...core };
  } catch (error) {
    await core.close();
    throw error;
  }
}

export async function startServer(settings: Settings, log: Logger, now: Now = Date.now): Promise<Server> {
  const listener = new Listener();
  const port = await listener.bind(settings.port, settings.host).catch((error: unknown) => {
    throw cannotListen(error, settings);
  });
  const { app, services, store, close } = await openApplication(settings, log, now).catch(
    async (error: unknown) => {
      await listener.close();
      throw error;
    },
  );
  listener.serve(app);
  return { url: urlOf(settings.host, port), services, store, close: () => close(() => listener.close()) };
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
