import { dirname, join } from 'node:path';
import express, { type Express, type RequestHandler } from 'express';
import type { Spec } from '../contract/openapi';
import { refuseMethod } from './api';
import { pageHeaders } from './headers';
import { JSON_TYPE, send } from './send';

/** Where the build puts the web client. */
const WEB_CLIENT = join(__dirname, '../../dist/web');
const SWAGGER_UI = dirname(require.resolve('swagger-ui-dist/package.json'));

const DOCS_PAGE = `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>Parlor API</title>
  <link rel="icon" href="data:," />
  <link rel="stylesheet" href="/docs/swagger-ui.css" />
  <main id="docs"></main>
  <script src="/docs/swagger-ui-bundle.js"></script>
  <script src="/docs/start.js"></script>
</html>
`;

const DOCS_START = `SwaggerUIBundle({
  url: '/openapi.json',
  dom_id: '#docs',
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
});
`;

/** The web client, the spec and its documentation. None of them needs the internet. */
export function mountPages(app: Express, spec: Spec): void {
  const revalidated: RequestHandler = (_request, response, next) => {
    response.setHeader('Cache-Control', 'no-cache');
    next();
  };
  const serve = (path: string, handler: RequestHandler): void => {
    app
      .route(path)
      .get(handler)
      .all((request, response) => refuseMethod(request, response, ['GET', 'HEAD']));
  };
  const fixed = (path: string, type: string, body: string): void =>
    serve(path, (_request, response) => send(response, type, body));
  const file = (path: string, root: string, name: string): void =>
    serve(path, (_request, response) => response.sendFile(name, { root }));

  app.use(pageHeaders, revalidated);
  fixed('/openapi.json', JSON_TYPE, JSON.stringify(spec));
  fixed('/docs', 'text/html; charset=utf-8', DOCS_PAGE);
  fixed('/docs/start.js', 'text/javascript; charset=utf-8', DOCS_START);
  for (const name of ['swagger-ui.css', 'swagger-ui-bundle.js']) file(`/docs/${name}`, SWAGGER_UI, name);
  file('/', WEB_CLIENT, 'index.html');
  app.use(express.static(WEB_CLIENT, { redirect: false }));
}
