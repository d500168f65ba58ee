import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PASSED_ON = ['accept', 'authorization', 'content-type', 'idempotency-key'];

/**
 * Stands before the real server. A test sets `handle(request, pass)`, which returns `{ status, type, body }`,
 * or `null` to hang up. `pass` asks the real server.
 */
export function useGoBetween(server) {
  const between = {};
  async function pass({ method, url, headers, body }) {
    const response = await fetch(server.url + url, { method, headers, body: body || undefined });
    return {
      status: response.status,
      type: response.headers.get('Content-Type'),
      body: await response.text(),
    };
  }
  const listener = createServer(async (request, response) => {
    const headers = Object.fromEntries(
      Object.entries(request.headers).filter(([name]) => PASSED_ON.includes(name)),
    );
    const { method, url } = request;
    const answer = await between.handle({ method, url, headers, body: await text(request) }, pass);
    if (answer) response.writeHead(answer.status, { 'Content-Type': answer.type }).end(answer.body);
    else response.destroy();
  });
  beforeAll(async () => {
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    between.url = `http://127.0.0.1:${listener.address().port}`;
  });
  afterAll(() => void listener.close().closeAllConnections());
  return between;
}
