import { resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';

export type Location = { kind: 'sqlite'; path: string } | { kind: 'postgresql'; url: string };

/** Reads a database URL. A file's path counts from the working folder. `null` if it is neither kind. */
export function locationOf(url: string): Location | null {
  if (/^postgres(ql)?:\/\//.test(url)) {
    // A bare / ? or # in a password ends the host early, and the rest would show in messages.
    if (/^[^/]+\/\/[^/?#@]*:[^/?#@]*[/?#][^=]*@/.test(url)) return null;
    const standard = asStandardUrl(url);
    return URL.canParse(standard) ? { kind: 'postgresql', url: withFullChecking(standard) } : null;
  }
  if (!URL.canParse(url)) return null;
  const path = pathOf(url);
  return path && path !== ':memory:' ? { kind: 'sqlite', path: resolve(path) } : null;
}

/**
 * psql takes a user, a password or a port with no host, as in `postgresql://ada@/db?host=/socket`. A standard URL
 * cannot have them there, so they move into its query, where the driver reads them too.
 */
function asStandardUrl(url: string): string {
  const parts = /^(\w+:\/\/)(?:([^/?#@:]*)(?::([^/?#@]*))?@)?(?::(\d+))?(\/[^?#@]*(?:\?.*)?)$/.exec(url);
  if (!parts) return url;
  const [, scheme, user, password, port, rest] = parts;
  const standard = new URL(`${scheme}${rest}`);
  for (const [name, value] of Object.entries({ user, password, port })) {
    if (value && !standard.searchParams.has(name)) standard.searchParams.set(name, unescape(value));
  }
  return standard.href;
}

/**
 * The driver reads these modes as `verify-full`, and warns at length that its next release will check less.
 * Naming the mode keeps the checking as it is. `uselibpqcompat` is how an operator asks for psql's meanings.
 */
function withFullChecking(url: string): string {
  if (new URL(url).searchParams.get('uselibpqcompat') === 'true') return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/g, 'verify-full');
}

/** `file:PATH` is taken as written. `file://./name` is refused: it looks relative, and would lie in the root. */
function pathOf(url: string): string | undefined {
  if (!/^file:\/\/\/[^?#]+$/.test(url)) return /^file:(?!\/\/)([^?]+)$/.exec(url)?.[1];
  try {
    return fileURLToPath(url);
  } catch {
    return undefined;
  }
}

/** For messages: never shows a password. */
export function describeLocation(location: Location): string {
  if (location.kind === 'sqlite') return location.path;
  const { protocol, host, pathname, searchParams } = new URL(location.url);
  const address = ['host', 'port'].flatMap((name) =>
    searchParams.getAll(name).map((value) => `${name}=${value}`),
  );
  return `${protocol}//${host}${pathname}${address.length > 0 ? '?' : ''}${address.join('&')}`;
}
