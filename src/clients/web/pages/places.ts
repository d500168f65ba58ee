import { placeOf, type ReadBoard } from '../../leaderboard';
import { answer } from '../api/calls';
import { api } from '../api/client';
import type { GameId, Schemas } from '../api/types';

export type Ranking = 'rating' | 'wins';

export function boardOf(game: GameId, by?: Ranking): ReadBoard {
  return (query) =>
    answer(api.GET('/v1/leaderboards/{game}', { params: { path: { game }, query: { ...query, by } } }));
}

/** As the leaderboard's page counts it. `null` for a player who is not on it. */
export async function placeIn(
  name: string,
  standing: Schemas['Standing'] | undefined,
  by?: Ranking,
): Promise<string | null> {
  return standing?.rank ? placeOf(boardOf(standing.game, by), name) : null;
}
