import type { Request, Response } from 'express';
import { ipKeyGenerator } from 'express-rate-limit';
import { type Caller, OPERATOR } from '../../services/caller';
import type { Budget } from '../../services/concurrency/budget';
import type { Services } from '../../services/services';
import type { Metrics } from '../monitoring';

/** What all requests have in common. */
export interface Shared {
  services: Services;
  metrics: Metrics;
}

/** One request to a controller. It is the `Caller` that services see. */
export class Call implements Caller {
  readonly services: Services;
  readonly metrics: Metrics;
  arrivedSince: number;
  player: Caller['player'] = null;
  tokenHash: string | null = null;
  operator = false;
  retry: Caller['retry'] = null;
  /** The route has a text rendering, and the request prefers it. */
  wantsText = false;
  /** Set by a controller whose answer is to be sent as text. */
  render: ((answer: never) => Promise<string>) | undefined;
  /** Kept for the log, as Express forgets a route's parameters when it throws. */
  readonly matchId: unknown;
  private aborter: AbortController | undefined;

  constructor(
    readonly request: Request,
    readonly response: Response,
    shared: Shared,
  ) {
    this.services = shared.services;
    this.metrics = shared.metrics;
    this.arrivedSince = shared.services.clocks.notedUpTo;
    this.matchId = request.route?.path.startsWith('/v1/matches/') ? request.params.id : undefined;
  }

  /** An IPv6 address counts as its network, since one machine may have all of it. */
  get address(): string {
    return ipKeyGenerator(this.request.ip ?? 'unknown');
  }

  /** Decides who is charged for this request. The gate must have looked its token up. */
  get budget(): Budget {
    return this.services.budgets.of(this.player?.id ?? (this.operator ? OPERATOR : this.address));
  }

  hangUp(): AbortSignal {
    if (!this.aborter) {
      const aborter = (this.aborter = new AbortController());
      if (this.response.destroyed) aborter.abort();
      // With a reason of our own, no stack trace is made for one.
      else this.response.once('close', () => this.budget.soon(() => aborter.abort('hung up')));
    }
    return this.aborter.signal;
  }
}

declare module 'express-serve-static-core' {
  interface Locals {
    requestId: string;
    /** Set once the request has matched an operation. */
    call?: Call;
  }
}
