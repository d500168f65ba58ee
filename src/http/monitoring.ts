import { randomUUID } from 'node:crypto';
import type { Request, Response } from 'express';
import type { Logger } from 'pino';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { ID_PATTERN } from '../services/ids';
import type { Load } from '../services/services';

/** What `/metrics` shows. */
export class Metrics {
  readonly registry = new Registry();
  /** The requests that have begun, and not ended. */
  inFlight = 0;
  private readonly requests = new Histogram({
    name: 'parlor_request_duration_seconds',
    help: 'Requests, and how long they took. Streams and waits count when they end.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.registry],
  });

  constructor(load: () => Load) {
    const registers = [this.registry];
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    const gauges: [keyof Load, string, string][] = [
      ['streams', 'parlor_open_streams', 'Open streams and waits.'],
      ['jobs', 'parlor_heavy_jobs', 'Exports, statistics, simulations and fairness tests under way.'],
      ['queuedWrites', 'parlor_queued_writes', 'Writes that wait for the next commit.'],
    ];
    for (const [key, name, help] of gauges) {
      const gauge: Gauge = new Gauge({ name, help, registers, collect: () => gauge.set(load()[key]) });
    }
    const commits: Counter = new Counter({
      name: 'parlor_commits_total',
      help: 'Transactions synced to disk.',
      registers,
      collect() {
        commits.reset();
        commits.inc(load().commits);
      },
    });
  }

  observe(method: string, route: string, status: number, seconds: number): void {
    this.requests.observe({ method, route, status }, seconds);
  }
}

const REQUEST_ID = /^[\w-]{1,64}$/;

/**
 * Gives each request an id, a log line and a measurement. The line names the route's pattern, never
 * the URL, a header or a body: those may hold a token or a throw.
 */
export function observe(log: Logger, metrics: Metrics): (request: Request, response: Response) => void {
  return (request, response) => {
    const began = performance.now();
    const given = request.headers['x-request-id'];
    const requestId = typeof given === 'string' && REQUEST_ID.test(given) ? given : randomUUID();
    // Kept, since an app that we are mounted in gets its own back when the answer has gone.
    const { locals } = response;
    locals.requestId = requestId;
    response.setHeader('X-Request-Id', requestId);
    metrics.inFlight++;
    response.on('close', () => {
      metrics.inFlight--;
      const ms = performance.now() - began;
      const { method } = request;
      const route: string = request.route?.path ?? 'other';
      // 499 is nginx's name for a caller who left before the answer.
      const status = response.headersSent ? response.statusCode : 499;
      const id = locals.call?.matchId;
      const matchId = typeof id === 'string' && ID_PATTERN.test(id) ? id : undefined;
      const playerId = locals.call?.player?.id;
      metrics.observe(method, route, status, ms / 1000);
      log.info(
        { requestId, method, route, status, ms: Math.round(ms * 10) / 10, matchId, playerId },
        'request',
      );
    });
  };
}
