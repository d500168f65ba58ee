import { pino } from 'pino';
import {
  type ContestOptions,
  contest as holdContest,
  type PrivateServer,
} from '../clients/terminal/programs/contest';
import { environment, readSettings } from '../server/settings';
import { describeLocation } from '../store/database/location';

/** Nobody calls but the contest's own programs. */
const NO_LIMIT = String(Number.MAX_SAFE_INTEGER);

export function contest(game: string, entries: readonly string[], options: ContestOptions): Promise<void> {
  return holdContest(game, entries, options, startPrivateServer);
}

/** A server on DATABASE_URL that nobody else can play at. So it runs no clock but the contest's. */
async function startPrivateServer(): Promise<PrivateServer> {
  const { startServer } = await import('../server/start');
  const limits = {
    RATE_LIMIT: NO_LIMIT,
    STREAM_LIMIT: NO_LIMIT,
    STORAGE_LIMIT: '1000000',
    SIGNUP_KEY: '',
    OPERATOR_KEY: '',
  };
  const settings = readSettings({ ...environment(), ...limits, HOST: '127.0.0.1', PORT: '0' });
  const { url, services, close } = await startServer(
    { ...settings, private: true },
    pino({ level: 'error' }, process.stderr),
  );
  return {
    url,
    tokenFor: (name) => services.tokens.lend(name),
    runClocks: (tournamentId) => services.upkeep.start(tournamentId),
    whereToLook: `"parlor serve" shows every match, from ${describeLocation(settings.database)}`,
    close,
  };
}
