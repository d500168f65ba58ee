import { Refusal } from '../contract/problems';
import { GameFault } from '../engine/referee';
import type { PlayerRecord } from '../match/record';
import { MOST_UNFINISHED_MATCHES } from '../match/seating';
import { Conflict, isOutage, TooManyMatches } from '../store/failures';

/** Milliseconds since 1970. Injected, so that tests need not sleep. */
export type Now = () => number;

/** Who is making a request. */
export interface Caller {
  /** `null` without a token. */
  player: PlayerRecord | null;
  tokenHash: string | null;
  address: string;
  /** The last byte of the request reached the server no earlier than this. */
  arrivedSince: number;
  /** The request's Idempotency-Key, and a digest of all else that it says. */
  retry: { key: string; fingerprint: string } | null;
  /** Aborts when the caller hangs up. */
  hangUp(): AbortSignal;
}

/** Whom work and limits are counted against. */
export function whoIs(caller: Caller): string {
  return caller.player?.id ?? caller.address;
}

export function playerOf({ player }: Caller): PlayerRecord {
  if (player) return player;
  throw new Refusal(
    'unauthenticated',
    'Send "Authorization: Bearer <token>". POST /v1/players gives you a token.',
  );
}

export function wrongToken(): Refusal {
  return new Refusal(
    'unauthenticated',
    'This token is not known here, or has been replaced. Send your current one, or get one from POST /v1/players.',
  );
}

export function unavailable(detail: string, retryAfter = 1): Refusal {
  return new Refusal('unavailable', detail, { retryAfter });
}

/** What to tell the caller about a failure, or `null` if it is a bug. */
export function refusalOf(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof GameFault) return null;
  if (error instanceof TooManyMatches) {
    const detail = `You have ${MOST_UNFINISHED_MATCHES} unfinished matches. Finish or resign one first.`;
    return new Refusal('too-many-matches', detail);
  }
  if (error instanceof Conflict) return unavailable('Other requests kept getting there first. Try again.');
  if (isOutage(error)) {
    return unavailable(
      'The database cannot take this just now. Try again; an Idempotency-Key makes that safe.',
    );
  }
  return null;
}
