import { Cell } from '../ui/cell';
import { answer } from './calls';
import { api } from './client';
import type { GameId, GameInfo, Match } from './types';

/** The server's games, loaded before any page is shown. It may list games that this client has no screen for. */
export const catalog = new Cell<GameInfo[]>([]);

export async function loadCatalog(): Promise<GameInfo[]> {
  const { items } = await answer(api.GET('/v1/games', { params: { query: { limit: 200 } } }));
  catalog.set(items);
  return items;
}

export function gameInfo(id: string | null): GameInfo | undefined {
  return catalog.value.find((game) => game.id === id);
}

export function gameName(id: string): string {
  return gameInfo(id)?.name ?? id;
}

/** A game named in the address. The server may have it, or results of it, though the types have never heard of it. */
export function asGameId(id: string | null | undefined): GameId | undefined {
  return id ? (id as GameId) : undefined;
}

/** Whether the server no longer has the rules of this match. One that has started then comes without its view. */
export function lacksRules({ game, status, view }: Match): boolean {
  return status === 'active' || status === 'finished' ? view === null : !gameInfo(game);
}
