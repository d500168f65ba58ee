// An offer to meet anyone, from making it to withdrawing it.
import { useLayoutEffect } from 'preact/hooks';
import { randomHex } from '../../sdk/api';
import { OFFER_SECONDS, RENEWAL_MS } from '../../sdk/matchmaking';
import type { Match, Schemas } from '../../sdk/types';
import { api } from '../api/client';
import { go } from '../router';
import { Stored } from '../storage';
import type { Receive } from './live-match';
import { mySeats } from './seats';

type Request = Schemas['MatchmakingRequest'];

/** This tab's latest offer, so that a reload goes on renewing it. */
const stored = new Stored<{ id: string; request: Request; renewedAt: number }>('offer', 'sessionStorage');

export async function makeOffer(terms: Request): Promise<Match> {
  const request = { ...terms, expiresIn: OFFER_SECONDS, entropy: randomHex() };
  const match = await api.findMatch(request);
  stored.write({ id: match.id, request, renewedAt: Date.now() });
  return match;
}

export function isMyOffer(match: Match): boolean {
  return match.status === 'waiting' && stored.read()?.id === match.id && mySeats(match).length > 0;
}

/** Keeps the offer open for as long as its page is. */
export function useRenewal(match: Match, receive: Receive): void {
  const offered = isMyOffer(match);
  useLayoutEffect(() => {
    if (!offered) return;
    // The timers of a tab in the background may fire only once a minute, but those of a worker stay on time.
    const ticker = new Worker('ticker.js');
    // A renewal that fails is made up for by the next.
    ticker.onmessage = () => void renewIfDue(match.id, receive).catch(() => undefined);
    return () => ticker.terminate();
  }, [offered, match.id]);
}

async function renewIfDue(id: string, receive: Receive): Promise<void> {
  const offer = stored.read();
  if (offer?.id !== id || Math.abs(Date.now() - offer.renewedAt) < RENEWAL_MS) return;
  stored.write({ ...offer, renewedAt: Date.now() });
  // With no key, a renewal is sent once and is not shown as pending.
  const match = await api.with({ key: null }).findMatch({ ...offer.request, renew: id });
  // Two offers on the same terms may wait side by side for a moment. The server then seats us in the other one.
  if (match.id !== id) go(['matches', match.id]);
  else if (match.status !== 'waiting') receive(match);
}
