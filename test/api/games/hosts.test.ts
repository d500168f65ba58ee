import { once } from 'node:events';
import { createServer } from 'node:http';
import express5 from 'express';
import express4 from 'express4';
import supertest from 'supertest';
import { createParlor } from '../../../src/library/server';
import { Client, eventually } from '../../support/client';
import { emptyDatabase } from '../../support/database';

let database, parlor, listener, origin, host, ada, played;
let addresses = 0;
const inside = { url: '' };

beforeAll(async () => {
  database = await emptyDatabase();
  parlor = await createParlor({ databaseUrl: database.url, signupLimit: 1 });
  host = parlor.handler;
  listener = createServer((request, response) => host(request, response)).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  inside.url = origin = `http://127.0.0.1:${listener.address().port}`;
  ada = await new Client(inside).signUp('Ada');
  played = await ada.create({ game: 'rock-paper-scissors', options: { rounds: 3 } });
  await ada.resign(played.id);
});
afterAll(async () => {
  await parlor.close();
  listener.close();
  await database.drop();
});

test('as the listener of a plain server, it answers every path itself', async () => {
  for (const path of ['/mine', '/v1/mine'])
    expect((await supertest(origin).get(path).expect(404)).body.code).toBe('not-found');
});

const WAYS = {
  directly: (handler) => handler,
  'through a router': (handler, express) => express.Router().use(handler),
  'through a function': (handler) => (request, response, next) => handler(request, response, next),
  'through an app of its own': (handler, express) => express().use(handler),
};
const HOSTS = Object.entries({ 4: express4, 5: express5 }).flatMap(([version, express]) =>
  Object.keys(WAYS).flatMap((way) => ['/', '/club'].map((at) => [version, way, at, express])),
);

describe.each(HOSTS)('mounted in Express %s %s at %s', (_, way, at, express) => {
  const base = at === '/' ? '' : at;
  const logged = [];
  const stateOf = (request, response) => ({
    ip: request.ip,
    title: request.app.get('title'),
    locals: { ...response.locals },
    greeting: request.greeting(),
  });
  const asHostLeftIt = (ip) => ({ ip, title: 'Club', locals: { requestId: 'own' }, greeting: 'hello' });

  beforeAll(() => {
    host = express().set('trust proxy', 1).set('title', 'Club').use(express.json());
    host.request.greeting = () => 'hello';
    host.use((request, response, next) => {
      response.locals.requestId = 'own';
      response.on('finish', () => logged.push(stateOf(request, response)));
      next();
    });
    host.use(at, WAYS[way](parlor.handler, express));
    host.use((request, response) => {
      const { app, query, body } = request;
      response.json({ ...stateOf(request, response), isHost: app === host, query, body });
    });
    inside.url = origin + base;
  });

  test("what is not Parlor's goes on to the host untouched", async () => {
    for (const path of ['/mine', '/v1/mine', '/v1', '/v1/players/Ada/mine', '/docs/mine', '/v1/%ff']) {
      const { body, headers } = await supertest(origin)
        .post(`${base}${path}?a=1`)
        .set('X-Forwarded-For', '192.0.2.1')
        .send({ b: 2 })
        .expect(200);
      expect(body).toEqual({ ...asHostLeftIt('192.0.2.1'), isHost: true, query: { a: '1' }, body: { b: 2 } });
      expect(Object.keys(headers).filter((name) => /security|access-control|request-id/.test(name))).toEqual(
        [],
      );
    }
  });

  test('its own paths are served, in any letter case, and a query is read from the URL', async () => {
    const found = (rounds) => ada.read(`/v1/results?game=rock-paper-scissors&options[rounds]=${rounds}`);
    expect([(await found(3)).items, (await found(5)).items]).toMatchObject([[{ matchId: played.id }], []]);
    const { body, headers } = await ada.post('/v1/matches', { game: 'pseudo-war' }).expect(201);
    expect(headers.location).toBe(`${base}/v1/matches/${body.id}`);
    await supertest(inside.url)
      .get('/V1/Games/')
      .expect(200)
      .expect(/pseudo-war/);
    await supertest(inside.url).put('/v1/matches').expect(405);
    await supertest(inside.url).get('/').expect(200).expect('Content-Type', /html/);
  });

  test("callers are told apart by the host's trust proxy, and the host's log finds the request as it left it", async () => {
    const [one, other] = [1, 2].map(() => `198.51.100.${++addresses}`);
    const signUp = (address) => supertest(inside.url).post('/v1/players').set('X-Forwarded-For', address);
    await signUp(one).expect(201);
    await signUp(one).expect(429);
    await signUp(other).expect(201);
    await eventually(() => logged.some(({ ip }) => ip === other));
    expect(logged.at(-1)).toEqual(asHostLeftIt(other));
  });
});
