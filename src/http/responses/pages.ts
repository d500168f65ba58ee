import { hash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Express, Request, RequestHandler } from 'express';
import { LRUCache } from 'lru-cache';
import type { Spec } from '../../contract/openapi';
import { refuseMethod } from './errors';
import { pageHeaders } from './headers';
import { send } from './send';

/** Where the build puts the web client, and the reference that `/docs` shows. */
const WEB_CLIENT = join(__dirname, '../../../dist/web');
const REFERENCE = join(WEB_CLIENT, '../docs');

/** `/docs` and `/docs/` are one page, so its links start from the root, and not from where it is. */
const docsPage = (prefix: string): string => `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Parlor API</title>
  <link rel="icon" href="${prefix}/docs/logo.svg" />
  <link rel="stylesheet" href="${prefix}/docs/reference.css" />
  <script type="module" src="${prefix}/docs/reference.js"></script>
  <body></body>
</html>
`;

/** A file's bytes in each encoding, and the tag by which a browser asks whether it has changed. */
interface Asset {
  etag: string;
  bodies: Record<(typeof ENCODINGS)[number], Buffer>;
}

const ENCODINGS = ['br', 'gzip', 'identity'] as const;

/** Compressed off the main thread, once. */
async function assetOf(content: string | Promise<Buffer>): Promise<Asset> {
  const identity = Buffer.from(await content);
  const [br, gzipped] = await Promise.all([
    promisify(brotliCompress)(identity, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
    promisify(gzip)(identity),
  ]);
  return { etag: `W/"${hash('sha256', identity, 'base64url')}"`, bodies: { br, gzip: gzipped, identity } };
}

/** The web client, the spec and its documentation. None of them needs the internet. */
export class Pages {
  private readonly handlers = new Map<string, RequestHandler>();

  constructor(spec: Spec) {
    const specAt = (prefix: string): string =>
      JSON.stringify({ ...spec, servers: spec.servers.map((server) => ({ ...server, url: prefix || '/' })) });
    const file = (root: string, name: string): RequestHandler =>
      served(extname(name), () => readFile(join(root, name)), false);
    const index = file(WEB_CLIENT, 'index.html');

    for (const name of readdirSync(WEB_CLIENT)) this.handlers.set(`/${name}`, file(WEB_CLIENT, name));
    for (const name of readdirSync(REFERENCE)) this.handlers.set(`/docs/${name}`, file(REFERENCE, name));
    this.handlers
      .set('/openapi.json', served('json', specAt, true))
      .set('/docs', served('html', docsPage, true))
      .set('/', (request, response, next) => {
        // The client's links are relative, so under a prefix its address must end with a slash.
        const [path = '', query] = request.originalUrl.split(/(\?.*)/s);
        if (path.endsWith('/')) return index(request, response, next);
        response.redirect(308, `${prefixOf(request)}/${query ?? ''}`);
      });
  }

  get paths(): string[] {
    return [...this.handlers.keys()];
  }

  mount(app: Express): void {
    app.use(pageHeaders, (_request, response, next) => {
      response.setHeader('Cache-Control', 'no-cache');
      next();
    });
    for (const [path, handler] of this.handlers) {
      app
        .route(path)
        .get(handler)
        .all((request, response) => refuseMethod(request, response, ['GET', 'HEAD']));
    }
  }
}

function served(
  type: string,
  content: (prefix: string) => string | Promise<Buffer>,
  byPrefix: boolean,
): RequestHandler {
  const assets = new LRUCache<string, Asset>({
    max: 8,
    fetchMethod: (prefix) => assetOf(content(prefix)),
    ignoreFetchAbort: true,
  });
  return async (request, response) => {
    const { etag, bodies } = await assets.forceFetch(byPrefix ? prefixOf(request) : '');
    response.vary('Accept-Encoding').set('ETag', etag);
    if (request.fresh) return void response.status(304).end();
    const accepted = request.acceptsEncodings([...ENCODINGS]);
    const encoding = ENCODINGS.find((one) => one === accepted) ?? 'identity';
    if (encoding !== 'identity') response.set('Content-Encoding', encoding);
    send(response, String(response.type(type).get('Content-Type')), bodies[encoding]);
  };
}

/** Where we are mounted. A prefix with a parameter in it is the caller's text, so it is made safe for a page. */
function prefixOf({ baseUrl }: Request): string {
  return baseUrl
    .replace(/^[/\\]+/, '/')
    .replace(/["'<>&\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}
