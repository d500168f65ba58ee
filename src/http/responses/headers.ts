import type { ServerResponse } from 'node:http';
import cors from 'cors';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

/** `origins` is `*` or a list. */
export function crossOrigin(origins: '*' | string[]): RequestHandler {
  return cors({
    origin: origins,
    methods: 'GET,HEAD,POST,PATCH,DELETE',
    allowedHeaders: 'Authorization,Content-Type,Idempotency-Key,Last-Event-ID,X-Request-Id,Cache-Control',
    exposedHeaders: 'Location,Retry-After,X-Request-Id',
    maxAge: 86_400,
  });
}

/** For data, which depends on its viewer and must never be run or framed. Pages add their own to these. */
export function setDataHeaders(response: ServerResponse): void {
  response.setHeader('Cache-Control', 'no-store');
  response.setHeader('Content-Security-Policy', "default-src 'none'; frame-ancestors 'none'");
  response.setHeader('X-Content-Type-Options', 'nosniff');
}

/** Parlor speaks plain HTTP, often on a classroom's network. Demanding HTTPS is for the proxy that offers it. */
export const pageHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    directives: {
      upgradeInsecureRequests: null,
      fontSrc: ["'self'"],
      styleSrc: ["'self'", "'unsafe-inline'"],
    },
  },
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
  originAgentCluster: false,
});
