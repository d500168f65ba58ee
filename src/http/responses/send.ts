import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isLarge } from '../../services/large-answers';
import type { StreamEvent } from '../../services/live/watching';
import type { Call } from '../routing/call';

export const JSON_TYPE = 'application/json; charset=utf-8';
export const TEXT = 'text/plain; charset=utf-8';
export const CSV = 'text/csv; charset=utf-8';

const HEARTBEAT_MS = 15_000;
const RECONNECT_MS = 1000;
/** An answer is dropped if its reader takes no bytes for this long, so that it cannot hold memory for ever. */
export const STALL = { ms: 30_000 };
/** A stall is noticed only between writes, so each write must be small enough for a slow reader. */
const WRITE_BYTES = 64 * 1024;

export function send(response: ServerResponse, type: string, body: string | Buffer): void {
  response.writeHead(response.statusCode, {
    'Content-Type': type,
    'Content-Length': Buffer.byteLength(body),
  });
  response.end(body);
  if (response.writableFinished) return;
  response
    .setTimeout(STALL.ms, () => drop(response))
    .prependOnceListener('finish', () => response.setTimeout(0));
}

/** What a controller returned: as JSON or as its rendering, and in pieces if it is large. */
export async function sendAnswer(call: Call, answer: unknown): Promise<void> {
  const { request, response, render, services } = call;
  if (response.statusCode === 204) return void response.end();
  if (!isLarge(answer)) {
    if (render) return send(response, TEXT, await render(answer as never)); // It is the renderer's own answer.
    return send(response, JSON_TYPE, JSON.stringify(answer));
  }
  // A write has happened by now, and can no longer be refused.
  const sent = request.method === 'POST' ? undefined : services.answers.admit(call);
  const pieces = render ? services.answers.text(call, answer, render) : services.answers.json(call, answer);
  await sendPieces(call, { 'Content-Type': render ? TEXT : JSON_TYPE }, pieces).finally(sent);
}

/**
 * Sends pieces as fast as the reader takes them. The headers wait for the first piece, so that a
 * refusal can still be answered as one.
 */
export async function sendPieces(
  call: Call,
  headers: Record<string, string>,
  pieces: AsyncIterable<Uint8Array>,
): Promise<void> {
  await write(call, headers, pieces);
  call.response.end();
}

/** Server-sent events, with a comment now and then so that proxies see the stream as alive. */
export async function sendEvents(call: Call, events: AsyncIterable<StreamEvent>): Promise<void> {
  const { response } = call;
  const headers = {
    'Content-Type': 'text/event-stream; charset=utf-8',
    'Cache-Control': 'no-cache, no-store, no-transform',
  };
  let idle = false;
  const heartbeat = setInterval(() => idle && response.write(': heartbeat\n\n'), HEARTBEAT_MS);
  try {
    for await (const event of events) {
      idle = false;
      if (!(await write(call, headers, framed(event, !response.headersSent)))) break;
      idle = true;
    }
    response.end();
  } finally {
    clearInterval(heartbeat);
  }
}

async function* framed({ id, json }: StreamEvent, first: boolean): AsyncGenerator<Uint8Array> {
  const head = Buffer.from(`${first ? `retry: ${RECONNECT_MS}\n` : ''}id: ${id}\nevent: update\ndata: `);
  const tail = Buffer.from('\n\n');
  if (Buffer.isBuffer(json)) return yield Buffer.concat([head, json, tail]);
  yield head;
  yield* json;
  yield tail;
}

/** False if no more is wanted: the reader has gone, has stalled, or asked only for the headers. */
async function write(
  call: Call,
  headers: Record<string, string>,
  pieces: AsyncIterable<Uint8Array>,
): Promise<boolean> {
  const { request, response } = call;
  for await (const piece of pieces) {
    // X-Accel-Buffering tells nginx to pass each piece on at once.
    if (!response.headersSent)
      response.writeHead(response.statusCode, { ...headers, 'X-Accel-Buffering': 'no' });
    if (request.method === 'HEAD') return false;
    for (let from = 0; from < piece.length; from += WRITE_BYTES) {
      if (!response.write(piece.subarray(from, from + WRITE_BYTES)) && !(await drained(call))) return false;
    }
  }
  return true;
}

async function drained(call: Call): Promise<boolean> {
  const stall = setTimeout(() => drop(call.response), STALL.ms);
  try {
    await once(call.response, 'drain', { signal: call.hangUp() });
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(stall);
  }
}

/** Resets the connection if it can. After a plain close, the system would keep the unsent bytes. */
function drop(response: ServerResponse): void {
  const { socket } = response;
  if (socket?.remotePort && !('encrypted' in socket)) socket.resetAndDestroy();
  else response.destroy();
}

const MOST_PIPELINED = 256;
const pipelined = new WeakMap<object, number>();

/**
 * Holds a pipelined request back until the answers before it have gone out. Its own could only pile up in memory,
 * and would never hear that the connection had closed.
 */
export function inItsTurn({ socket }: IncomingMessage, response: ServerResponse, next: () => void): void {
  if (response.socket) return next();
  const count = (more: number): number =>
    pipelined.set(socket, (pipelined.get(socket) ?? 0) + more).get(socket) ?? 0;
  if (count(1) > MOST_PIPELINED) return void socket.destroy();
  response.once('socket', () => {
    count(-1);
    // Node is still handing the socket over, and would finish an answer that is sent now twice.
    setImmediate(next);
  });
}
