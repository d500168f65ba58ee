import { createHash, createHmac } from 'node:crypto';
import { useServer } from '../../support/server';
import { CUSTOM_TEAM, faultyFields, ME, OPEN, pathOf, signUps, verdictOf } from './requests';

const server = useServer();
const game = 'tic-tac-toe';
let ada, grace, alan;
beforeAll(async () => ([ada, grace, alan] = await signUps(server, 3)));

const joining = (player, match, request = {}) => player.post(pathOf(match, '/join'), request);

test('the last seat taken starts the match, with the same level and different symbols', async () => {
  const waiting = await ada.create({ game, options: { level: 'advanced' }, seats: [ME, OPEN] });
  expect(waiting.seats[0].setup).toBeNull();
  const match = await grace.join(waiting.id, { label: 'Amazing', setup: { symbol: 'x' } });
  expect(match).toMatchObject({ status: 'active', you: 1, awaiting: [0], view: { size: 4 } });
  expect(match.version).toBeGreaterThan(waiting.version);
  expect(match.seats).toMatchObject([
    { setup: { symbol: 'O' } },
    { label: 'Amazing', setup: { symbol: 'x' } },
  ]);
});

test('open seats are taken in order, by the creator too', async () => {
  const { id, you } = await ada.create({ game: 'uno-express', seats: [OPEN, OPEN, OPEN] });
  expect(you).toBeNull();
  expect(await grace.join(id)).toMatchObject({ you: 0, status: 'waiting' });
  expect(await ada.join(id)).toMatchObject({ you: 1, status: 'waiting' });
  expect(await alan.join(id)).toMatchObject({ you: 2, status: 'active' });
});

test('a kept seat is for the invited player alone', async () => {
  const match = await ada.create({ game, seats: [ME, { player: grace.name }] });
  expect(await verdictOf(joining(alan, match))).toBe('no-open-seat');
  expect(await grace.join(match.id)).toMatchObject({ status: 'active', you: 1 });
});

test('an invited player takes every seat that is kept for them, and no open one', async () => {
  const kept = { player: grace.name };
  const { id } = await ada.create({ game: 'uno-express', seats: [OPEN, kept, ME, kept] });
  const { seats } = await grace.join(id);
  expect(seats.map(({ status }) => status)).toEqual(['open', 'seated', 'seated', 'seated']);
});

test('nobody joins twice, or after the start, or after an abort', async () => {
  const match = await ada.create({ game, seats: [ME, OPEN] });
  expect(await verdictOf(joining(ada, match))).toBe('already-seated');
  await grace.join(match.id);
  expect(await verdictOf(joining(grace, match))).toBe('already-seated');
  expect(await verdictOf(joining(alan, match))).toBe('no-open-seat');

  const aborted = await ada.resign((await ada.create({ game, seats: [ME, OPEN] })).id);
  expect(await verdictOf(joining(grace, aborted))).toBe('match-not-active');
});

test.each([
  ['options-mismatch', { options: { level: 'advanced' } }],
  ['setup-conflict', { setup: { symbol: 'Z' } }],
  ['invalid-request', { options: { rounds: 3 } }],
  ['invalid-request', { setup: CUSTOM_TEAM }],
])('a join refused with %s leaves the seat open: %j', async (code, request) => {
  const match = await ada.create({ game, seats: [{ ...ME, setup: { symbol: 'z' } }, OPEN] });
  expect(await verdictOf(joining(grace, match, request))).toBe(code);
  expect(await ada.read(pathOf(match))).toEqual(match);
  expect((await grace.join(match.id, { options: { level: 'basic' } })).status).toBe('active');
});

test('only an unrated match may be joined with custom heroes', async () => {
  const request = { game: 'battle-arena', seats: [ME, OPEN] };
  expect(await verdictOf(joining(grace, await ada.create(request), { setup: CUSTOM_TEAM }))).toBe(
    'setup-conflict',
  );
  const { id } = await ada.create({ ...request, rated: false });
  const { seats } = await grace.join(id, { setup: CUSTOM_TEAM });
  expect(seats[1].setup.heroes).toMatchObject([{ name: 'Ox', health: 100 }]);
  expect(seats[0].setup.heroes).toHaveLength(4);
});

test("a joiner's entropy is public, and goes into every chance of the match", async () => {
  const match = await ada.create({ game: 'pseudo-war', options: { rounds: 1 }, seats: [ME, OPEN] });
  expect(await faultyFields(joining(grace, match, { entropy: 'a b' }))).toEqual(['entropy']);
  expect((await grace.join(match.id, { entropy: 'lucky-7' })).fairness.entropy).toEqual([null, 'lucky-7']);

  const { fairness, view } = (await ada.move(match.id, 'c')).match;
  const key = createHash('sha256').update(`${fairness.seed}\n\nlucky-7`).digest();
  const block = createHmac('sha256', key).update('rules:1:0').digest();
  const words = [0, 4, 8, 12].map((at) => block.readUInt32BE(at));
  const unbiased = words.filter((word) => word < 2 ** 32 - (2 ** 32 % 52));
  expect(view.lastRound.numbers).toEqual(unbiased.slice(0, 2).map((word) => 1 + (word % 52)));
});
