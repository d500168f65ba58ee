import { setTimeout as sleep } from 'node:timers/promises';
import express, { type Express } from 'express';
import type { Logger } from 'pino';
import type { Spec } from '../contract/openapi';

import type { Services } from '../services/services';
import { routes } from './generated/routes';
import { Metrics, observe } from './monitoring';
import { Gate, type GateSettings } from './requests/gate';
import { answerErrors, noSuchRoute } from './responses/errors';
import { crossOrigin, setDataHeaders } from './responses/headers';
import { Pages } from './responses/pages';
import { inItsTurn } from './responses/send';
import { mountApi } from './routing/router';
import { unavailable } from '../contract/problems';

export interface HttpSettings extends GateSettings {
  corsOrigins: '*' | string[];
  /** As Express takes it: a number of hops, or addresses. */
  trustProxy: false | number | string[];
}

export interface HttpApp {
  app: Express;
  /** Refuses all later requests, and gives those in flight this long to be answered. */
  drain(ms: number): Promise<void>;
}

export function createApp(
  spec: Spec,
  services: Services,
  settings: HttpSettings,
  log: Logger,
  table = routes,
): HttpApp {
  const app = express();
  const metrics = new Metrics(() => services.load());
  const pages = new Pages(spec);
  app.disable('x-powered-by');
  // Left unset, it is taken from the app that this one is mounted in.
  if (settings.trustProxy) app.set('trust proxy', settings.trustProxy);

  // Inside somebody's app, what is not ours is theirs to answer.
  let mounted = false;
  app.once('mount', () => (mounted = true));
  const ours = new Set([...table.map(({ path }) => path), ...pages.paths].map(firstSegment));
  const observed = observe(log, metrics);
  const allowOrigins = crossOrigin(settings.corsOrigins);
  let draining = false;
  // One layer, as Express spends on each about as much as these take together.
  app.use((request, response, next) => {
    if ((mounted || request.baseUrl) && !ours.has(firstSegment(request.path))) return next('router');
    const begin = (): void => {
      observed(request, response);
      setDataHeaders(response);
      allowOrigins(request, response, () =>
        next(draining ? unavailable('The server is stopping. Try again soon.') : undefined),
      );
    };
    // A write is never put off here, where no clock would know of it. A reader's token has not been looked up yet.
    inItsTurn(request, response, () => {
      if (request.method !== 'GET') return begin();
      services.budgets
        .of(`reader ${request.headers.authorization?.slice(0, 40) ?? request.ip}`)
        .soon(() => response.destroyed || begin());
    });
  });
  mountApi(app, table, spec, new Gate(settings), { services, metrics });
  pages.mount(app);
  app.use((request) => {
    throw noSuchRoute(request);
  });
  app.use(answerErrors(log));

  async function drain(ms: number): Promise<void> {
    draining = true;
    for (const until = Date.now() + ms; metrics.inFlight > 0 && Date.now() < until;) await sleep(10);
  }
  return { app, drain };
}

/** Express matches paths whatever their letter case. */
function firstSegment(path: string): string {
  return path.split('/', 2)[1]?.toLowerCase() ?? '';
}
