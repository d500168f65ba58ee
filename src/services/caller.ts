import { Refusal } from '../contract/problems';
import type { PlayerRecord } from '../store/records';

/** Milliseconds since 1970. Injected, so that tests need not sleep. */
export type Now = () => number;

/** Who is making a request. */
export interface Caller {
  /** `null` without a token. */
  player: PlayerRecord | null;
  tokenHash: string | null;
  address: string;
  /** The request's Idempotency-Key, and a digest of all else that it says. */
  retry: { key: string; fingerprint: string } | null;
  /** Aborts when the caller hangs up. */
  hangUp(): AbortSignal;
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
