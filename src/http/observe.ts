import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import { ID_PATTERN } from '../services/ids';
import type { Metrics } from './metrics';

const REQUEST_ID = /^[\w-]{1,64}$/;

/**
 * Gives each request an id, a log line and a measurement. The line names the route's pattern, never
 * the URL, a header or a body: those may hold a token or a throw.
 */
export function observe(log: Logger, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const began = performance.now();
    const given = request.headers['x-request-id'];
    const requestId = typeof given === 'string' && REQUEST_ID.test(given) ? given : randomUUID();
    response.locals.requestId = requestId;
    response.setHeader('X-Request-Id', requestId);
    response.on('close', () => {
      const ms = performance.now() - began;
      const { method } = request;
      const route: string = request.route?.path ?? 'other';
      // 499 is nginx's name for a caller who left before the answer.
      const status = response.headersSent ? response.statusCode : 499;
      const id = response.locals.call?.matchId;
      const matchId = typeof id === 'string' && ID_PATTERN.test(id) ? id : undefined;
      const playerId = response.locals.call?.player?.id;
      metrics.observe(method, route, status, ms / 1000);
      log.info(
        { requestId, method, route, status, ms: Math.round(ms * 10) / 10, matchId, playerId },
        'request',
      );
    });
    next();
  };
}
