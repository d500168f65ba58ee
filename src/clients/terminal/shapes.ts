import type { components } from '../generated/api';
import { isLabelled } from '../wording';

export type Schemas = components['schemas'];
export type GameInfo = Schemas['GameInfo'];
export type Match = Schemas['Match'];
export type MoveRecord = Schemas['MoveRecord'];
export type Tournament = Schemas['Tournament'];
export type Problem = Schemas['Problem'];

/** In a match between different players, a label is followed by its player. Only a bot's name has `bot:` in it. */
export function labelOf({ seats }: Pick<Schemas['MatchSummary'], 'seats'>, seat: number): string {
  const { label, player } = seats[seat] ?? {};
  const shown = player && isLabelled(player, label) && seats.some((other) => other.player !== player);
  return shown ? `${label} (${player})` : (label ?? `Seat ${seat + 1}`);
}

export function isMyTurn({ awaiting, you }: Match): boolean {
  return you !== null && awaiting.includes(you);
}

export function hasEnded({ status }: Match): boolean {
  return status !== 'waiting' && status !== 'active';
}

/** The match has started, but the server no longer has the rules to show it by. */
export function lacksRules({ status, view }: Match): boolean {
  return view === null && (status === 'active' || status === 'finished');
}

export function isOver({ status }: Pick<Tournament, 'status'>): boolean {
  return status !== 'open' && status !== 'running';
}
