// How both clients meet strangers, and get out of a match with one who has gone.
import type { components } from './generated/api';

type Schemas = components['schemas'];
type Match = Schemas['Match'];

/** An offer outlives whoever made it by no more than this. */
export const OFFER_SECONDS = 30;
export const RENEWAL_MS = 10_000;
/** Nobody can stall it, and nobody can undo a bad deal by staying away. */
export const STRANGERS_CLOCK = { seconds: 60, onTimeout: 'forfeit', noShow: 'forfeit' } as const;
/** The most waiting matches of one player that a list shows. */
export const PER_CREATOR = 5;
/** How long the server has a player wait for one who has never moved. */
export const NO_SHOW_MS = 30_000;

export interface Matchmaker {
  /** Asks again, on the terms of the offer. */
  meet(): Promise<Match>;
  read(id: string): Promise<Match>;
  /** Calls a match off, or returns it as it is if it has started or ended. */
  withdraw(id: string): Promise<Match>;
}

/**
 * Renews an offer, and returns the match to go on with. A renewal that crosses with being paired opens a second offer,
 * which is withdrawn. `also` is that one, if somebody was quicker still.
 */
export async function renewOffer(id: string, server: Matchmaker): Promise<{ match: Match; also?: Match }> {
  const second = await server.meet();
  if (second.id === id) return { match: second };
  const first = await server.read(id);
  if (first.abort?.reason === 'expired') return { match: second };
  const { status } = second.status === 'waiting' ? await server.withdraw(second.id) : second;
  if (status !== 'active') return { match: first };
  return first.status === 'aborted'
    ? { match: await server.read(second.id) }
    : { match: first, also: second };
}

/** The awaited seats that have never moved, if the viewer may call the match off for them once they have waited. */
export function absentSeats(match: Match, moves: readonly Schemas['MoveRecord'][]): number[] {
  const { status, tournamentId, you, seats, awaiting } = match;
  if (status !== 'active' || tournamentId || you === null) return [];
  if (awaiting.some((seat) => seats[seat]?.playerId === seats[you]?.playerId)) return [];
  if (moves.some(({ seat, move }) => seat === you && move?.type === 'resign')) return [];
  return awaiting.filter((seat) => !moves.some((move) => move.seat === seat && move.by !== 'clock'));
}
