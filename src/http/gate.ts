import { timingSafeEqual } from 'node:crypto';
import { Refusal } from '../contract/problems';
import { playerOf, wrongToken } from '../services/caller';
import { hashOf } from '../services/players/tokens';
import type { Call } from './call';
import { Counter } from './counter';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

export interface GateSettings {
  rateLimit: number;
  signupLimit: number;
  signupKey?: string;
}

/** `player` needs a token; `sign-up` needs the sign-up key, if there is one. */
export type Entry = 'anyone' | 'player' | 'sign-up';

/** Decides who gets into `/v1`: the token, then the rate limit, then the sign-up limit. */
export class Gate {
  private readonly requests: Counter;
  private readonly signUps: Counter;
  private readonly keyHash: Buffer | undefined;

  constructor({ rateLimit, signupLimit, signupKey }: GateSettings) {
    this.keyHash = signupKey === undefined ? undefined : Buffer.from(hashOf(signupKey));
    this.requests = new Counter(rateLimit, MINUTE_MS, `You may make ${rateLimit} requests a minute.`);
    this.signUps = new Counter(
      signupLimit,
      HOUR_MS,
      `Your address may sign up ${signupLimit} players an hour.`,
    );
  }

  async admit(call: Call, entry: Entry): Promise<void> {
    const { authorization } = call.request.headers;
    const token = authorization === undefined ? undefined : /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    const tokenHash = token === undefined ? null : hashOf(token);
    const keyHash = entry === 'sign-up' ? this.keyHash : undefined;
    if (tokenHash && !keyHash) call.player = await call.services.players.withToken(tokenHash);
    if (call.player) call.tokenHash = tokenHash;

    // Wrong tokens are counted too, against their address.
    await this.requests.count(call.player?.id ?? call.address);
    if (keyHash) {
      if (!tokenHash || !timingSafeEqual(Buffer.from(tokenHash), keyHash)) throw needsKey();
    } else if (authorization !== undefined && !call.player) {
      throw token === undefined ? malformedHeader() : wrongToken();
    }
    if (entry === 'player') playerOf(call);
    if (entry === 'sign-up') await this.countSignUp(call);
  }

  /** Only new players count, so a refusal gives its turn back. */
  private async countSignUp({ address, response }: Call): Promise<void> {
    await this.signUps.count(address);
    response.once('finish', () => response.statusCode >= 400 && void this.signUps.uncount(address));
  }
}

function needsKey(): Refusal {
  const detail =
    'Signing up here needs a key. Ask the operator for it, and send "Authorization: Bearer <key>".';
  return new Refusal('unauthenticated', detail);
}

function malformedHeader(): Refusal {
  return new Refusal(
    'unauthenticated',
    'The Authorization header must read "Bearer <token>". POST /v1/players gives you a token.',
  );
}
