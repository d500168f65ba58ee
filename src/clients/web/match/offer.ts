// An offer to meet anyone, from making it to withdrawing it.
import { useLayoutEffect } from 'preact/hooks';
import { randomHex } from '../../sdk/api';
import { OFFER_SECONDS, RENEWAL_MS, renewOffer } from '../../sdk/matchmaking';
import type { Match, Schemas } from '../../sdk/types';
import { api } from '../api/client';
import { go } from '../router';
import { Stored } from '../storage';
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
export function useRenewal(match: Match): void {
  const offered = isMyOffer(match);
  useLayoutEffect(() => {
    if (!offered) return;
    // The timers of a tab in the background may fire only once a minute, but those of a worker stay on time.
    const ticker = new Worker('ticker.js');
    // A renewal that fails is made up for by the next.
    ticker.onmessage = () => void renewIfDue(match.id).catch(() => undefined);
    return () => ticker.terminate();
  }, [offered, match.id]);
}

async function renewIfDue(id: string): Promise<void> {
  const offer = stored.read();
  if (offer?.id !== id || Math.abs(Date.now() - offer.renewedAt) < RENEWAL_MS) return;
  stored.write({ ...offer, renewedAt: Date.now() });
  const { match } = await renewOffer(id, {
    // With no key, a renewal is sent once and is not shown as pending.
    meet: () => api.with({ key: null }).findMatch(offer.request),
    read: (other) => api.match(other),
    withdraw: (other) => api.withdraw(other),
  });
  if (match.id === id) return;
  stored.write({ ...offer, id: match.id, renewedAt: Date.now() });
  go(['matches', match.id]);
}
