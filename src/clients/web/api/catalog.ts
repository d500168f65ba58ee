import { Cell } from '../ui/cell';
import { answer } from './calls';
import { api } from './client';
import type { GameInfo } from './types';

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
