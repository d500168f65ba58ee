import type { Express, Request, RequestHandler, Response } from 'express';
import type { Operation, Spec } from '../contract/openapi';
import { quoted, Refusal } from '../contract/problems';
import type { Services } from '../services/services';
import { Call } from './call';
import { type Entry, Gate, type GateSettings } from './gate';
import { routes } from './generated/routes';
import { type Input, Inputs } from './inputs';
import type { Metrics } from './metrics';
import type { Route } from './route';
import { JSON_TYPE, send } from './send';

/** Mounts the controllers. The spec says, for each, who may call it and what it accepts. */
export function mountApi(
  app: Express,
  spec: Spec,
  services: Services,
  metrics: Metrics,
  settings: GateSettings,
): void {
  const gate = new Gate(settings);
  const inputs = new Inputs(spec);
  const begin = (request: Request, response: Response): Call =>
    (response.locals.call = new Call(request, response, services, metrics));

  function handlerOf(route: Route): RequestHandler {
    const operation = spec.paths[route.path.replace(/:(\w+)/g, '{$1}')]?.[route.method];
    if (!operation) throw new Error(`The spec lacks ${route.method} ${route.path}. Run "npm run spec".`);
    const entry = entryOf(operation);
    const read = inputs.readerOf(route.method, operation);
    const hasText = operation.responses['400']?.content?.['text/plain'] !== undefined;
    return async (request, response) => {
      const call = begin(request, response);
      call.wantsText = hasText && prefersText(request);
      if (entry) await gate.admit(call, entry);
      const input = await read(call);
      response.statusCode = route.status ?? 200;
      const body = await invoke(route, call, input);
      if (!response.headersSent) send(response, JSON_TYPE, JSON.stringify(body));
    };
  }

  // `/players/me` must be tried before `/players/:name`, and a colon sorts before any letter.
  for (const path of [...new Set(routes.map((route) => route.path))].sort().reverse()) {
    const served = routes.filter((route) => route.path === path);
    const mounted = app.route(path);
    for (const route of served) mounted[route.method](handlerOf(route));
    const methods = served.flatMap(({ method }) => (method === 'get' ? ['GET', 'HEAD'] : ['POST']));
    mounted.all(async (request, response) => {
      if (path.startsWith('/v1/')) await gate.admit(begin(request, response), 'anyone');
      refuseMethod(request, response, methods);
    });
  }
  app.use('/v1', async (request, response) => {
    await gate.admit(begin(request, response), 'anyone');
    throw noSuchRoute(request);
  });
}

export function refuseMethod(request: Request, response: Response, allowed: readonly string[]): never {
  response.setHeader('Allow', allowed.join(', '));
  throw new Refusal('method-not-allowed', `This route takes ${allowed.join(', ')}, not ${request.method}.`);
}

export function noSuchRoute(request: Request): Refusal {
  return new Refusal(
    'not-found',
    `There is no route ${quoted(request.baseUrl + request.path)}. /docs lists them all.`,
  );
}

/** `null` outside `/v1`, where tokens and limits play no part. */
function entryOf({ security = [] }: Operation): Entry | null {
  if (security.length === 0) return null;
  if (security.some((schemes) => 'signupKey' in schemes)) return 'sign-up';
  return security.every((schemes) => 'bearer' in schemes) ? 'player' : 'anyone';
}

function prefersText(request: Request): boolean {
  const asked = request.headers.accept?.toLowerCase().includes('text/') ?? false;
  return (
    asked && request.accepts('application/json', 'text/plain; charset=utf-8') === 'text/plain; charset=utf-8'
  );
}

function invoke({ controller: Made, action, parameters }: Route, call: Call, input: Input): unknown {
  const controller = new Made(call);
  const values = parameters.map(({ in: source, name }) => {
    if (source === 'path') return input.path[name];
    if (source === 'header') return call.request.get(name);
    return source === 'body' ? input.body : input.query;
  });
  return Reflect.apply(Reflect.get(controller, action), controller, values);
}
