// An offer to meet anyone, from making it to withdrawing it.
import { useLayoutEffect } from 'preact/hooks';
import { OFFER_SECONDS, RENEWAL_MS, renewOffer } from '../../strangers';
import { answer, exactlyOnce, Failure, randomWord } from '../api/calls';
import { api } from '../api/client';
import type { Match, Schemas } from '../api/types';
import { go } from '../router';
import { Stored } from '../storage';
import { mySeats } from './seats';

type Request = Schemas['MatchmakingRequest'];

/** This tab's latest offer, so that a reload goes on renewing it. */
const kept = new Stored<{ id: string; request: Request; renewedAt: number }>('offer', 'sessionStorage');

export async function makeOffer(terms: Request): Promise<Match> {
  const request = { ...terms, expiresIn: OFFER_SECONDS, entropy: randomWord() };
  const match = await exactlyOnce((header) =>
    api.POST('/v1/matchmaking', { params: { header }, body: request }),
  );
  kept.write({ id: match.id, request, renewedAt: Date.now() });
  return match;
}

export function isMyOffer(match: Match): boolean {
  return match.status === 'waiting' && kept.read()?.id === match.id && mySeats(match).length > 0;
}

/** Leaves a match that waits. One that has started meanwhile, or ended, is returned as it is. */
export async function withdraw(id: string): Promise<Match> {
  try {
    return await callOff(id);
  } catch (error) {
    const code = error instanceof Failure ? error.problem?.code : undefined;
    if (code === 'match-started' || code === 'match-not-active') return read(id);
    throw error;
  }
}

export function callOff(id: string): Promise<Match> {
  return exactlyOnce((header) => api.POST('/v1/matches/{id}/abort', { params: { path: { id }, header } }));
}

function read(id: string): Promise<Match> {
  return answer(api.GET('/v1/matches/{id}', { params: { path: { id } } }));
}

/** Keeps the offer open for as long as its page is. */
export function useRenewal(match: Match): void {
  const offered = isMyOffer(match);
  useLayoutEffect(() => {
    if (!offered) return;
    // The timers of a tab in the background may fire only once a minute. A worker's keep time.
    const ticker = new Worker('ticker.js');
    // A renewal that fails is made up for by the next.
    ticker.onmessage = () => void renewIfDue(match.id).catch(() => undefined);
    return () => ticker.terminate();
  }, [offered, match.id]);
}

async function renewIfDue(id: string): Promise<void> {
  const offer = kept.read();
  if (offer?.id !== id || Math.abs(Date.now() - offer.renewedAt) < RENEWAL_MS) return;
  kept.write({ ...offer, renewedAt: Date.now() });
  const meet = (): Promise<Match> => answer(api.POST('/v1/matchmaking', { body: offer.request }));
  const { match } = await renewOffer(id, { meet, read, withdraw });
  if (match.id === id) return;
  kept.write({ ...offer, id: match.id, renewedAt: Date.now() });
  go(['matches', match.id]);
}
