import type { components, paths } from '../../generated/api';

export type Schemas = components['schemas'];

export type GameId = Schemas['GameId'];
export type GameInfo = Schemas['GameInfo'];
export type GameMove = Schemas['GameMove'];
export type GameSetup = Schemas['GameSetup'];
export type Match = Schemas['Match'];
export type MatchRequest = Schemas['MatchRequest'];
export type MatchSummary = Schemas['MatchSummary'];
export type MoveRecord = Schemas['MoveRecord'];
export type Result = Schemas['Result'];
export type GameEvent = MoveRecord['events'][number];
export type ResultFilters = NonNullable<paths['/v1/stats']['get']['parameters']['query']>;

/** The member of a union that belongs to one game. */
export type Of<Union, Game extends GameId> = Extract<Union, { game: Game }>;
