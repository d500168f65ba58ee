import { timingSafeEqual } from 'node:crypto';
import { MemoryStore, type Options } from 'express-rate-limit';
import type { Operation } from '../../contract/openapi';
import { Refusal } from '../../contract/problems';
import { playerOf, refuseIfSuspended, wrongToken } from '../../services/caller';
import { Quota } from '../../services/concurrency/quota';
import { hashOf } from '../../services/players/tokens';
import type { Call } from '../routing/call';
import { MOST_BYTES } from './body';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** How many bytes of request bodies one caller may have waiting for answers. Each request counts as at least `least`. */
const BODIES = { each: 16 * 1024 * 1024, least: 8 * 1024 };

export interface GateSettings {
  rateLimit: number;
  signupLimit: number;
  signupKey?: string;
  operatorKey?: string;
}

/** As the spec has it: the caller must satisfy one entry, and an empty entry is satisfied by no token at all. */
export type Security = NonNullable<Operation['security']>;

/** Whom a route lets in. */
export interface Admission {
  anyone: boolean;
  players: boolean;
  operator: boolean;
  signsUp: boolean;
  /** A token that no longer works may repeat the request that ended it. */
  formerTokens: boolean;
}

export function admissionOf(security: Security, formerTokens = false): Admission {
  // A scheme that is not known here, or that has scopes, admits nobody.
  const takes = (scheme: string): boolean =>
    security.some((entry) => Object.keys(entry).length === 1 && entry[scheme]?.length === 0);
  const anyone = security.some((entry) => Object.keys(entry).length === 0);
  return {
    anyone,
    players: takes('bearer'),
    operator: takes('operator'),
    signsUp: takes('signupKey'),
    formerTokens,
  };
}

/** Decides who gets in: the token, then the rate limit, then the sign-up limit. */
export class Gate {
  private readonly requests: RateLimit;
  private readonly signUps: RateLimit;
  private readonly bodies = new Quota({
    each: BODIES.each,
    tooManyOfYours: () =>
      new Refusal('rate-limited', 'You have too many writes in progress. Wait for some to finish.', {
        retryAfter: 2,
      }),
  });
  private readonly signupHash: Buffer | undefined;
  private readonly operatorHash: Buffer | undefined;

  constructor({ rateLimit, signupLimit, signupKey, operatorKey }: GateSettings) {
    [this.signupHash, this.operatorHash] = [signupKey, operatorKey].map((key) =>
      key === undefined ? undefined : Buffer.from(hashOf(key)),
    );
    this.requests = new RateLimit(rateLimit, MINUTE_MS, `You may make ${rateLimit} requests a minute.`);
    this.signUps = new RateLimit(
      signupLimit,
      HOUR_MS,
      `Your address may sign up ${signupLimit} players an hour.`,
    );
  }

  async admit(call: Call, admission: Admission): Promise<void> {
    const { method, headers } = call.request;
    const { authorization } = headers;
    const token = authorization === undefined ? undefined : /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    const tokenHash = token === undefined ? null : hashOf(token);
    const is = (keyHash: Buffer | undefined): boolean =>
      keyHash !== undefined && tokenHash !== null && timingSafeEqual(Buffer.from(tokenHash), keyHash);
    const keyed = admission.signsUp && this.signupHash !== undefined;
    call.operator = is(this.operatorHash);
    if (tokenHash && !keyed && !call.operator) call.player = await call.services.players.withToken(tokenHash);
    const mayRepeat =
      admission.formerTokens && tokenHash !== null && !call.operator && 'idempotency-key' in headers;
    if (call.player || call.operator || mayRepeat) call.tokenHash = tokenHash;

    // Wrong tokens are counted too, against their address.
    await this.requests.count(call.budget.who);
    if (call.operator) return void (admission.anyone || admission.operator || playerOf(call));
    if (keyed) {
      if (!is(this.signupHash)) throw needsKey();
    } else if (authorization !== undefined && !call.player) {
      if (mayRepeat) return;
      throw token === undefined ? malformedHeader() : wrongToken();
    }
    if (method !== 'GET' && method !== 'HEAD') refuseIfSuspended(call);
    if (admission.signsUp) return this.countSignUp(call);
    if (admission.anyone) return;
    playerOf(call);
    if (!admission.players)
      throw new Refusal('forbidden', "This route needs the operator's key, not a player's token.");
  }

  /** A write holds its body for as long as it waits. Returns what ends that. */
  countBody(call: Call): () => void {
    const { 'content-length': length = 0, 'transfer-encoding': chunked } = call.request.headers;
    const bytes = Math.min(chunked ? Infinity : Number(length), MOST_BYTES);
    return this.bodies.take(call.budget.who, Math.max(bytes, BODIES.least));
  }

  /** Only new players count: a repeat does not, and a refusal gives its turn back. */
  private async countSignUp(call: Call): Promise<void> {
    const { address, request, response, services } = call;
    if (await services.tokens.repeatsSignUp(call, request.get('Idempotency-Key'))) return;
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

/**
 * A rate limit in fixed windows. It uses express-rate-limit's store without its middleware, which would
 * give a sign-up back to a caller who hangs up before the answer.
 */
class RateLimit {
  private readonly store = new MemoryStore();

  /** `rule` is the sentence that a refusal starts with. */
  constructor(
    private readonly limit: number,
    windowMs: number,
    private readonly rule: string,
  ) {
    this.store.init({ windowMs } as Options); // The store reads no other option.
  }

  async count(key: string): Promise<void> {
    const { totalHits, resetTime } = await this.store.increment(key);
    if (totalHits <= this.limit) return;
    await this.uncount(key);
    const retryAfter = Math.max(1, Math.ceil(((resetTime?.getTime() ?? 0) - Date.now()) / 1000));
    throw new Refusal('rate-limited', `${this.rule} Try again in ${retryAfter} s.`, { retryAfter });
  }

  uncount(key: string): Promise<void> {
    return this.store.decrement(key);
  }
}
