import { Failure } from '../sdk/transport';

export const DEFAULT_URL = 'http://localhost:3000';

/** The form of a match's or a tournament's id. */
export const ID = /^[\w-]{1,64}$/;

/** The server's address in one spelling, with no slash at the end. `host:3000` will do for it. */
export function serverUrl(given: string): string {
  const withScheme = given.includes('://') ? given : `http://${given}`;
  const url = URL.canParse(withScheme) ? new URL(withScheme) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new Failure(`--url must be an address such as ${DEFAULT_URL}, with no password or query in it.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}

export function joinCommand(url: string, matchId: string): string {
  return playCommand(url, `--join ${matchId}`);
}

export function tournamentCommand(url: string, id: string): string {
  return playCommand(url, `--tournament ${id}`);
}

function playCommand(url: string, flag: string): string {
  return `parlor play ${flag}${url === DEFAULT_URL ? '' : ` --url ${url}`}`;
}
