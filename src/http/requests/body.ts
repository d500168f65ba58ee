import type { IncomingMessage } from 'node:http';
import type { Request } from 'express';
import { checkEscapes, decodeText, MOST_DEPTH } from '../../contract/decoding';
import { excerpt, invalid, Refusal } from '../../contract/problems';

export const MOST_BYTES = 128 * 1024;

/** Reads a body as text whatever its Content-Type says, which `curl -d` gets wrong. */
export async function readBody(request: Request): Promise<string> {
  const { 'content-length': length, 'content-encoding': encoding = 'identity' } = request.headers;
  if (Number(length) > MOST_BYTES) throw tooLarge();
  if (encoding !== 'identity')
    throw invalid('Content-Encoding', 'must be left out; send the body uncompressed');
  return request.readableEnded ? takenBody(request) : decodeText(await bytesOf(request), 'body');
}

/** The app that we are mounted in has read the body already. A parsed form cannot be told from notation or JSON. */
function takenBody(request: Request): string {
  const body: unknown = request.body;
  if (request.headers['content-length'] === '0') return '';
  if (
    body === undefined ||
    (typeof body === 'object' && !Buffer.isBuffer(body) && !request.is(['json', '+json']))
  ) {
    throw invalid(
      'body',
      'must be sent as application/json, because the app that hosts Parlor has parsed it as a form',
    );
  }
  const text = Buffer.isBuffer(body)
    ? decodeText(body, 'body')
    : typeof body === 'string'
      ? body
      : JSON.stringify(body);
  if (Buffer.byteLength(text) > MOST_BYTES) throw tooLarge();
  return text;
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

/** Pairs cannot spell `{}`, so a blank seat, or a blank player in it, is a seat that anyone may take. */
const SEAT_OR_PLAYER = /^(seats\.\d+)(\.player)?$/;

type Branch = Map<string, Branch | string[]>;

/**
 * Reads form pairs into nested fields, all text: `options.rounds=5`, `seats.1.player=Ada` or
 * `seats[1].player=Ada`. A repeated name makes a list.
 */
export function parseForm(text: string): unknown {
  if (/^--\S+\s+content-disposition:/i.test(text))
    throw invalid('body', 'must be JSON or form pairs, not multipart: use curl -d in place of -F');
  if (!/^[^\s"'[=&][^=&]*=/.test(text)) {
    throw invalid(
      'body',
      'must be a JSON object, which starts with {, or form pairs such as game=tic-tac-toe',
    );
  }
  checkEscapes(text, 'body');
  const root: Branch = new Map();
  for (const [name, value] of new URLSearchParams(text)) {
    const path = name.replace(/\[(\w+)\]/g, '.$1');
    const openSeat = value === '' ? SEAT_OR_PLAYER.exec(path)?.[1] : undefined;
    const node = nodeAt(root, openSeat ?? path, openSeat ? new Map() : [], name);
    if (Array.isArray(node)) node.push(value);
  }
  return plain(root, []);
}

/** What is at the path already, which must be of the same kind as `empty`; or else `empty`, put there. */
function nodeAt(root: Branch, path: string, empty: Branch | string[], name: string): Branch | string[] {
  const parts = path.split('.');
  if (parts.length > MOST_DEPTH) throw invalid(excerpt(name), `must be nested at most ${MOST_DEPTH} deep`);
  let node: Branch | string[] = root;
  for (const [index, part] of parts.entries()) {
    if (Array.isArray(node)) throw valueAndFields(name);
    const next: Branch | string[] = node.get(part) ?? (index === parts.length - 1 ? empty : new Map());
    node.set(part, next);
    node = next;
  }
  if (Array.isArray(node) !== Array.isArray(empty)) throw valueAndFields(name);
  return node;
}

function valueAndFields(name: string): Error {
  return invalid(excerpt(name), 'must not be given both as a value and with fields of its own');
}

function plain(node: Branch | string[], path: readonly string[]): unknown {
  if (Array.isArray(node)) return node.length === 1 ? node[0] : node;
  if (path.length === 0 || node.size === 0 || ![...node.keys()].every((key) => /^\d+$/.test(key)))
    return Object.fromEntries([...node].map(([key, child]) => [key, plain(child, [...path, key])]));
  return Array.from({ length: node.size }, (_, index) => {
    const item = node.get(String(index));
    if (item) return plain(item, [...path, String(index)]);
    const list = excerpt(path.join('.'));
    throw invalid(list, `must be numbered from 0 with no gaps, and ${list}.${index} is missing`);
  });
}
