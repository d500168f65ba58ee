import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** For load: a request that is not checked against the spec, at a third of the cost of `fetch`. */
export async function plainRequest(url, { body, ...options } = {}) {
  // A connection that breaks during the answer fails the reading of it too.
  const sent = request(url, options).on('error', () => {});
  const [response] = await once(sent.end(body), 'response');
  return { status: response.statusCode, text: await text(response) };
}
