import { appendFileSync, chmodSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';

/** What can go in an Authorization header. */
export const BEARER = /^[!-~]+$/;

export interface Login {
  token: string;
  /** The name that its holder last played under. Empty if they were never asked. */
  name: string;
}

export function configFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, home: string): string {
  // The XDG specification has a relative path ignored.
  if (env.XDG_CONFIG_HOME && isAbsolute(env.XDG_CONFIG_HOME)) return env.XDG_CONFIG_HOME;
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  return platform === 'darwin' ? join(home, 'Library', 'Application Support') : join(home, '.config');
}

/**
 * The tokens for one server: a file with a token and a name on each line. It is only ever added to, since a token
 * cannot be had again, and the database that knew it may come back.
 */
export class Keyring {
  readonly path: string;

  constructor(url: string) {
    // The server prints the one name for this machine, and --url defaults to the other.
    const server = url.replace(/\/\/127\.0\.0\.1(?=[:/]|$)/, '//localhost');
    const folder = configFolder(process.env, process.platform, homedir());
    this.path = join(folder, 'parlor', 'tokens', encodeURIComponent(server));
  }

  /** Newest first. */
  logins(): Login[] {
    if (!existsSync(this.path)) return [];
    const logins = new Map<string, Login>();
    for (const line of readFileSync(this.path, 'utf8').split('\n').reverse()) {
      const [token = '', ...words] = line.trim().split(' ');
      if (BEARER.test(token) && !logins.has(token)) logins.set(token, { token, name: words.join(' ') });
    }
    return [...logins.values()];
  }

  add({ token, name }: Login): void {
    const [newest] = this.logins();
    if (newest?.token === token && newest.name === name) return;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const existed = existsSync(this.path);
    if (existed) chmodSync(this.path, 0o600);
    const unfinished = existed && /[^\n]$/.test(readFileSync(this.path, 'utf8'));
    appendFileSync(this.path, `${unfinished ? '\n' : ''}${token} ${name}\n`, { mode: 0o600 });
  }
}
