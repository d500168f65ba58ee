import { once } from 'node:events';
import { createServer, IncomingMessage, type RequestListener, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Express } from 'express';
import { answerBrokenRequest } from './responses/errors';

/** Longer than a proxy's usual time-out, so that the proxy closes an idle connection first and loses no request. */
const KEEP_ALIVE_MS = 65_000;
const REQUEST_TIMEOUT_MS = 60_000;
const BACKLOG = 4096;
const GRACE_MS = 3000;

/** The listening socket. It is bound first, so that a busy port stops the start before the database is touched. */
export class Listener {
  private early: [IncomingMessage, ServerResponse][] = [];
  private handle: RequestListener = (request, response) => void this.early.push([request, response]);
  private readonly classes = {
    IncomingMessage: class extends IncomingMessage {},
    ServerResponse: class<Request extends IncomingMessage> extends ServerResponse<Request> {},
  };
  private readonly server = createServer(
    { ...this.classes, keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_TIMEOUT_MS },
    (request, response) => this.handle(request, response),
  ).on('clientError', answerBrokenRequest);

  /** Returns the port, which the system chooses if asked for 0. */
  async bind(port: number, host: string): Promise<number> {
    await once(this.server.listen({ port, host, backlog: BACKLOG }), 'listening');
    return (this.server.address() as AddressInfo).port; // Only a pipe has any other kind of address.
  }

  /** Requests that came early have been waiting for this. */
  serve(app: Express): void {
    // Express swaps the prototype of each request and response, which slows every later access to them,
    // Node's own too. When they are born with its prototypes, the swap changes nothing.
    app.request = Object.setPrototypeOf(this.classes.IncomingMessage.prototype, app.request);
    app.response = Object.setPrototypeOf(this.classes.ServerResponse.prototype, app.response);
    this.handle = app;
    for (const [request, response] of this.early.splice(0)) app(request, response);
  }

  /** Takes no new connections, and gives the requests in flight a moment to be answered. */
  async close(): Promise<void> {
    const { handle } = this;
    this.handle = (request, response) => handle(request, response.setHeader('Connection', 'close'));
    for (const [request] of this.early) request.destroy();
    const closed = new Promise((resolve) => this.server.close(resolve));
    const idle = setInterval(() => this.server.closeIdleConnections(), 20);
    const overdue = setTimeout(() => this.server.closeAllConnections(), GRACE_MS);
    await closed;
    clearInterval(idle);
    clearTimeout(overdue);
  }
}
