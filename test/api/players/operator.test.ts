import { Client } from '../../support/client';
import { useServer } from '../../support/server';
import { idsOf, ME, OPEN, pathOf, signUps, verdictOf } from '../matches/requests';

const GAME = { game: 'tic-tac-toe' };

describe('with OPERATOR_KEY', () => {
  const server = useServer({ OPERATOR_KEY: 'the-key' });
  const operator = new Client(server, { token: 'the-key' });
  let ada, grace;
  beforeEach(async () => ([ada, grace] = await signUps(server, 2)));
  const of = ({ name }, rest = '') => `/v1/players/${name}${rest}`;
  const suspend = (player, suspended) => operator.patch(of(player), { suspended }).expect(200);

  test('others get 401 or 403, and nobody can change a bot', async () => {
    const tries = (caller, whom) =>
      Promise.all(
        [
          caller.patch(of(whom), { name: 'Other' }),
          caller.request('delete', of(whom)),
          caller.post(of(whom, '/token')),
        ].map(verdictOf),
      );
    expect(await tries(server.guest, ada)).toEqual(Array(3).fill('unauthenticated'));
    expect(await tries(grace, ada)).toEqual(Array(3).fill('forbidden'));
    expect(await tries(operator, { name: 'bot:expert' })).toEqual(Array(3).fill('forbidden'));
    expect(await tries(operator, { name: 'Nobody' })).toEqual(Array(3).fill('not-found'));
    expect(await verdictOf(ada.patch(of(ada), { suspended: false }))).toBe('forbidden');
  });

  test('the operator sees what a spectator does, and cannot play', async () => {
    const match = await ada.start({ game: 'uno-express' }, grace);
    for (const rest of ['', '/moves', '/replay'])
      expect(await operator.read(pathOf(match, rest))).toEqual(await server.guest.read(pathOf(match, rest)));
    const tries = [
      operator.get(pathOf(match, '?seat=0')),
      operator.get(pathOf(match, '/hint')),
      operator.post(pathOf(match, '/moves'), 'draw'),
      operator.post('/v1/matches', GAME),
    ];
    expect(await Promise.all(tries.map(verdictOf))).toEqual(Array(4).fill('forbidden'));
  });

  test('a suspended player leaves the board, the lobby and their matches, can only read, and can be restored', async () => {
    const won = await grace.resign((await ada.start(GAME, grace)).id);
    const [playing, offered] = [
      await ada.start({ game: 'uno-express' }, grace),
      await ada.create({ ...GAME, seats: [ME, OPEN] }),
    ];
    const invitation = await grace.create({ ...GAME, seats: [ME, { player: ada.name }] });
    const rankOf = async (player) =>
      (await player.read('/v1/players/me')).standings.find(({ game }) => game === GAME.game).rank;
    const board = async () =>
      (await grace.readAll('/v1/leaderboards/tic-tac-toe')).map(({ player }) => player);
    expect([await rankOf(ada), await rankOf(grace)]).toEqual([1, 2]);

    expect((await suspend(ada, true)).body.suspended).toBe(true);
    expect(
      await Promise.all([playing, offered, invitation].map((match) => ada.read(pathOf(match)))),
    ).toMatchObject([
      { result: { winner: 1 } },
      { abort: { reason: 'operator' } },
      { abort: { reason: 'operator' } },
    ]);
    expect([await board(), await rankOf(ada), await rankOf(grace)]).toEqual([[grace.name], null, 1]);
    const writes = [
      ada.post('/v1/matches', GAME),
      ada.patch(of(ada), { name: 'Else' }),
      ada.request('delete', of(ada)),
      grace.post(pathOf(won, '/rematch')),
    ];
    expect(await Promise.all(writes.map(verdictOf))).toEqual(Array(4).fill('forbidden'));
    expect(await verdictOf(grace.post('/v1/matches', { ...GAME, seats: [ME, { player: ada.name }] }))).toBe(
      'invalid-request',
    );

    await suspend(ada, false);
    expect(await board()).toEqual([ada.name, grace.name]);
    await ada.create(GAME);
  });

  test('a write that set out before a suspension on another node stores nothing', async () => {
    await ada.read('/v1/players/me');
    await server.running.store.queue.run('editPlayer', {
      playerId: ada.id,
      status: 'suspended',
      stamp: 'x',
      now: server.now,
    });
    expect(await verdictOf(ada.post('/v1/matches', GAME))).toBe('forbidden');
    expect(idsOf(await ada.readAll('/v1/matches?player=me'))).toEqual([]);
  });

  test('a lost token is replaced, and each act is logged, by id and never with a name or a key', async () => {
    server.logs.length = 0;
    const { body } = await operator.post(of(ada, '/token')).expect(201);
    expect([
      await verdictOf(ada.get('/v1/players/me')),
      (await new Client(server, body).read('/v1/players/me')).id,
    ]).toEqual(['unauthenticated', ada.id]);
    await operator.patch(of(ada), { name: 'Polite', suspended: true }).expect(200);
    await operator.request('delete', '/v1/players/Polite').expect(204);
    await grace.patch('/v1/players/me', { name: 'Own doing' }).expect(200);
    const acts = server.logs.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'operator');
    expect(acts).toMatchObject(
      ['replace-token', 'rename', 'suspend', 'erase'].map((act) => ({ act, playerId: ada.id })),
    );
    expect(server.logs.join()).not.toMatch(/Polite|the-key|parlor_/);
  });
});

describe('on a server that keeps strangers out', () => {
  const server = useServer({ OPERATOR_KEY: 'the-key', SIGNUP_KEY: 'class', SIGNUP_LIMIT: '1' });

  test('the operator signs up anyone, and uses up no limit', async () => {
    for (const name of ['A', 'B', 'C']) await new Client(server, { token: 'the-key' }).signUp(name);
    await new Client(server, { token: 'class' }).signUp('D');
  });
});

describe('without OPERATOR_KEY', () => {
  const server = useServer();

  test.each(['undefined', 'operator', 'null'])('the token %s makes nobody the operator', async (token) => {
    const { name } = await server.signUp();
    expect(await verdictOf(new Client(server, { token }).post(`/v1/players/${name}/token`))).toBe(
      'unauthenticated',
    );
  });
});
