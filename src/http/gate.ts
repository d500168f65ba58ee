import { timingSafeEqual } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import { type AugmentedRequest, rateLimit } from 'express-rate-limit';
import { Refusal } from '../contract/problems';
import { playerOf, wrongToken } from '../services/caller';
import { hashOf } from '../services/players/tokens';
import type { Call } from './call';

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
  private readonly countRequest: (call: Call) => Promise<void>;
  private readonly countSignUp: (call: Call) => Promise<void>;
  private readonly keyHash: Buffer | undefined;

  constructor({ rateLimit: requests, signupLimit: signUps, signupKey }: GateSettings) {
    this.keyHash = signupKey === undefined ? undefined : Buffer.from(hashOf(signupKey));
    this.countRequest = counter(
      `You may make ${requests} requests a minute.`,
      (call) => call.player?.id ?? call.address,
      {
        limit: requests,
        windowMs: MINUTE_MS,
      },
    );
    this.countSignUp = counter(
      `Your address may sign up ${signUps} players an hour.`,
      (call) => call.address,
      {
        limit: signUps,
        windowMs: HOUR_MS,
        skipFailedRequests: true,
      },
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
    await this.countRequest(call);
    if (keyHash) {
      if (!tokenHash || !timingSafeEqual(Buffer.from(tokenHash), keyHash)) throw needsKey();
    } else if (authorization !== undefined && !call.player) {
      throw token === undefined ? malformedHeader() : wrongToken();
    }
    if (entry === 'player') playerOf(call);
    if (entry === 'sign-up') await this.countSignUp(call);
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

function counter(
  rule: string,
  keyOf: (call: Call) => string,
  options: { limit: number; windowMs: number; skipFailedRequests?: boolean },
): (call: Call) => Promise<void> {
  const limiter: RequestHandler = rateLimit({
    ...options,
    legacyHeaders: false,
    validate: false,
    keyGenerator: (_request: Request, { locals: { call } }: Response) => (call ? keyOf(call) : ''),
    handler(request, _response, next) {
      // The library has just put its figures on the request.
      const resetTime = (request as AugmentedRequest).rateLimit?.resetTime?.getTime() ?? 0;
      const retryAfter = Math.max(1, Math.ceil((resetTime - Date.now()) / 1000));
      next(new Refusal('rate-limited', `${rule} Try again in ${retryAfter} s.`, { retryAfter }));
    },
  });
  return ({ request, response }) =>
    new Promise(
      (resolve, reject) =>
        void limiter(request, response, (error?: unknown) => (error ? reject(error) : resolve())),
    );
}
