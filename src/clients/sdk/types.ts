// Short names for the types that are generated from the spec.
import type { components, paths } from '../generated/api';

export type { paths };
export type Schemas = components['schemas'];

export type GameId = Schemas['GameId'];
export type GameInfo = Schemas['GameInfo'];
export type GameMove = Schemas['GameMove'];
export type GameSetup = Schemas['GameSetup'];
export type Match = Schemas['Match'];
export type MatchRequest = Schemas['MatchRequest'];
export type MatchSummary = Schemas['MatchSummary'];
export type MoveRecord = Schemas['MoveRecord'];
export type GameEvent = MoveRecord['events'][number];
export type Result = Schemas['Result'];
export type Problem = Schemas['Problem'];
export type Tournament = Schemas['Tournament'];
export type TournamentSummary = Schemas['TournamentSummary'];
export type Pairing = Schemas['Pairing'];

/** The query that a route takes. */
export type QueryOf<Path extends keyof paths> = paths[Path] extends {
  get: { parameters: { query?: infer Query } };
}
  ? NonNullable<Query>
  : never;

export type ResultFilters = QueryOf<'/v1/stats'>;

/** The member of a union that belongs to one game. */
export type Of<Union, Game extends GameId> = Extract<Union, { game: Game }>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}
