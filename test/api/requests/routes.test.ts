import { connect } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { Client } from '../../support/client';
import { operations, spec } from '../../support/conformance';
import { useServer } from '../../support/server';
import { create } from '../tournaments/steps';

const server = useServer({ OPERATOR_KEY: 'key' });
const { guest } = server;
let ada;
let matchId;
let tournamentId;
beforeAll(async () => {
  ada = await server.signUp('Ada');
  matchId = (await ada.create({ game: 'pseudo-war' })).id;
  tournamentId = (await create(ada)).id;
});

const urlOf = (path) =>
  path.replace(
    /\{(\w+)\}/g,
    (_, name) =>
      ({
        id: path.startsWith('/v1/tournaments') ? tournamentId : matchId,
        game: 'pseudo-war',
        name: 'Ada',
        number: 1,
      })[name],
  );
/** A URL that is ready for one more parameter, after those that it requires. */
const askOf = (path) => `${urlOf(path)}?${path === '/v1/stats/groups' ? 'by=day&' : ''}`;
const versioned = operations.filter(({ path }) => path.startsWith('/v1/'));
const takes = (name) => (entry) => entry.operation.parameters.some((parameter) => parameter.name === name);
const cursorOf = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

describe.each(versioned)('$method $path', ({ method, path, operation }) => {
  test('refuses a wrong token', async () => {
    const stranger = new Client(server, { token: `${ada.token}0` });
    expect((await stranger.request(method, urlOf(path)).expect(401)).body.code).toBe('unauthenticated');
  });

  test('refuses an unknown query parameter', async () => {
    const caller = operation.security.every(({ operator }) => operator)
      ? new Client(server, { token: 'key' })
      : ada;
    const { body } = await caller.request(method, `${askOf(path)}colour=red`).expect(400);
    expect(body.errors).toEqual([{ field: 'colour', message: expect.stringContaining('not known') }]);
  });
});

test('every POST needs a token, but for signing up and fairness tests', async () => {
  const open = [];
  for (const { method, path } of versioned.filter(({ method }) => method === 'post')) {
    if ((await guest.request(method, urlOf(path))).status !== 401) open.push(path);
  }
  expect(open.sort()).toEqual(['/v1/games/{game}/fairness-tests', '/v1/players']);
});

describe.each(versioned.filter(takes('cursor')))('the list $path', ({ path }) => {
  test('says what limit accepts', async () => {
    for (const limit of ['undefined', '', '0', '-1', '201', '1.5', '1e2', '0x10']) {
      expect((await ada.get(`${askOf(path)}limit=${limit}`).expect(400)).body.errors).toEqual([
        { field: 'limit', message: 'must be an integer from 1 to 200' },
      ]);
    }
    await ada.get(`${askOf(path)}limit=200`).expect(200);
  });

  test('refuses a cursor that it did not give', async () => {
    const forged = [null, ['other', 1], ['results', { finishedAt: 1e99, number: 1 }], ['moves', -1]];
    for (const cursor of ['', 'null', 'undefined', '%00', ...forged.map(cursorOf)]) {
      const { body } = await ada.get(`${askOf(path)}cursor=${cursor}`).expect(400);
      expect(body.errors).toEqual([{ field: 'cursor', message: expect.stringContaining('nextCursor') }]);
    }
  });
});

test.each([
  ['/v1/results?tag=a&tag=b', 'tag', /once/],
  ['/v1/results?rated=yes', 'rated', /true or false/],
  ['/v1/results?game=chess', 'game', /tic-tac-toe/],
  ['/v1/results?player=Zo%EB', 'query', /UTF-8/],
  ['/v1/results?label=a%00', 'label', /NUL/],
  ['/v1/results?__proto__=1', '__proto__', /not known/],
  ['/v1/players/Zo%EB', 'path', /UTF-8/],
  ['/v1/matches/{id}/rounds/first', 'number', /integer/],
])('%s is refused, naming %s', async (path, field, accepts) => {
  const { body } = await guest.get(urlOf(path)).expect(400);
  expect(body.errors).toEqual([{ field, message: expect.stringMatching(accepts) }]);
});

test.each(['/nothing', '/v1', '/v1/nothing', '/v2/games', '/v1/games/chess', '/v1/matches/a%00', '/docs/x'])(
  '%s is a 404 problem',
  async (path) => {
    expect((await guest.get(path).expect(404)).body.code).toBe('not-found');
  },
);

test.each([
  ['delete', '/v1/matches', 'GET, HEAD, POST'],
  ['put', '/v1/players', 'GET, HEAD, POST'],
  ['put', '/v1/players/me', 'DELETE, GET, HEAD, PATCH'],
  ['post', '/healthz', 'GET, HEAD'],
  ['post', '/docs', 'GET, HEAD'],
])('%s %s is a 405 that lists what is allowed', async (method, path, allowed) => {
  const { headers } = await guest.request(method, path).expect(405);
  expect(headers.allow.split(', ').sort().join(', ')).toBe(allowed);
});

test('a wrong token is a 401 even where there is no such route or method', async () => {
  const stranger = new Client(server, { token: 'wrong' });
  await stranger.get('/v1/nothing').expect(401);
  await stranger.request('delete', '/v1/games').expect(401);
  await stranger.get('/healthz').expect(200);
});

describe('asking for text', () => {
  test('gets errors as a line of text, with their code', async () => {
    const { text, type } = await guest.get('/v1/results?limit=0').accept('text/plain').expect(400);
    expect([type, text]).toEqual([
      'text/plain',
      'limit must be an integer from 1 to 200. (invalid-request)\n',
    ]);
  });

  test("never echoes a caller's control characters to the terminal", async () => {
    for (const path of ['/v1/games/%1B[2J%E2%80%AE', '/v1/games?%1B[2J=1']) {
      expect((await guest.get(path).accept('text/plain')).text).toMatch(
        /^[^\p{Cc}\u202E]*\[2J[^\p{Cc}\u202E]*\n$/u,
      );
    }
  });

  test.each([
    ['/v1/games', '*/*', 'application/json'],
    ['/v1/games', 'application/json, text/plain, */*', 'application/json'],
    ['/v1/games', 'text/html,*/*;q=0.8', 'application/json'],
    ['/v1/games', 'application/json;q=0.5, text/plain', 'text/plain'],
    ['/v1/games', 'text/plain; charset=UTF-8', 'text/plain'],
    ['/v1/games', 'Text/Plain', 'text/plain'],
    ['/healthz', 'text/plain', 'application/json'],
  ])('%s with Accept: %s answers %s', async (path, accept, type) => {
    expect((await guest.get(path).set('Accept', accept).expect(200)).type).toBe(type);
  });
});

test.each([
  ['a space in its URL', 'GET /v1/players/Ada L HTTP/1.1', 'invalid-request'],
  ['a URL of 20 KB', `GET /v1/results?label=${'x'.repeat(20_000)} HTTP/1.1`, 'too-large'],
])('a request with %s still gets a problem', async (_, line, code) => {
  const socket = connect(new URL(server.url).port, '127.0.0.1');
  socket.write(`${line}\r\nHost: localhost\r\n\r\n`);
  const [head, body] = (await textOf(socket)).split('\r\n\r\n');
  expect(head).toContain('application/problem+json');
  expect(JSON.parse(body).code).toBe(code);
});

describe('outside /v1', () => {
  test('/healthz says that the database answers', async () => {
    expect(await guest.read('/healthz')).toEqual({ status: 'ok', writable: true });
  });

  test('/openapi.json is the committed spec, for the server that serves it', async () => {
    expect(await guest.read('/openapi.json')).toEqual({
      ...spec,
      servers: [{ ...spec.servers[0], url: '/' }],
    });
  });

  test('/docs loads everything from this server', async () => {
    const { text } = await guest.get('/docs').expect(200).expect('Content-Type', /html/);
    const links = [...text.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, link]) => link);
    expect(links).toHaveLength(3);
    for (const link of links) {
      expect(link).toMatch(/^\/docs\//);
      await guest.get(link).expect(200);
    }
  });
});
