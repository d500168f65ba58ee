import { randomUUID } from 'node:crypto';
import { Client, eventually, playOut } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { pathOf, SECOND, signUps, upTo, verdictOf } from '../matches/requests';
import { begin, create, pathTo } from '../tournaments/steps';

// What a suspension, an erasure or a locked name does to a player.

const server = useServer({ OPERATOR_KEY: 'key' });
const operator = new Client(server, { token: 'key' });
let ada, ben, cy;
beforeEach(async () => ([ada, ben, cy] = await signUps(server, 3)));

const of = ({ name }) => `/v1/players/${name}`;
const suspend = (player) => operator.patch(of(player), { suspended: true }).expect(200);
const erase = (player, by = operator) => by.request('delete', of(player)).expect(204);
/** Only the commit, as if the node that made it had been killed before it could do the rest. */
const storeOnly = ({ id }, status, byOperator) =>
  server.running.store.players.edit({
    playerId: id,
    status,
    byOperator,
    stamp: randomUUID(),
    now: server.now,
  });
const storedStandingsOf = ({ id }) => server.running.store.ratings.of(id);

test.each([
  ['suspends', suspend],
  ['erases', erase],
])(
  'one whom the operator %s has not resigned, and their match is an unrated walkover',
  async (_, takeOut) => {
    const match = await ada.start({ game: 'tic-tac-toe' }, ben);
    await takeOut(ada);
    expect(await ben.read(pathOf(match))).toMatchObject({
      rated: false,
      result: {
        winner: 1,
        reason: 'walkover',
        rated: false,
        text: `${ben.name} wins the match by walkover.`,
      },
    });
    expect(await ben.readAll(pathOf(match, '/moves'))).toMatchObject([
      { by: 'operator', events: [{ text: expect.stringMatching(/^The operator takes .+ out$/) }] },
    ]);
    expect([await storedStandingsOf(ada), await storedStandingsOf(ben)]).toEqual([[], []]);
    await expectVerified(server, match.id);
  },
);

test.each([
  ['was suspended', () => suspend(ada)],
  ['erased themself', () => erase(ada, ada)],
  ['resigned and was then erased', async ({ id }) => (await ada.resign(id), erase(ada))],
])('a table of three that one %s at is rated for the other two alone', async (_, takeOut) => {
  const match = await ada.start({ game: 'uno-express' }, ben, cy);
  await takeOut(match);
  const { result } = await playOut(match.id, ben, cy);
  expect([result.rated, ...result.seats.map(({ rating }) => rating !== null)]).toEqual([
    true,
    false,
    true,
    true,
  ]);
  expect(await storedStandingsOf(ada)).toEqual([]);
  expect(await ben.text(pathOf(match, '/result'))).toContain('unrated');
  await expectVerified(server, match.id);
});

test.each([
  ['suspended', true, { abort: { reason: 'removed', seats: [0], by: 'operator' } }],
  ['erased', true, { abort: { reason: 'removed', seats: [0], by: 'operator' } }],
  ['erased', false, { result: { reason: 'resignation', winner: 1 } }],
])(
  'a tournament that is the first to find its organiser %s (by the operator: %s) records who ended their match',
  async (status, byOperator, ending) => {
    await begin(ada, [ada, ben, cy, await server.signUp()]);
    const [[own], [other]] = await Promise.all([ada, ben].map((one) => one.readAll('/v1/players/me/turns')));
    await storeOnly(ada, status, byOperator);
    await ben.resign(other.id);
    await server.advance(0);
    expect(await ben.read(pathOf(own))).toMatchObject(ending);
  },
);

test('a suspended player does not lose on time before the suspension has reached their match', async () => {
  const clock = { seconds: 1, onTimeout: 'forfeit', noShow: 'forfeit' };
  const match = await ada.start({ game: 'tic-tac-toe', clock }, ben);
  await storeOnly(ada, 'suspended', true);
  for (const seconds of [2, 2]) await server.advance(seconds * SECOND);
  expect((await ben.read(pathOf(match))).result).toMatchObject({ reason: 'walkover', rated: false });
});

test('while a name is locked, only the operator changes it', async () => {
  const rename = (by, name) => verdictOf(by.patch(by === ada ? '/v1/players/me' : of(ada), { name }));
  const { body } = await operator.patch(of(ada), { name: `Polite ${ada.id}`, nameLocked: true }).expect(200);
  ada.name = body.name;
  expect([body.nameLocked, (await ben.read(of(ada))).nameLocked, await rename(ada, 'Rude')]).toEqual([
    true,
    true,
    'forbidden',
  ]);
  expect(await verdictOf(ada.patch('/v1/players/me', { nameLocked: false }))).toBe('forbidden');

  expect(await rename(operator, `Kind ${ada.id}`)).toBe(200);
  expect(await rename(ada, 'Rude')).toBe('forbidden');
  await operator.patch(`/v1/players/Kind ${ada.id}`, { nameLocked: false }).expect(200);
  expect(await rename(ada, `Own ${ada.id}`)).toBe(200);
});

describe("while a caller's tournaments of bots wait for their turn", () => {
  const BOTS = { players: ['bot:random', 'bot:casual', 'bot:expert'] };
  let release, busy, starts, tournaments;
  beforeEach(async () => {
    // Stands for a match of bots that takes as long as the test likes.
    const turn = new Promise((resolve) => (release = resolve));
    busy = server.running.services.budgets.of(`tournaments of ${ada.id}`).largeChange(() => turn);
    tournaments = await Promise.all(upTo(30).map(() => create(ada, BOTS)));
    starts = Promise.all(tournaments.map((one) => ada.post(pathTo(one, '/start'))));
    await eventually(
      async () => (await ben.readAll(`/v1/tournaments?status=running&organiser=${ada.name}`)).length === 30,
    );
  });
  afterEach(async () => {
    release();
    await Promise.all([busy, starts]);
  });
  const statuses = () => Promise.all(tournaments.map(async (one) => (await ben.read(pathTo(one))).status));

  test.each([
    ['suspends', suspend],
    ['erases', erase],
  ])('the operator %s them at once: their match ends, and only people play on', async (_, takeOut) => {
    const [own, withPeople] = [await ada.start({ game: 'tic-tac-toe' }, ben), await begin(ada, [ben, cy])];
    await takeOut(ada);
    expect(await statuses()).toEqual(Array(30).fill('cancelled'));
    expect([(await ben.read(pathOf(own))).status, (await ben.read(pathTo(withPeople))).status]).toEqual([
      'finished',
      'running',
    ]);

    release();
    await starts;
    expect(await ben.readAll(`/v1/matches?tournament=${tournaments[0].id}`)).toEqual([]);
    expect((await ben.read(pathTo(tournaments[0]))).note).toContain('its organiser was suspended or erased');
  });

  test('the operator cancels one, and removes a bot from another, at once', async () => {
    await operator.post(pathTo(tournaments[0], '/cancel')).expect(200);
    await operator.post(pathTo(tournaments[1], '/withdraw'), { player: 'bot:expert' }).expect(200);
    expect((await statuses()).slice(0, 2)).toEqual(['cancelled', 'running']);
    await suspend(ada);
  });
});
