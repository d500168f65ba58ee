// Records the spec's examples from a real server. Run it after "npm run build", and then run "npm run spec".
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { pino } from 'pino';
import { format, resolveConfig } from 'prettier';
import { readSettings } from '../../src/server/settings';
import { startServer } from '../../src/server/start';
import { recordEveryGame } from './examples/every-game';
import { RECORDING } from './examples/exchange';
import { Recorder } from './examples/recorder';
import { recordRefusals } from './examples/refusals';
import { OPERATOR_KEY, recordSuccesses } from './examples/successes';
import { recordTournaments } from './examples/tournaments';

const SMALL_RATE_LIMIT = 60;
const recorder = new Recorder();

async function withServer(env: Record<string, string>, work: (file: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'parlor-examples-'));
  const file = join(folder, 'parlor.db');
  try {
    const settings = readSettings({ PORT: '0', DATABASE_URL: `file:${file}`, ...env });
    const server = await startServer(settings, pino({ level: 'error' }));
    recorder.url = server.url;
    await work(file).finally(() => server.close());
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function main(): Promise<void> {
  await withServer({ OPERATOR_KEY }, async (file) => {
    const cast = await recordSuccesses(recorder);
    await recordRefusals(recorder, cast);
    await recordTournaments(recorder, cast);
    // While another program holds the database, the server can write nothing.
    const rival = new Sqlite(file).exec('BEGIN IMMEDIATE');
    await recorder.provoke('signUp', 'unavailable').finally(() => rival.close());
  });
  await withServer({}, () => recordEveryGame(recorder));
  await withServer({ RATE_LIMIT: String(SMALL_RATE_LIMIT) }, async () => {
    for (let made = 0; made < SMALL_RATE_LIMIT; made++) await recorder.do('listGames');
    await recorder.provoke('listGames', 'rate-limited');
  });
  const style = { ...(await resolveConfig(RECORDING)), filepath: RECORDING };
  writeFileSync(RECORDING, await format(JSON.stringify(recorder.exchanges), style));
}

void main();
