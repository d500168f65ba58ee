import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pino } from 'pino';
import supertest from 'supertest';
import { templateOf } from '../../scripts/spec/template';
import { readControllers } from '../../scripts/tsoa';
import { createApp } from '../../src/http/app';
import { readSettings } from '../../src/server/settings';
import { useServer } from '../support/server';

// Controllers that the product does not have, built and served as its own are.

const GENERATED = join(__dirname, '../../src/http/generated');
const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** The table of routes imports from beside `src/http/generated`, so it is written at that depth. */
async function build(methods) {
  mkdirSync(join(__dirname, 'generated'), { recursive: true });
  const folder = mkdtempSync(join(__dirname, 'generated', 'trial-'));
  folders.push(folder);
  writeFileSync(
    join(folder, 'controller.ts'),
    `import { Body, Delete, Extension, Get, Header, Middlewares, Patch, Path, Put, Queries, Query, Request, Response, Route, Security, SuccessResponse } from '@tsoa/runtime';
     import { Controller } from '${relative(folder, join(GENERATED, '../routing/controller')).replaceAll('\\', '/')}';
     export interface Note { text: string }
     export interface Many { texts: string[] }
     @Route('notes')
     export class NotesController extends Controller { ${methods} }`,
  );
  return { draft: await readControllers(join(folder, 'controller.ts'), folder), folder };
}

describe('what the router honours', () => {
  const server = useServer();
  let api, token, serve, spec;
  beforeAll(async () => {
    const { draft, folder } = await build(`
      @Patch('{id}') @Security('bearer') edit(@Path() id: string, @Body() note: Note): Note { return { text: id + note.text }; }
      @Delete('{id}') @Security('bearer') async remove(@Path() id: string): Promise<void> { void id; }
      @Get('first') first(@Queries() query: Note): Note { return query; }`);
    const { routes } = await import(join(folder, 'routes'));
    spec = templateOf(draft);
    serve = (served) =>
      supertest(
        createApp(served, server.running.services, readSettings({}), pino({ level: 'silent' }), routes).app,
      );
    api = serve(spec);
    ({ token } = await server.signUp());
  }, 180_000);
  const signed = (request) => request.auth(token, { type: 'bearer' });

  test('a PATCH has its body read and checked', async () => {
    await signed(api.patch('/notes/a')).send('text=b').expect(200, { text: 'ab' });
    await signed(api.patch('/notes/a')).send({ text: 1 }).expect(400);
  });

  test('a DELETE that returns nothing is a 204, in the spec too', async () => {
    await signed(api.delete('/notes/a')).expect(204, '');
    expect(spec.paths['/notes/{id}'].delete.responses[204].content).toBeUndefined();
  });

  test('a token is demanded outside /v1 too', async () => {
    await api.delete('/notes/a').expect(401);
    await api.delete('/notes/a').auth('wrong', { type: 'bearer' }).expect(401);
  });

  test.each([[{ janitor: [] }], [{ bearer: ['write'] }], [{ bearer: [], janitor: [] }]])(
    '%j admits nobody',
    async (entry) => {
      const altered = structuredClone(spec);
      altered.paths['/notes/{id}'].delete.security = [entry];
      await serve(altered).delete('/notes/a').expect(401);
      await signed(serve(altered).delete('/notes/a')).expect(403);
    },
  );

  test('a required query parameter is required', async () => {
    await api.get('/notes/first').expect(400);
    await api.get('/notes/first?text=a').expect(200, { text: 'a' });
  });

  test('Allow and CORS name the methods, and a fixed path does not hide those of a wider one', async () => {
    await api.post('/notes/a').expect(405).expect('Allow', 'PATCH, DELETE');
    await signed(api.delete('/notes/first')).expect(204);
    const { headers } = await api.options('/notes/a').set('Origin', 'http://localhost').expect(204);
    expect(headers['access-control-allow-methods']).toMatch(/PATCH,DELETE/);
  });
});

test('all else stops the build, each with a line', async () => {
  const cases = [
    [`@Security('janitor')`, '', 'there is no security scheme janitor'],
    [`@Security('bearer', ['write'])`, '', 'scopes are not supported'],
    [`@Security({ bearer: [], signupKey: [] })`, '', 'each @Security must name one scheme'],
    [`@Middlewares(() => {})`, '', '@Middlewares is not supported'],
    [`@Response(404, 'Gone')`, '', '@Response is not supported'],
    [`@SuccessResponse(204, 'Nothing')`, '', '204 goes with returning nothing'],
    [`@Extension('x-parlor', { txet: true })`, '', 'x-parlor has no txet'],
    ['', '@Query() text: string', '@Query is not supported'],
    ['', '@Request() request: Note', '@Request is not supported'],
    ['', '@Header() needed: string', 'cannot check needed'],
    ['', '@Queries() lists: Many', 'cannot check lists'],
  ];
  const methods = cases.map(
    ([decorator, parameter], index) =>
      `@Get('${index}') ${decorator} get${index}(${parameter}): Note { return { text: '' }; }`,
  );
  const { message } = await build([...methods, `@Put() put(): void {}`].join('\n')).catch((error) => error);
  const faults = [...cases.map(([, , fault]) => fault), '@Put is not supported'];
  expect(faults.filter((fault) => !message.includes(fault))).toEqual([]);
}, 180_000);
