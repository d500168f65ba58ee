// What the server has said, in one place for all pages. A page shows what is kept at once, and asks again when it is
// opened, when its tab comes back into view, and after every change that this tab makes.
import { focusManager, type InfiniteData, QueryClient } from '@tanstack/query-core';
import type { Page, Schemas } from '../../sdk/types';

type Player = Schemas['Player'];

/** How long a page that was left is kept for Back. */
const KEPT_MS = 30 * 60_000;

export const cache = new QueryClient({
  defaultOptions: {
    // A browser with no internet may still reach a server on its own network.
    queries: { gcTime: KEPT_MS, retry: false, networkMode: 'always', refetchOnReconnect: true },
  },
});

focusManager.setEventListener((setFocused) => {
  const report = (): void => setFocused(!document.hidden);
  document.addEventListener('visibilitychange', report);
  return () => document.removeEventListener('visibilitychange', report);
});
cache.mount();

export function refreshAll(): void {
  void cache.invalidateQueries();
}

/** Puts a changed player into every kept list and profile, so that none shows the old one. `null` if they were erased. */
export function notePlayer(id: string, changed: Schemas['Profile'] | null): void {
  const inPage = (page: Page<Player>): Page<Player> => ({
    ...page,
    items: page.items.flatMap((player) => (player.id === id ? (changed ?? []) : player)),
  });
  cache.setQueriesData<InfiniteData<Page<Player>>>(
    { queryKey: ['players'] },
    (kept) => kept && { ...kept, pages: kept.pages.map(inPage) },
  );
  if (changed) cache.setQueriesData({ queryKey: ['profile', id] }, changed);
  else cache.removeQueries({ queryKey: ['profile', id] });
}
