import { setTimeout as sleep } from 'node:timers/promises';
import express, { type Express } from 'express';
import type { Logger } from 'pino';
import type { Spec } from '../contract/openapi';
import { unavailable } from '../contract/problems';
import type { Services } from '../services/services';
import { routes } from './generated/routes';
import { Metrics, observe } from './monitoring';
import { type Handler, mountable } from './mounting';
import { Gate, type GateSettings } from './requests/gate';
import { answerErrors, noSuchRoute } from './responses/errors';
import { crossOrigin, setDataHeaders } from './responses/headers';
import { Pages } from './responses/pages';
import { inItsTurn } from './responses/send';
import { mountApi } from './routing/router';

export interface HttpSettings extends GateSettings {
  corsOrigins: '*' | string[];
  /** As Express takes it: a number of hops, or addresses. */
  trustProxy: false | number | string[];
}

export interface HttpApp {
  /** For a server that is Parlor's alone. */
  app: Express;
  /** For use inside somebody's app. */
  handler: Handler;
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
  app.set('trust proxy', settings.trustProxy);

  const observed = observe(log, metrics);
  const allowOrigins = crossOrigin(settings.corsOrigins);
  let draining = false;
  // One layer, as Express spends on each about as much as these take together.
  app.use((request, response, next) => {
    const begin = (): void => {
      observed(request, response);
      setDataHeaders(response);
      allowOrigins(request, response, () =>
        next(draining ? unavailable('The server is stopping. Try again soon.') : undefined),
      );
    };
    // Only reads wait here, as a clock would not know of a waiting move. The token has not been looked up yet.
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
  return { app, handler: mountable(app, [...table.map(({ path }) => path), ...pages.paths]), drain };
}
