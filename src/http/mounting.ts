import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Express } from 'express';

/** Works as a middleware of any version of Express, and as the listener of a plain server. */
export type Handler = (
  request: IncomingMessage,
  response: ServerResponse,
  next?: (error?: unknown) => void,
) => void;

/**
 * Parlor for use inside somebody's app. It is a plain function and not an Express app, so it behaves alike whether it
 * is given to `app.use`, put in a router or called from a function. `paths` are those that `app` serves.
 */
export function mountable(app: Express, paths: readonly string[]): Handler {
  const ours = patternOf(paths);
  return (request, response, next) => {
    // Before `app` sees it, as Express changes a request merely by routing it.
    if (next && !ours.test(pathOf(request))) return next();
    if (isOfExpress(request)) borrow(request, response, app);
    app(request, response);
  };
}

/** As Express matches them: in any letter case, and with or without a last slash. */
function patternOf(paths: readonly string[]): RegExp {
  const patterns = paths.map((path) =>
    path
      .replace(/\/$/, '')
      .replace(/[^\w/:]/g, '\\$&')
      .replace(/:\w+/g, '[^/]+'),
  );
  return new RegExp(`^(?:${[...new Set(patterns)].join('|')})/?$`, 'i');
}

/** A request that came by a proxy may name its host too. */
function pathOf({ url = '/' }: IncomingMessage): string {
  return url.replace(/^\w+:\/\/[^/?]*|[?#].*/gs, '');
}

function isOfExpress(request: IncomingMessage): request is IncomingMessage & { ip?: string } {
  return 'app' in request;
}

/** Takes a request over from the host app, and restores it after the answer for the host's own listeners, such as a logger. */
function borrow(request: IncomingMessage & { ip?: string }, response: ServerResponse, app: Express): void {
  // Unless Parlor was told which proxies to trust, the caller is whoever the host takes them for.
  if (!app.get('trust proxy'))
    Object.defineProperty(request, 'ip', { value: request.ip, configurable: true });
  const locals: object = Reflect.get(response, 'locals') ?? {};
  const [ofRequest, ofResponse] = [request, response].map(Object.getPrototypeOf);
  Object.assign(response, { locals: Object.create(locals) });
  response.prependOnceListener('finish', () => {
    Object.setPrototypeOf(request, ofRequest);
    Object.setPrototypeOf(Object.assign(response, { locals }), ofResponse);
  });
}
