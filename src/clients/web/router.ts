import { signal } from '@preact/signals';

/** Routes live in the hash, so that the server has only one page to serve and a reload keeps its place. */
export interface Route {
  path: string[];
  query: URLSearchParams;
  /** Names this entry of the browser's history. Back and Forward return to a visit; a link makes a new one. */
  visit: string;
}

export type Query = Record<string, string | undefined>;

export const route = signal(currentRoute());
addEventListener('hashchange', () => (route.value = currentRoute()));

/** `?a=1&b=2` without the empty values, or nothing. */
export function search(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

export function href(path: string[], query: Query = {}): string {
  return `#/${path.map(encodeURIComponent).join('/')}${search(query)}`;
}

export function go(path: string[], query?: Query): void {
  if (location.hash !== href(path, query)) return void (location.hash = href(path, query));
  // Asking for the page that is shown is a new visit to it.
  history.replaceState(null, '');
  route.value = currentRoute();
}

/** Changes the query for a reload or a shared link to find, without a step for Back to undo. */
export function noteInAddress(query: Query): void {
  try {
    history.replaceState(history.state, '', href(route.value.path, query));
  } catch {
    // Safari refuses a long burst of these, as a slider makes.
  }
}

function currentRoute(): Route {
  if (typeof history.state !== 'string') history.replaceState(Math.random().toString(36), '');
  const [path = '', ...query] = location.hash.slice(1).split('?');
  return {
    path: path.split('/').filter(Boolean).map(decoded),
    query: new URLSearchParams(query.join('?')),
    visit: history.state,
  };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A link that was cut short leads to "not found" like any other wrong one.
    return segment;
  }
}
