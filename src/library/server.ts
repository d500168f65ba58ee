import type { IncomingMessage, ServerResponse } from 'node:http';
import { SetupError } from '../contract/problems';
import type { Game } from '../engine/game';
import { createLog, LogOutput } from '../server/log';
import { readSettings } from '../server/settings';
import { openApplication } from '../server/start';

/** How long `close` waits for the requests in flight. */
const GRACE_MS = 3000;
const FLUSH_MS = 100;

/** The settings of `parlor serve`, with the same defaults unless said. The environment is not read. */
export interface ParlorOptions {
  /** `file:PATH` or `postgresql://…`. */
  databaseUrl?: string;
  /** Beside the built-in ones: games, or paths and packages as in `GAMES`. */
  games?: readonly (Game | string)[];
  rateLimit?: number;
  signupLimit?: number;
  signupKey?: string;
  operatorKey?: string;
  streamLimit?: number;
  storageLimit?: number;
  corsOrigins?: '*' | readonly string[];
  /** Defaults to the `trust proxy` of the app that the handler is mounted in. */
  trustProxy?: number | readonly string[];
  /** Defaults to `warn`. Lines go to standard output. */
  logLevel?: 'trace' | 'debug' | 'info' | 'warn' | 'error' | 'fatal' | 'silent';
}

export interface Parlor {
  /** For `app.use(prefix, handler)`, or for `http.createServer`. Paths that are not Parlor's go on to `next`. */
  handler: (request: IncomingMessage, response: ServerResponse, next?: (error?: unknown) => void) => void;
  /** Ends the streams, answers the requests in flight, and closes the database. Later requests get 503. */
  close(): Promise<void>;
}

const SETTING_NAMES: Record<Exclude<keyof ParlorOptions, 'games'>, string> = {
  databaseUrl: 'DATABASE_URL',
  rateLimit: 'RATE_LIMIT',
  signupLimit: 'SIGNUP_LIMIT',
  signupKey: 'SIGNUP_KEY',
  operatorKey: 'OPERATOR_KEY',
  streamLimit: 'STREAM_LIMIT',
  storageLimit: 'STORAGE_LIMIT',
  corsOrigins: 'CORS_ORIGINS',
  trustProxy: 'TRUST_PROXY',
  logLevel: 'LOG_LEVEL',
};

/** Creates or upgrades the database, and starts the clocks. Rejects with one line if an option or a game is wrong. */
export async function createParlor({ games = [], ...options }: ParlorOptions = {}): Promise<Parlor> {
  const env: Record<string, string> = { LOG_LEVEL: 'warn' };
  for (const [option, value] of Object.entries(options)) {
    const name: string | undefined = Reflect.get(SETTING_NAMES, option);
    if (!name) throw new SetupError(`createParlor has no option ${option}.`);
    if (value !== undefined) env[name] = String(value);
  }
  const settings = { ...readSettings(env), games };
  const output = new LogOutput();
  const { handler, drain, services, close } = await openApplication(
    settings,
    createLog(settings.logLevel, output),
  );
  services.upkeep.start();
  let closing: Promise<void> | undefined;
  return {
    handler,
    close: () => (closing ??= close(() => drain(GRACE_MS)).then(() => output.flush(FLUSH_MS))),
  };
}
