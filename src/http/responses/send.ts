import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { StreamEvent } from '../../services/live/watching';
import type { Call } from '../routing/call';

export const JSON_TYPE = 'application/json; charset=utf-8';
export const TEXT = 'text/plain; charset=utf-8';

const HEARTBEAT_MS = 15_000;
const RECONNECT_MS = 1000;
/** A reader that takes nothing for this long is dropped, so that it cannot keep its place for ever. */
const STALL_MS = 120_000;

export function send(response: ServerResponse, type: string, body: string): void {
  response.writeHead(response.statusCode, {
    'Content-Type': type,
    'Content-Length': Buffer.byteLength(body),
  });
  response.end(body);
}

/**
 * Sends pieces as fast as the reader takes them. The headers wait for the first piece, so that a
 * refusal can still be answered as one.
 */
export async function sendPieces(
  call: Call,
  headers: Record<string, string>,
  pieces: AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const { request, response } = call;
  for await (const piece of pieces) {
    // X-Accel-Buffering tells nginx to pass each piece on at once.
    if (!response.headersSent) response.writeHead(200, { ...headers, 'X-Accel-Buffering': 'no' });
    if (request.method === 'HEAD') break;
    if (!response.write(piece) && !(await drained(call))) return;
  }
  response.end();
}

async function drained(call: Call): Promise<boolean> {
  const timer = setTimeout(() => call.response.destroy(), STALL_MS);
  try {
    await once(call.response, 'drain', { signal: call.hangUp() });
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}

/** Server-sent events, with a comment now and then so that proxies see the stream as alive. */
export async function sendEvents(call: Call, events: AsyncIterable<StreamEvent>): Promise<void> {
  const { response } = call;
  async function* frames(): AsyncGenerator<string> {
    for await (const { id, update } of events) {
      const retry = response.headersSent ? '' : `retry: ${RECONNECT_MS}\n`;
      yield `${retry}id: ${id}\nevent: update\ndata: ${JSON.stringify(update)}\n\n`;
    }
  }
  const heartbeat = setInterval(
    () => response.headersSent && response.write(': heartbeat\n\n'),
    HEARTBEAT_MS,
  );
  try {
    const headers = {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-cache, no-store, no-transform',
    };
    await sendPieces(call, headers, frames());
  } finally {
    clearInterval(heartbeat);
  }
}
