import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = join(__dirname, '../..');

export interface Running {
  url: string;
  /** Resident memory now. */
  megabytes(): number;
  stop(): Promise<void>;
}

/** A folder that is removed when the benchmark ends. */
export function scratch(): string {
  const path = mkdtempSync(join(tmpdir(), 'parlor-bench-'));
  process.on('exit', () => rmSync(path, { recursive: true, force: true }));
  return path;
}

process.setMaxListeners(0);
process.on('SIGINT', () => process.exit(130));

/** Starts a Node program that prints `serving at URL`. Its output goes to a file, as a service's log would. */
export async function startNode(args: string[], env: NodeJS.ProcessEnv = {}): Promise<Running> {
  const cwd = scratch();
  const log = join(cwd, 'output.log');
  const child = spawn(process.execPath, args, {
    cwd,
    env: { PATH: process.env.PATH, NODE_ENV: 'production', ...env },
    stdio: ['ignore', openSync(log, 'w'), 'inherit'],
  });
  const exited = once(child, 'exit');
  process.on('exit', () => child.kill());

  let url: string | undefined;
  while (!(url = /serving at (\S+)/.exec(readFileSync(log, 'utf8'))?.[1])) {
    if (child.exitCode !== null) throw new Error(`${args.join(' ')} did not start.`);
    await sleep(50);
  }
  return {
    url,
    megabytes: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    async stop() {
      child.kill();
      await exited;
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

/** The built server with its default settings, but for the rate limits. Without a URL, on a new SQLite file. */
export function startParlor(
  databaseUrl?: string,
  env: NodeJS.ProcessEnv = {},
  nodeFlags: string[] = [],
): Promise<Running> {
  const limits = { RATE_LIMIT: '1000000000', SIGNUP_LIMIT: '1000000000' };
  const settings = { PORT: '0', DATABASE_URL: databaseUrl, ...limits, ...env };
  return startNode([...nodeFlags, join(ROOT, 'dist/cli/main.js'), 'serve'], settings);
}

export async function using<T>(
  starting: Promise<Running>,
  work: (server: Running) => Promise<T>,
): Promise<T> {
  const server = await starting;
  try {
    return await work(server);
  } finally {
    await server.stop();
  }
}
