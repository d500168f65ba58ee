import { Extension, Get, Route, Tags } from '@tsoa/runtime';
import type { Health } from '../../contract/types';
import { Controller } from '../routing/controller';
import { send } from '../responses/send';

@Route()
@Tags('Server')
export class ServerController extends Controller {
  /**
   * Answers 200 if the database can be read.
   * @summary Check the server's health
   */
  @Get('healthz')
  @Extension('x-parlor', { problems: ['unavailable'] })
  getHealth(): Promise<Health> {
    return this.services.health();
  }

  /**
   * This node's figures, in Prometheus's text format.
   * @summary Read the metrics
   */
  @Get('metrics')
  @Extension('x-parlor', { streams: { 'text/plain': '' } })
  async getMetrics(): Promise<void> {
    const { registry } = this.call.metrics;
    send(this.call.response, registry.contentType, await registry.metrics());
  }
}
