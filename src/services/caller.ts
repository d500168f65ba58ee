import { Refusal, unavailable } from '../contract/problems';
import { GameFault } from '../engine/referee';

import { MOST_UNFINISHED_MATCHES } from '../match/seating';
import type { PlayerRecord } from '../player/record';
import { Conflict, isOutage, PlayerChanged, TooManyMatches } from '../store/failures';
import type { Budget } from './concurrency/budget';

/** Milliseconds since 1970. Injected, so that tests need not sleep. */
export type Now = () => number;

/** Who is making a request. */
export interface Caller {
  /** `null` without a token, and for the operator. */
  player: PlayerRecord | null;
  /** Of the bearer token, if that was a player's, a player's former one, or the operator's key. */
  tokenHash: string | null;
  operator: boolean;
  address: string;
  /** What this request's work is charged to. */
  budget: Budget;
  /** The last byte of the request reached the server no earlier than this. */
  arrivedSince: number;
  /** The request's Idempotency-Key, and a digest of all else that it says. */
  retry: { key: string; fingerprint: string } | null;
  /** Aborts when the caller hangs up. */
  hangUp(): AbortSignal;
}

/** Stands for the operator where a player's id would. */
export const OPERATOR = 'operator';

/** Hears of each of the operator's acts. It is given ids and no names, so that the log needs no erasing. */
export type Audit = (act: string, subject: Record<string, string>) => void;

export function playerOf({ player, operator }: Caller): PlayerRecord {
  if (player) return player;
  if (operator)
    throw new Refusal('forbidden', "This request needs a player's token, not the operator's key.");
  throw new Refusal(
    'unauthenticated',
    'Send "Authorization: Bearer <token>". POST /v1/players gives you a token.',
  );
}

/** A player's id, or `OPERATOR`. */
export function actorOf(caller: Caller): string {
  return caller.operator ? OPERATOR : playerOf(caller).id;
}

export function refuseIfSuspended({ player }: Caller): void {
  if (player?.status === 'suspended')
    throw new Refusal('forbidden', 'You are suspended, and can only read. Ask the operator to restore you.');
}

export function wrongToken(): Refusal {
  return new Refusal(
    'unauthenticated',
    'This token is not known here, or has been replaced. Send your current one, or get one from POST /v1/players.',
  );
}

/** What to tell the caller about a failure, or `null` if it is a bug. */
export function refusalOf(error: unknown): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof GameFault) return null;
  if (error instanceof TooManyMatches) {
    const detail = `You have ${MOST_UNFINISHED_MATCHES} unfinished matches. Finish or resign one first.`;
    return new Refusal('too-many-matches', detail);
  }
  if (error instanceof Conflict || error instanceof PlayerChanged)
    return unavailable('Other requests were changing the same data. Try again.');
  if (isOutage(error)) {
    return unavailable(
      'The database is not available right now. Try again; an Idempotency-Key makes that safe.',
    );
  }
  return null;
}
