import { randomUUID } from 'node:crypto';
import { Client } from '../../support/client';
import { useServer } from '../../support/server';
import { tablesWith } from '../../support/tables';
import { DAY, verdictOf } from '../matches/requests';

const server = useServer({ OPERATOR_KEY: 'the-key' });
const keyed = (caller, key, path, body) => caller.post(path, body).set('Idempotency-Key', key);

test.each([{ name: 'Ada' }, {}])(
  'a sign-up with %j is answered again, and neither token nor key is stored',
  async (request) => {
    const key = randomUUID();
    const signUp = (body = request) => keyed(server.guest, key, '/v1/players', body);
    const [first, second] = await Promise.all([signUp().expect(201), signUp().expect(201)]);
    await server.restart();
    expect([second.body, (await signUp().expect(201)).body]).toEqual([first.body, first.body]);
    expect((await new Client(server, first.body).read('/v1/players/me')).id).toBe(first.body.id);
    expect([
      await tablesWith(server.database, first.body.token.slice(7)),
      await tablesWith(server.database, key),
    ]).toEqual([[], []]);
    expect(await verdictOf(signUp({ name: 'Other' }))).toBe('idempotency-key-reused');
  },
);

test.each([
  '1',
  'sign-up-request-for-Cleo',
  'SignUpRequestForCleo-20261225',
  'a'.repeat(40),
  '00000000-0000-0000-0000-000000000000',
])('whoever guesses the key %s gets no token', async (key) => {
  const request = { name: `Weak ${key.length}` };
  const player = new Client(
    server,
    (await keyed(server.guest, key, '/v1/players', request).expect(201)).body,
  );
  expect(await verdictOf(keyed(server.guest, key, '/v1/players', request))).toBe('name-taken');
  await keyed(player, key, '/v1/players/me/token').expect(201);
  expect(await verdictOf(keyed(player, key, '/v1/players/me/token'))).toBe('unauthenticated');
});

test('a replaced token opens only the repeat of the request that replaced it, for a day', async () => {
  const [ada, grace, key] = [await server.signUp(), await server.signUp(), randomUUID()];
  const replace = (caller, withKey = key) => keyed(caller, withKey, '/v1/players/me/token');
  const { body } = await replace(ada).expect(201);
  expect((await replace(ada).expect(201)).body).toEqual(body);
  const others = [
    replace(ada, randomUUID()),
    replace(server.guest),
    replace(new Client(server, { token: 'wrong' })),
    keyed(ada, key, '/v1/matches', { game: 'tic-tac-toe' }),
  ];
  expect(await Promise.all(others.map(verdictOf))).toEqual(Array(4).fill('unauthenticated'));
  expect((await replace(grace).expect(201)).body.id).toBe(grace.id);
  await server.advance(DAY);
  expect(await verdictOf(replace(ada))).toBe('unauthenticated');
});

test('a repeat never brings back a token that has been replaced since', async () => {
  const key = randomUUID();
  const { body } = await keyed(server.guest, key, '/v1/players').expect(201);
  await new Client(server, body).post('/v1/players/me/token').expect(201);
  expect(await verdictOf(keyed(server.guest, key, '/v1/players'))).toBe('idempotency-key-reused');
});

test("the operator's repeats are safe with any key", async () => {
  const { name } = await server.signUp();
  const replace = () =>
    keyed(new Client(server, { token: 'the-key' }), '1', `/v1/players/${name}/token`).expect(201);
  expect((await replace()).body).toEqual((await replace()).body);
});

describe('at the limit of sign-ups', () => {
  const limited = useServer({ SIGNUP_LIMIT: '1' });

  test('a repeat is still answered', async () => {
    const key = randomUUID();
    for (const status of [201, 201]) await keyed(limited.guest, key, '/v1/players').expect(status);
    await keyed(limited.guest, randomUUID(), '/v1/players').expect(429);
  });
});
