import type { Express, Request, RequestHandler, Response } from 'express';
import { answersText, type Spec } from '../../contract/openapi';
import { admissionOf, type Gate } from '../requests/gate';
import { type Input, Inputs } from '../requests/inputs';
import { noSuchRoute, refuseMethod } from '../responses/errors';
import { sendAnswer } from '../responses/send';
import { Call, type Shared } from './call';
import type { Controller } from './controller';

/** One controller method. tsoa writes the list of them, from routes.hbs; scripts/controllers.ts says what they may use. */
export interface Route {
  method: 'get' | 'post' | 'patch' | 'delete';
  /** In Express's form: `/v1/matches/:id`. */
  path: string;
  status: number | undefined;
  controller: new (call: Call) => Controller;
  action: string;
  /** Where each argument comes from. */
  parameters: { in: 'path' | 'queries' | 'body' | 'header'; name: string }[];
}

/** Anyone may ask under `/v1`, but is counted, and must not send a wrong token. */
const ANYONE = admissionOf([{}, { bearer: [] }]);

/** The token that sent one of these no longer works when it is repeated. */
const REVOKE_OWN_TOKEN = ['replaceToken', 'erasePlayer'];

/** Mounts the controllers. The spec says, for each, who may call it and what it accepts. */
export function mountApi(
  app: Express,
  routes: readonly Route[],
  spec: Spec,
  gate: Gate,
  shared: Shared,
): void {
  const inputs = new Inputs(spec);
  const begin = (request: Request, response: Response): Call =>
    (response.locals.call = new Call(request, response, shared));

  function handlerOf(route: Route): RequestHandler {
    const operation = spec.paths[route.path.replace(/:(\w+)/g, '{$1}')]?.[route.method];
    if (!operation) throw new Error(`The spec lacks ${route.method} ${route.path}. Run "npm run build".`);
    const { security = [], responses } = operation;
    const admission = admissionOf(security, REVOKE_OWN_TOKEN.includes(route.action));
    const read = inputs.readerOf(route.method, operation);
    const hasText = answersText(operation);
    const status = route.status ?? ('204' in responses ? 204 : 200);
    const changesMatch = route.method === 'post' && route.path.startsWith('/v1/matches/:id/');
    return async (request, response) => {
      const call = begin(request, response);
      call.wantsText = hasText && prefersText(request);
      const dealtWith = changesMatch
        ? shared.services.clocks.noteArrival(String(request.params.id), call, () => request.complete)
        : undefined;
      let answer: unknown;
      let bodyDropped: (() => void) | undefined;
      try {
        if (security.length > 0) await gate.admit(call, admission);
        if (route.method !== 'get') bodyDropped = gate.countBody(call);
        const input = await read(call);
        response.statusCode = status;
        answer = await invoke(route, call, input);
      } finally {
        dealtWith?.();
        bodyDropped?.();
      }
      if (!response.headersSent) await sendAnswer(call, answer);
    };
  }

  // `/players/me` must be tried before `/players/:name`, and a colon sorts before any letter.
  const paths = [...new Set(routes.map((route) => route.path))].sort().reverse();
  // Express tries one route after another, and most requests are moves.
  const rankOf = ({ action, path }: Route): number => (action === 'makeMove' ? -1 : paths.indexOf(path));
  for (const route of routes.toSorted(
    (a, b) => Number(b.method === 'post') - Number(a.method === 'post') || rankOf(a) - rankOf(b),
  ))
    app[route.method](route.path, handlerOf(route));
  for (const path of paths) {
    // A method that `/players/me` lacks is served by `/players/:name`.
    const served = routes.filter((route) =>
      new RegExp(`^${route.path.replace(/:\w+/g, '[^/]+')}$`).test(path),
    );
    const methods = served.flatMap(({ method }) =>
      method === 'get' ? ['GET', 'HEAD'] : [method.toUpperCase()],
    );
    app.route(path).all(async (request, response) => {
      if (path.startsWith('/v1/')) await gate.admit(begin(request, response), ANYONE);
      refuseMethod(request, response, [...new Set(methods)]);
    });
  }
  app.use('/v1', async (request, response) => {
    await gate.admit(begin(request, response), ANYONE);
    throw noSuchRoute(request);
  });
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
