import { useServer } from '../../support/server';
import { CUSTOM_TEAM, faultyFields, ME, OPEN, signUps } from './requests';

const server = useServer();
let ada, grace, alan, terms;
beforeEach(async () => {
  [ada, grace, alan] = await signUps(server, 3);
  // A tag of its own keeps each test's players apart from the others'.
  terms = { game: 'tic-tac-toe', tag: ada.id };
});

const seek = async (player, status, more = {}) =>
  (await player.post('/v1/matchmaking', { ...terms, ...more }).expect(status)).body;

test('the first caller opens a rated match, gets it again while it waits, and the second joins it', async () => {
  const opened = await seek(ada, 201);
  expect(opened).toMatchObject({ status: 'waiting', rated: true, you: 0, seats: [{}, { status: 'open' }] });
  expect(await seek(ada, 200)).toEqual(opened);
  expect(await seek(grace, 200)).toMatchObject({ id: opened.id, status: 'active', you: 1 });
  expect((await seek(ada, 201)).id).not.toBe(opened.id);
});

test.each([
  { game: 'uno-express' },
  { options: { level: 'advanced' } },
  { clock: { seconds: 30, onTimeout: 'warn' } },
  { tag: 'elsewhere' },
  { tag: undefined },
])('those who differ in %j do not meet', async (difference) => {
  const opened = await seek(ada, 201);
  expect((await seek(grace, 201, difference)).id).not.toBe(opened.id);
});

test('terms are the same however they are spelt', async () => {
  const { id } = await seek(ada, 201, { clock: { seconds: 9, onTimeout: 'move' } });
  const spelt = { options: { level: 'basic' }, clock: { onTimeout: 'move', seconds: 9 } };
  expect((await seek(grace, 200, spelt)).id).toBe(id);
});

test('clashing setups wait apart, and a newcomer joins the oldest that suits', async () => {
  const oldest = await seek(ada, 201, { setup: { symbol: 'q' } });
  await seek(grace, 201, { setup: { symbol: 'Q' } });
  const joined = await seek(alan, 200, { setup: { symbol: '✓' } });
  expect(joined).toMatchObject({ id: oldest.id, view: { symbols: ['q', '✓'] } });
});

test('matches made by hand, and those that were withdrawn, are passed over', async () => {
  const byHand = await ada.create({ ...terms, seats: [ME, OPEN] });
  const withdrawn = await grace.resign((await seek(grace, 201)).id);
  expect([byHand.id, withdrawn.id]).not.toContain((await seek(alan, 201)).id);
});

test('a match still waits for its opponent after a restart', async () => {
  const { id } = await seek(ada, 201);
  await server.restart();
  expect((await seek(grace, 200)).id).toBe(id);
});

test.each([
  ['setup', { game: 'battle-arena', setup: CUSTOM_TEAM }],
  ['options.rounds', { game: 'tic-tac-toe', options: { rounds: 2 } }],
  ['seed', { game: 'tic-tac-toe', seed: 'mine' }],
])('it takes no such %s', async (field, request) => {
  expect(await faultyFields(ada.post('/v1/matchmaking', request))).toEqual([field]);
});
