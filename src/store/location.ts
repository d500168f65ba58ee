import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Location = { kind: 'sqlite'; path: string } | { kind: 'postgresql'; url: string };

/** Reads a database URL. A file's path counts from the working folder. `null` if it is neither kind. */
export function locationOf(url: string): Location | null {
  if (!URL.canParse(url)) return null;
  if (/^postgres(ql)?:\/\//.test(url)) return { kind: 'postgresql', url };
  if (url.startsWith('file:///')) return { kind: 'sqlite', path: fileURLToPath(url) };
  const path = /^file:([^?]+)$/.exec(url)?.[1];
  return path && path !== ':memory:' ? { kind: 'sqlite', path: resolve(path) } : null;
}

/** For messages: never shows a password. */
export function describeLocation(location: Location): string {
  if (location.kind === 'sqlite') return location.path;
  const { protocol, host, pathname } = new URL(location.url);
  return `${protocol}//${host}${pathname}`;
}
