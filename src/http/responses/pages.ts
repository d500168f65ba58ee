import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Express, Request, RequestHandler } from 'express';
import type { Spec } from '../../contract/openapi';
import { refuseMethod } from './errors';
import { pageHeaders } from './headers';
import { JSON_TYPE, send } from './send';

/** Where the build puts the web client. */
const WEB_CLIENT = join(__dirname, '../../../dist/web');
const SWAGGER_UI = dirname(require.resolve('swagger-ui-dist/package.json'));

/** `/docs` and `/docs/` are one page, so its links start from the root, and not from where it is. */
const docsPage = (prefix: string): string => `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Parlor API</title>
  <link rel="icon" href="data:," />
  <link rel="stylesheet" href="${prefix}/docs/swagger-ui.css" />
  <main id="docs"></main>
  <script src="${prefix}/docs/swagger-ui-bundle.js"></script>
  <script src="${prefix}/docs/start.js"></script>
</html>
`;

const DOCS_START = `SwaggerUIBundle({
  url: new URL('../openapi.json', document.currentScript.src).pathname,
  dom_id: '#docs',
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
`;

/** The web client, the spec and its documentation. None of them needs the internet. */
export class Pages {
  private readonly handlers = new Map<string, RequestHandler>();

  constructor(spec: Spec) {
    const file =
      (root: string, name: string): RequestHandler =>
      (_request, response) =>
        response.sendFile(name, { root });
    const made =
      (type: string, body: (prefix: string) => string): RequestHandler =>
      (request, response) =>
        send(response, type, body(prefixOf(request)));
    const index = file(WEB_CLIENT, 'index.html');
    const specAt = (prefix: string): string =>
      JSON.stringify({ ...spec, servers: spec.servers.map((server) => ({ ...server, url: prefix || '/' })) });

    for (const name of readdirSync(WEB_CLIENT)) this.handlers.set(`/${name}`, file(WEB_CLIENT, name));
    for (const name of ['swagger-ui.css', 'swagger-ui-bundle.js'])
      this.handlers.set(`/docs/${name}`, file(SWAGGER_UI, name));
    this.handlers
      .set('/openapi.json', made(JSON_TYPE, specAt))
      .set('/docs', made('text/html; charset=utf-8', docsPage))
      .set(
        '/docs/start.js',
        made('text/javascript; charset=utf-8', () => DOCS_START),
      )
      .set('/', (request, response, next) => {
        // The client's links are relative, so under a prefix its address must end with a slash.
        const [path = '', query] = request.originalUrl.split(/(\?.*)/s);
        if (path.endsWith('/')) index(request, response, next);
        else response.redirect(308, `${prefixOf(request)}/${query ?? ''}`);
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

/** Where we are mounted. A prefix with a parameter in it is the caller's text, so it is made safe for a page. */
function prefixOf({ baseUrl }: Request): string {
  return baseUrl
    .replace(/^[/\\]+/, '/')
    .replace(/["'<>&\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}
