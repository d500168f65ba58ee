import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export type Location = { kind: 'sqlite'; path: string } | { kind: 'postgresql'; url: string };

/** Reads a database URL. A file's path counts from the working folder. `null` if it is neither kind. */
export function locationOf(url: string): Location | null {
  if (!URL.canParse(url)) return null;
  if (/^postgres(ql)?:\/\//.test(url)) {
    // A bare / ? or # in a password ends the host early, and the rest would show in messages.
    return /^[^/]+\/\/[^/?#@]*:[^/?#@]*[/?#][^=]*@/.test(url) ? null : { kind: 'postgresql', url };
  }
  const path = pathOf(url);
  return path && path !== ':memory:' ? { kind: 'sqlite', path: resolve(path) } : null;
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
  const { protocol, host, pathname } = new URL(location.url);
  return `${protocol}//${host}${pathname}`;
}
