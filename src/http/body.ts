import type { IncomingMessage } from 'node:http';
import { decodeText } from '../contract/decoding';
import { invalid, Refusal } from '../contract/problems';

const MOST_BYTES = 128 * 1024;

/** Reads a body as text whatever its Content-Type says, which `curl -d` gets wrong. */
export async function readBody(request: IncomingMessage): Promise<string> {
  const { 'content-length': length, 'content-encoding': encoding = 'identity' } = request.headers;
  if (Number(length) > MOST_BYTES) throw tooLarge();
  if (encoding !== 'identity')
    throw invalid('Content-Encoding', 'must be left out; send the body uncompressed');
  return decodeText(await bytesOf(request), 'body');
}

/** Filters in the body of a GET would be ignored. Some clients send `{}` with every request, which says nothing. */
export function refuseBody({ headers }: IncomingMessage): void {
  if (Number(headers['content-length']) > '{}'.length)
    throw invalid('body', 'must be left out of a GET; put parameters in the query, as curl -G does');
}

/** Refuses as soon as the limit is passed. Express's own reader would first wait for all the rest. */
function bytesOf(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const cutOff = (): void => reject(invalid('body', 'must be sent whole'));
    if (request.destroyed) return cutOff();
    const chunks: Buffer[] = [];
    let size = 0;
    const collect = (chunk: Buffer): void => {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= MOST_BYTES) return;
      request.off('data', collect);
      reject(tooLarge());
    };
    request.on('data', collect);
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', cutOff);
  });
}

function tooLarge(): Refusal {
  return new Refusal('too-large', `A body may have at most ${MOST_BYTES / 1024} KiB. Send less.`);
}
