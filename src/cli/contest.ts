import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { pino } from 'pino';
import { contest as holdContest, type PrivateServer } from '../clients/programs/contest/contest';
import { NameRefused } from '../clients/programs/contest/entrants';
import type { ContestFlags } from '../clients/programs/contest/flags';
import { Refusal } from '../contract/problems';
import { environment, readSettings } from '../server/settings';
import { describeLocation } from '../store/database/location';

/** Nobody calls but the contest's own runner. */
const NO_LIMIT = String(Number.MAX_SAFE_INTEGER);

export function contest(words: readonly string[], flags: ContestFlags): Promise<void> {
  return holdContest(words, flags, startPrivateServer);
}

/** A server on DATABASE_URL that nobody else can play at. So it runs no clocks. */
async function startPrivateServer(earlier: Record<string, string> = {}): Promise<PrivateServer> {
  const { startServer } = await import('../server/start');
  const limits = {
    RATE_LIMIT: NO_LIMIT,
    STREAM_LIMIT: NO_LIMIT,
    STORAGE_LIMIT: '1000000',
    SIGNUP_KEY: '',
    OPERATOR_KEY: '',
  };
  const env = { ...earlier, ...environment() };
  const settings = readSettings({ ...env, ...limits, HOST: '127.0.0.1', PORT: '0' });
  const { url, services, close } = await startServer(
    { ...settings, private: true },
    pino({ level: 'error' }, process.stderr),
  );
  const { database } = settings;
  const file = database.kind === 'sqlite' ? database.path : undefined;
  return {
    url,
    tokenFor: (name) =>
      services.tokens.lend(name).catch((error: unknown) => {
        const isAboutName =
          error instanceof Refusal && ['name-taken', 'invalid-request'].includes(error.code);
        throw isAboutName ? new NameRefused(`No entrant can be called "${name}": ${error.message}`) : error;
      }),
    host: (id, play, signal) => services.contests.host(id, play, signal),
    database: describeLocation(database),
    folder: file && dirname(file),
    // A PostgreSQL address may hold a password, so it is not written down.
    settings: { GAMES: env.GAMES ?? '', ...(file && { DATABASE_URL: pathToFileURL(file).href }) },
    close,
  };
}
