// The terms on which the clients meet strangers, and how they keep an offer open.
import type { Match } from './types';

/** An offer that is not renewed lapses after this long. */
export const OFFER_SECONDS = 30;
export const RENEWAL_MS = 10_000;
/** With this clock nobody can stall a match, or undo a bad deal by staying away. */
export const STRANGERS_CLOCK = { seconds: 60, onTimeout: 'forfeit', noShow: 'forfeit' } as const;
/** The most waiting matches of one player that a list shows. */
export const PER_CREATOR = 5;
/** How long the server has a player wait for one who has never moved. */
export const NO_SHOW_MS = 30_000;

interface Matchmaker {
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
