import { Client } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { BOT, DAY, idsOf, ME, OPEN, pathOf, SECOND, signUps, verdictOf } from './requests';

const server = useServer({ OPERATOR_KEY: 'key' });
const operator = new Client(server, { token: 'key' });
let ada, grace, alan;
beforeEach(async () => ([ada, grace, alan] = await signUps(server, 3)));

const GAME = { game: 'tic-tac-toe' };
const abort = (player, match) => verdictOf(player.post(pathOf(match, '/abort')));
const reasonOf = async (match) => (await ada.read(pathOf(match))).abort;

describe('a waiting match', () => {
  test('is cancelled by its creator, declined by one who is invited, and left by one who joined', async () => {
    const request = { game: 'uno-express', seats: [ME, { player: grace.name }, OPEN] };
    const [first, second] = [await ada.create(request), await ada.create(request)];
    expect(first.abort).toBe(null);
    expect(await abort(alan, first)).toBe('forbidden');
    await alan.join(first.id);
    expect((await alan.post(pathOf(first, '/abort'))).body).toMatchObject({ status: 'waiting', you: null });
    await abort(ada, first);
    await grace.resign(second.id);
    expect([await reasonOf(first), await reasonOf(second)]).toEqual([
      { reason: 'cancelled', seats: [0] },
      { reason: 'declined', seats: [1] },
    ]);
    expect(await ada.text(pathOf(second))).toContain(`${grace.name} declined. The match was aborted.`);
    expect((await expectVerified(server, second.id)).abort.reason).toBe('declined');
    expect(await abort(ada, first)).toBe('match-not-active');
  });

  test('is started by its creator without those who do not come, once enough are seated', async () => {
    const seats = [{ player: alan.name }, ME, OPEN, { player: grace.name }];
    const match = await ada.create({ game: 'uno-express', seats });
    const start = (player) => verdictOf(player.post(pathOf(match, '/start')));
    expect(await start(ada)).toBe('too-few-players');
    await grace.join(match.id);
    expect([await start(grace), await start(ada), await start(ada)]).toEqual(['forbidden', 200, 200]);
    expect(await grace.read(pathOf(match))).toMatchObject({
      status: 'active',
      you: 1,
      seats: [{ player: ada.name }, { player: grace.name }],
    });
    expect(idsOf(await ada.readAll('/v1/players/me/turns'))).toEqual([match.id]);
    expect(await alan.readAll('/v1/players/me/turns?invitations=true')).toEqual([]);
    expect(await alan.readAll('/v1/matches?player=me')).toEqual([]);
    expect((await ada.resign(match.id)).result).toMatchObject({ rated: true, winner: 1 });
    await expectVerified(server, match.id);
    expect(await start(ada)).toBe('match-not-active');
  });

  test('expires, and if it was unlisted, stays so', async () => {
    const match = await ada.create({ ...GAME, seats: [ME, OPEN], listed: false, tag: ada.id });
    await server.advance(DAY);
    expect(await reasonOf(match)).toEqual({ reason: 'expired', seats: [] });
    const listedFor = async (viewer) => idsOf(await viewer.readAll(`/v1/matches?tag=${ada.id}`));
    expect([await listedFor(ada), await listedFor(grace)]).toEqual([[match.id], []]);
  });
});

describe('a match that has started', () => {
  test('can be called off after 30 seconds, only by one who waits for somebody who has never moved', async () => {
    const [unmoved, moved] = [await ada.start(GAME, grace), await ada.start(GAME, grace)];
    await ada.move(moved.id, 'a1');
    await grace.move(moved.id, 'a2');
    await server.advance(30 * SECOND - 1);
    expect(await abort(grace, unmoved)).toBe('match-started');
    await server.advance(1);
    expect([await abort(ada, unmoved), await abort(grace, moved), await abort(grace, unmoved)]).toEqual([
      'match-started',
      'match-started',
      200,
    ]);
    expect(await reasonOf(unmoved)).toEqual({ reason: 'no-show', seats: [0] });
    expect((await grace.read('/v1/players/me')).standings).toEqual([]);
    await expectVerified(server, unmoved.id);
  });

  test.each([
    [undefined, true],
    [{ seconds: 10, onTimeout: 'warn' }, true],
    [{ seconds: 30, onTimeout: 'move' }, false],
    [{ seconds: 31, onTimeout: 'move' }, true],
  ])('with the clock %j, promises a call-off only if it will come: %s', async (clock, comes) => {
    const match = await ada.start({ ...GAME, clock }, grace);
    const abortableAt = new Date(server.now + 30 * SECOND).toISOString();
    expect((await grace.read(pathOf(match))).noShow).toEqual(comes ? { seats: [0], abortableAt } : null);
    await server.advance(30 * SECOND);
    expect(await abort(grace, match)).toBe(comes ? 200 : 'match-started');
    expect((await grace.read(pathOf(match))).noShow).toBe(null);
  });

  test('can be ended by the operator at any time, and no other reason could be passed off for that', async () => {
    const match = await ada.create({ ...GAME, seats: [ME, BOT] });
    await ada.move(match.id, 'b2');
    expect(await abort(operator, match)).toBe(200);
    expect((await expectVerified(server, match.id)).abort).toEqual({ reason: 'operator', seats: [] });
    for (const reason of ['cancelled', 'no-show', 'all-late', 'expired', 'unknown'])
      await expect(
        expectVerified(server, match.id, (real) => ({ ...real, abort: { reason, seats: [0] } })),
      ).rejects.toThrow('could not have been aborted');
  });
});

describe('a forfeit clock', () => {
  const clockOf = (noShow) => ({ seconds: 10, onTimeout: 'forfeit', noShow });

  test.each([
    [undefined, { abort: { reason: 'no-show', seats: [1] }, result: null }],
    ['abort', { abort: { reason: 'no-show', seats: [1] }, result: null }],
    ['forfeit', { abort: null, result: { winner: 0, reason: 'timeout', rated: true } }],
  ])('with noShow %s, runs out on one who never threw', async (noShow, ending) => {
    const match = await ada.start({ game: 'rock-paper-scissors', clock: clockOf(noShow) }, grace);
    await ada.move(match.id, 'rock');
    await server.restart();
    await server.advance(10 * SECOND);
    expect(await ada.read(pathOf(match))).toMatchObject(ending);
    expect((await expectVerified(server, match.id)).clock).toEqual(clockOf(noShow));
  });

  test('lets a table of three play on without a no-show, and gives nobody the win when all are late', async () => {
    const table = await ada.start({ game: 'uno-express', clock: clockOf('forfeit') }, grace, alan);
    const pair = await ada.start({ game: 'rock-paper-scissors', clock: clockOf('forfeit') }, grace);
    await server.advance(10 * SECOND);
    expect(await ada.read(pathOf(table))).toMatchObject({ status: 'active', awaiting: [1] });
    expect(await reasonOf(pair)).toEqual({ reason: 'all-late', seats: [0, 1] });
  });
});

test('a rematch that was declined can be offered again', async () => {
  const match = await ada.resign((await ada.start(GAME, grace)).id);
  const { body: declined } = await ada.post(pathOf(match, '/rematch')).expect(201);
  await abort(grace, declined);
  const { body: again } = await grace.post(pathOf(match, '/rematch?again=true')).expect(201);
  expect((await ada.post(pathOf(match, '/rematch?again=true')).expect(200)).body).toMatchObject({
    id: again.id,
    status: 'active',
  });
  expect((await ada.read(pathOf(match))).rematchId).toBe(again.id);
});

test("one player's offers need not bury another's, nor use up the room of whoever is invited", async () => {
  const invite = (player) =>
    player.create({ game: 'uno-express', seats: [ME, { player: alan.name }, OPEN], tag: alan.id });
  const oldest = await invite(grace);
  for (let made = 0; made < 6; made++) await Promise.all(Array.from({ length: 50 }, () => invite(ada)));
  const newest = await invite(grace);
  for (const path of [
    `/v1/matches?joinable=true&tag=${alan.id}`,
    '/v1/matches?player=me&status=waiting',
    '/v1/players/me/turns?invitations=true',
  ]) {
    const { items } = await alan.read(`${path}&perCreator=2&limit=5`);
    expect([items.length, idsOf(items.filter(({ creatorId }) => creatorId === grace.id)).sort()]).toEqual([
      4,
      [oldest.id, newest.id],
    ]);
  }

  expect((await ada.read('/v1/matches?player=me&perCreator=2&limit=5')).items).toHaveLength(5);
  await server.running.store.matches.save(
    { changes: [], guards: [{ kind: 'room', playerId: alan.id, limit: 1 }] },
    [],
  );
});
