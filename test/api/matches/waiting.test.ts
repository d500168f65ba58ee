import { useServer } from '../../support/server';
import { faultyFields, held, idsOf, ME, OPEN, pathOf, SECOND, signUps, verdictOf } from './requests';

const server = useServer();
const game = 'tic-tac-toe';
const TURNS = '/v1/players/me/turns';
let ada, grace;
beforeEach(async () => ([ada, grace] = await signUps(server, 2)));
afterEach(() => jest.restoreAllMocks());

describe('waiting on a match', () => {
  const past = (match, version, seconds = 60) => pathOf(match, `?afterVersion=${version}&wait=${seconds}`);

  test('holds until the version is higher', async () => {
    const match = await ada.start({ game }, grace);
    const { answer } = await held(server, grace.get(past(match, match.version)));
    await ada.move(match.id, 'b2');
    expect((await answer).body).toEqual(await grace.read(pathOf(match)));
  });

  test('answers at once if it is higher already, and as it stands when the time runs out', async () => {
    const match = await ada.create({ game });
    expect(await ada.read(past(match, match.version - 1))).toEqual(match);
    expect(await ada.read(past(match, match.version, 0.05))).toEqual(match);
  });

  test('never goes back to an older version, of which another node may tell late', async () => {
    const match = await ada.create({ game });
    const { store, services } = server.running;
    const older = await store.matches.current(match.id);
    const { match: newer } = await ada.move(match.id, 'b2');
    jest.spyOn(store.matches, 'current').mockImplementationOnce((id) => {
      services.watch.feed.publish({ match: older, steps: [] });
      return store.matches.current(id);
    });
    expect(await ada.read(past(match, newer.version, 0.05))).toEqual(newer);
  });

  test('takes at most 60 seconds', async () => {
    const match = await ada.create({ game });
    expect(await faultyFields(ada.get(past(match, 1, 61)))).toEqual(['wait']);
  });
});

describe('my turns', () => {
  test('are the matches that await me, longest waiting first, each ready to move in', async () => {
    const [older, newer] = [await ada.start({ game }, grace), await ada.start({ game }, grace)];
    await ada.start({ game }, grace);
    for (const { id } of [newer, older]) {
      await server.advance(SECOND);
      await ada.move(id, 'b2');
    }
    const expected = [await grace.read(pathOf(newer)), await grace.read(pathOf(older))];
    expect(await grace.readAll(`${TURNS}?limit=1`)).toEqual(expected);
    expect(await ada.readAll(TURNS)).toHaveLength(1);
    expect(await verdictOf(server.guest.get(TURNS))).toBe('unauthenticated');
  });

  test('leave out a match in which I have thrown, and one that has ended', async () => {
    const match = await ada.start({ game: 'rock-paper-scissors' }, grace);
    await ada.move(match.id, 'rock');
    expect([await ada.readAll(TURNS), idsOf(await grace.readAll(TURNS))]).toEqual([[], [match.id]]);
    await ada.resign(match.id);
    expect(await grace.readAll(TURNS)).toEqual([]);
  });

  test('leave out a match that ends while the list is being read, and lose no page by it', async () => {
    const matches = [];
    while (matches.length < 3) matches.push(await ada.start({ game }, grace));
    const { matchReader } = server.running.store;
    jest.spyOn(matchReader, 'withIds').mockImplementationOnce(async (ids) => {
      await grace.resign(matches[0].id);
      return matchReader.withIds(ids);
    });
    expect(idsOf(await ada.readAll(`${TURNS}?limit=1`))).toEqual(idsOf(matches.slice(1)));
  });

  test('include invitations only when asked to', async () => {
    const { answer } = await held(server, grace.get(`${TURNS}?wait=60&invitations=true`));
    const { id } = await ada.create({ game, seats: [ME, { player: grace.name }] });
    expect((await answer).body.items).toMatchObject([{ id, status: 'waiting', you: null }]);
    expect(await grace.read(`${TURNS}?wait=0.05`)).toEqual({ items: [], nextCursor: null });
  });

  test('a wait ends when a join gives me the first move', async () => {
    const { answer } = await held(server, ada.get(`${TURNS}?wait=60`));
    const { id } = await ada.create({ game, seats: [ME, OPEN] });
    await grace.join(id);
    expect((await answer).body.items).toMatchObject([{ id, status: 'active' }]);
  });

  test.each([
    ['another match awaits me', () => ada.create({ game }), 2],
    ['I have moved', ({ id }) => ada.move(id, 'b2'), 0],
    ['my opponent has resigned', ({ id }) => grace.resign(id), 0],
  ])('with afterDigest, a wait holds though I have a turn, until %s', async (_, change, left) => {
    const match = await ada.start({ game }, grace);
    const { digest } = await ada.read(`${TURNS}?afterDigest=first&wait=60`);
    expect(await ada.read(`${TURNS}?afterDigest=${digest}&wait=0.02`)).toMatchObject({
      digest,
      items: [match],
    });
    const { answer } = await held(server, ada.get(`${TURNS}?afterDigest=${digest}&wait=60`));
    await change(match);
    const { body } = await answer;
    expect([body.items.length, body.digest === digest]).toEqual([left, false]);
  });

  test.each([
    ['a move', ({ id }) => ada.move(id, 'b2')],
    ['the clock', () => server.advance(5 * SECOND)],
  ])('a wait ends when %s passes me the turn', async (_, pass) => {
    const match = await ada.start({ game, clock: { seconds: 5, onTimeout: 'move' } }, grace);
    const { answer } = await held(server, grace.get(`${TURNS}?wait=60`));
    await pass(match);
    expect((await answer).body.items).toMatchObject([{ id: match.id, moveCount: 1 }]);
  });
});
