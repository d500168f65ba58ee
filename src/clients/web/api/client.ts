import createClient from 'openapi-fetch';
import type { paths } from '../../generated/api';
import { forget, session } from './session';

/** Typed by the spec, and the only way in which this client calls the server, which may be under a prefix. */
export const api = createClient<paths, `application/${string}json`>({
  baseUrl: new URL('.', location.href).href,
  fetch: fetchAsPlayer,
});

const ANSWER_MS = 15_000;

let clockOffset = 0;

/** The server's time, as deadlines go by its clock and this device's may be wrong. */
export function serverNow(): number {
  return Date.now() + clockOffset;
}

export type Bearer = { Authorization: string };

export function bearer(token: string): Bearer {
  return { Authorization: `Bearer ${token}` };
}

async function fetchAsPlayer(request: Request): Promise<Response> {
  const token = request.headers.has('Authorization') ? undefined : session.value?.token;
  if (token) request.headers.set('Authorization', bearer(token).Authorization);
  const response = await (request.headers.has('Idempotency-Key') ? fetchInTime(request) : fetch(request));
  noteTime(response);
  if (!token || response.status !== 401) return response;
  forget(token);
  if (request.method !== 'GET') return response;
  // Reading is public, so the page can still be shown.
  request.headers.delete('Authorization');
  return fetchAsPlayer(request);
}

/** A connection may go silent, as when a phone changes networks. A change that is safe to repeat does not wait on it. */
function fetchInTime(request: Request): Promise<Response> {
  const line = new AbortController();
  const timer = setTimeout(() => line.abort(), ANSWER_MS);
  return fetch(request, { signal: line.signal }).finally(() => clearTimeout(timer));
}

function noteTime({ headers }: Response): void {
  // The header is cut to whole seconds, so a small difference says nothing.
  const offset = Date.parse(headers.get('Date') ?? '') + 500 - Date.now();
  if (!Number.isNaN(offset)) clockOffset = Math.abs(offset) > 2000 ? offset : 0;
}
