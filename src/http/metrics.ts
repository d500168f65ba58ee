import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Load } from '../services/services';

/** What `/metrics` shows. */
export class Metrics {
  readonly registry = new Registry();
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
      ['holds', 'parlor_open_streams', 'Open streams and waits.'],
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
