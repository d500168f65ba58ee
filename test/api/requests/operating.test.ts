import { connect } from 'node:net';
import { isOutage } from '../../../src/store/failures';
import { Client, eventually } from '../../support/client';
import { useServer } from '../../support/server';

/** A request as a proxy would pass it on. Tests that use it keep apart by their addresses. */
const from = (address, request) => request.set('X-Forwarded-For', address);

async function statusesOf(count, send) {
  const statuses = [];
  for (let index = 0; index < count; index++) statuses.push((await send(index)).status);
  return statuses;
}

describe('RATE_LIMIT, behind one proxy', () => {
  const server = useServer({ RATE_LIMIT: '3', TRUST_PROXY: '1' });
  const games = (address, client = server.guest) => from(address, client.get('/v1/games'));

  test('refuses an address past its limit, says when to return, and spares other addresses', async () => {
    expect(await statusesOf(3, () => games('192.0.2.1'))).toEqual([200, 200, 200]);
    const { headers, body } = await games('192.0.2.1').expect(429).expect('Access-Control-Allow-Origin', '*');
    expect(body.detail).toContain('3 requests a minute');
    expect(Number(headers['retry-after'])).toBeGreaterThan(0);
    expect(Number(headers['retry-after'])).toBeLessThanOrEqual(60);
    await games('192.0.2.2').expect(200);
  });

  test('counts each player alone, wherever they call from', async () => {
    const [ada, grace] = [await server.signUp(), await server.signUp()];
    expect(await statusesOf(4, (index) => games(`198.51.100.${index}`, ada))).toEqual([200, 200, 200, 429]);
    await games('198.51.100.3', grace).expect(200);
  });

  test('counts wrong tokens against their address', async () => {
    const guess = (index) => games('192.0.2.3', new Client(server, { token: `guess${index}` }));
    expect(await statusesOf(4, guess)).toEqual([401, 401, 401, 429]);
  });

  test('believes only the address that the proxy added', async () => {
    expect((await statusesOf(4, (index) => games(`203.0.113.${index}, 192.0.2.4`))).at(-1)).toBe(429);
  });

  test('counts an IPv6 network as one address', async () => {
    expect((await statusesOf(4, (index) => games(`2001:db8::${index + 1}`))).at(-1)).toBe(429);
  });

  test('leaves health checks and metrics alone', async () => {
    await statusesOf(4, () => games('192.0.2.5'));
    for (const path of ['/healthz', '/metrics']) await from('192.0.2.5', server.guest.get(path)).expect(200);
  });
});

describe('SIGNUP_LIMIT, with no proxy trusted', () => {
  const server = useServer({ SIGNUP_LIMIT: '2' });

  test('counts new players only, whatever address or token the caller claims', async () => {
    const ada = await server.signUp('Ada');
    const names = ['Ada', '!', 'Grace', 'Alan'];
    const signUp = (index) => from(`192.0.2.${index}`, ada.post('/v1/players', { name: names[index] }));
    expect(await statusesOf(4, signUp)).toEqual([409, 400, 201, 429]);
    await ada.get('/v1/players/Alan').expect(404);
  });
});

describe('SIGNUP_LIMIT, for a caller who hangs up before the answer', () => {
  const server = useServer({ SIGNUP_LIMIT: '1' });

  test('counts the sign-up all the same', async () => {
    const socket = connect(new URL(server.url).port, '127.0.0.1');
    socket.end('POST /v1/players HTTP/1.1\r\nHost: localhost\r\n\r\n').resume();
    await eventually(() => server.logs.some((line) => line.includes('/v1/players')));
    await server.guest.post('/v1/players').expect(429);
  });

  test('a read that goes on after the server has stopped is an outage, and no bug', async () => {
    const { store } = server.running;
    await server.restart();
    expect(await store.players.withIds(['nobody']).catch(isOutage)).toBe(true);
  });
});

describe('SIGNUP_KEY', () => {
  const server = useServer({ SIGNUP_KEY: 'open-sesame' });
  const keyHolder = new Client(server, { token: 'open-sesame' });

  test("signing up takes the key, and not a player's token", async () => {
    const ada = await keyHolder.signUp();
    for (const client of [server.guest, ada, new Client(server, { token: 'open-sesam' })]) {
      expect((await client.post('/v1/players').expect(401)).body.detail).toContain('key');
    }
    await ada.create({ game: 'tic-tac-toe' });
  });

  test('the key is no token anywhere else, and is never logged', async () => {
    await keyHolder.get('/v1/games').expect(401);
    expect(server.logs.join()).not.toContain('open-sesame');
  });
});

const preflight = (server, origin) =>
  server.guest
    .request('options', '/v1/matches')
    .set({ Origin: origin, 'Access-Control-Request-Method': 'POST' })
    .expect(204);

describe('CORS_ORIGINS', () => {
  const server = useServer({ CORS_ORIGINS: 'https://a.example, https://b.example' });

  test.each([
    ['https://b.example', 'https://b.example'],
    ['https://b.example.net', undefined],
  ])('%s is allowed as %s', async (origin, allowed) => {
    const answers = [await preflight(server, origin), await server.guest.get('/v1/no').set('Origin', origin)];
    for (const { headers } of answers) {
      expect(headers['access-control-allow-origin']).toBe(allowed);
      expect(headers.vary).toContain('Origin');
    }
  });
});

describe('by default', () => {
  const server = useServer();
  const { guest } = server;

  async function lineOf({ headers }) {
    const find = () => server.logs.find((line) => line.includes(headers['x-request-id']));
    await eventually(find);
    return JSON.parse(find());
  }

  test('CORS is open, on preflights and errors too', async () => {
    const { headers } = await preflight(server, 'https://any.example');
    expect(headers['access-control-allow-origin']).toBe('*');
    expect(headers['access-control-allow-headers']).toMatch(/Authorization.*Idempotency-Key.*Last-Event-ID/);
    for (const path of ['/v1/games', '/v1/players/me', '/v1/games?x', '/nothing']) {
      await guest
        .get(path)
        .expect('Access-Control-Allow-Origin', '*')
        .expect('Access-Control-Expose-Headers', /Location.*Retry-After/);
    }
  });

  test('data may not be cached, sniffed, run or framed', async () => {
    for (const path of ['/v1/games', '/v1/nothing', '/v1/results/export']) {
      const { headers } = await guest.get(path);
      expect(headers).toMatchObject({
        'cache-control': 'no-store',
        'x-content-type-options': 'nosniff',
        'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      });
      expect(headers).not.toHaveProperty('x-powered-by');
    }
  });

  test.each(['/', '/docs'])(
    'the page %s runs only its own scripts, and works over plain HTTP',
    async (path) => {
      const policy = (await guest.get(path).expect(200)).headers['content-security-policy'];
      expect(policy).toContain("script-src 'self';");
      expect(policy).not.toContain('upgrade-insecure-requests');
    },
  );

  test('each request has a log line, found by the id in its answer', async () => {
    const ada = await server.signUp();
    const { id } = await ada.create({ game: 'tic-tac-toe' });
    expect(await lineOf(await ada.post(`/v1/matches/${id}/moves`, 'z9'))).toMatchObject({
      method: 'POST',
      route: '/v1/matches/:id/moves',
      status: 422,
      matchId: id,
      playerId: ada.id,
    });
  });

  test("a caller's own request id is kept, if it is a plain word", async () => {
    await guest.get('/healthz').set('X-Request-Id', 'trace-1').expect('X-Request-Id', 'trace-1');
    await guest
      .get('/healthz')
      .set('X-Request-Id', '"><b>')
      .expect('X-Request-Id', /^[\da-f-]{36}$/);
  });

  test('the log holds no token and no secret throw, wherever they were sent', async () => {
    const [ada, grace] = [await server.signUp(), await server.signUp()];
    const { id } = await ada.start({ game: 'rock-paper-scissors' }, grace);
    await ada.move(id, 'scissors');
    await ada.get(`/v1/matches/${ada.token}?token=${ada.token}`);
    await ada.post('/v1/players', { name: ada.token });
    await lineOf(await ada.get(`/${ada.token}`));
    expect(server.logs.join()).not.toMatch(new RegExp(`${ada.token}|${grace.token}|scissors`));
  });

  test('/metrics counts requests by route, never by URL', async () => {
    for (const name of ['one', 'two']) await lineOf(await guest.get(`/v1/players/${name}`));
    const { text } = await guest.get('/metrics').expect(200);
    expect(text).toContain(
      'parlor_request_duration_seconds_count{method="GET",route="/v1/players/:name",status="404"} 2\n',
    );
    expect(text).toMatch(/^parlor_heavy_jobs 0$/m);
    expect(text).toMatch(/^process_resident_memory_bytes \d+$/m);
  });
});
