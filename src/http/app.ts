import express, { type Express } from 'express';
import type { Logger } from 'pino';
import type { Spec } from '../contract/openapi';
import type { Services } from '../services/services';
import { mountApi, noSuchRoute } from './api';
import { answerErrors } from './errors';
import type { GateSettings } from './gate';
import { crossOrigin, dataHeaders } from './headers';
import { Metrics } from './metrics';
import { observe } from './observe';
import { mountPages } from './pages';

export interface HttpSettings extends GateSettings {
  corsOrigins: '*' | string[];
  /** As Express takes it: a number of hops, or addresses. */
  trustProxy: false | number | string[];
}

export function createApp(spec: Spec, services: Services, settings: HttpSettings, log: Logger): Express {
  const app = express();
  const metrics = new Metrics(() => services.load());
  app.disable('x-powered-by');
  app.set('trust proxy', settings.trustProxy);
  app.use(observe(log, metrics), dataHeaders, crossOrigin(settings.corsOrigins));
  mountApi(app, spec, services, metrics, settings);
  mountPages(app, spec);
  app.use((request) => {
    throw noSuchRoute(request);
  });
  app.use(answerErrors(log));
  return app;
}
