import { signal } from '@preact/signals';
import { lacksRules } from '../../sdk/state';
import type { GameId, GameInfo, Match } from '../../sdk/types';
import { api } from './client';

/** The server's games, loaded before any page is shown. It may list games that this client has no screen for. */
export const catalog = signal<GameInfo[]>([]);

export async function loadCatalog(): Promise<GameInfo[]> {
  const { items } = await api.games();
  catalog.value = items;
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
export function isGameGone(match: Match): boolean {
  return match.status === 'active' || match.status === 'finished' ? lacksRules(match) : !gameInfo(match.game);
}
