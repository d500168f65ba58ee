import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';

/** What can go in an Authorization header. */
export const BEARER = /^[!-~]+$/;

export interface Login {
  token: string;
  /** The name that its holder last played under. Empty if they were never asked. */
  name: string;
  /** What the server called them then, if `name` is only a label. */
  player?: string;
}

export function configFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, home: string): string {
  // The XDG specification has a relative path ignored.
  if (env.XDG_CONFIG_HOME && isAbsolute(env.XDG_CONFIG_HOME)) return env.XDG_CONFIG_HOME;
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  return platform === 'darwin' ? join(home, 'Library', 'Application Support') : join(home, '.config');
}

/**
 * The tokens for one server: a file with a token and a name on each line, and after a label a tab and the player. A
 * token goes only when its holder has done away with it: it cannot be had again, and the database that knew it may
 * come back.
 */
export class TokenFile {
  readonly path: string;

  constructor(url: string) {
    // The server prints the one name for this machine, and --url defaults to the other.
    const server = url.replace(/\/\/127\.0\.0\.1(?=[:/]|$)/, '//localhost');
    const folder = configFolder(process.env, process.platform, homedir());
    this.path = join(folder, 'parlor', 'tokens', encodeURIComponent(server));
  }

  /** The latest of each token, newest first. */
  logins(): Login[] {
    const logins = new Map<string, Login>();
    for (const login of this.history()) if (!logins.has(login.token)) logins.set(login.token, login);
    return [...logins.values()];
  }

  /** Every line, newest first. */
  history(): Login[] {
    return this.lines()
      .reverse()
      .map(loginIn)
      .filter(({ token }) => BEARER.test(token));
  }

  remove(token: string): void {
    const draft = `${this.path}.${process.pid}`;
    writeFileSync(
      draft,
      this.lines()
        .filter((line) => loginIn(line).token !== token)
        .join('\n'),
      { mode: 0o600 },
    );
    renameSync(draft, this.path);
  }

  add({ token, name, player }: Login): void {
    const [newest] = this.logins();
    if (newest?.token === token && newest.name === name && newest.player === player) return;
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const existed = existsSync(this.path);
    if (existed) chmodSync(this.path, 0o600);
    const unfinished = existed && /[^\n]$/.test(readFileSync(this.path, 'utf8'));
    appendFileSync(this.path, `${unfinished ? '\n' : ''}${token} ${name}${player ? `\t${player}` : ''}\n`, {
      mode: 0o600,
    });
  }

  private lines(): string[] {
    return existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n') : [];
  }
}

function loginIn(line: string): Login {
  const [start = '', player] = line.trim().split('\t');
  const [token = '', ...words] = start.split(' ');
  return { token, name: words.join(' '), player };
}
