import { Cell } from './ui/cell';

/** Routes live in the hash, so that the server has only one page to serve and a reload keeps its place. */
export interface Route {
  path: string[];
  query: URLSearchParams;
}

export type Query = Record<string, string | undefined>;

export const route = new Cell(currentRoute());
addEventListener('hashchange', () => route.set(currentRoute()));

/** `?a=1&b=2` without the empty values, or nothing. */
export function search(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

export function href(path: string[], query: Query = {}): string {
  return `#/${path.map(encodeURIComponent).join('/')}${search(query)}`;
}

export function go(path: string[], query?: Query): void {
  location.hash = href(path, query);
}

function currentRoute(): Route {
  const [path = '', ...query] = location.hash.slice(1).split('?');
  return { path: path.split('/').filter(Boolean).map(decoded), query: new URLSearchParams(query.join('?')) };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A link that was cut short leads to "not found" like any other wrong one.
    return segment;
  }
}
