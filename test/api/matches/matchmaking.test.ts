import { createHash, createHmac } from 'node:crypto';
import { useServer } from '../../support/server';
import { CUSTOM_TEAM, faultyFields, ME, OPEN, pathOf, SECOND, signUps } from './requests';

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
  expect(await seek(grace, 200)).toMatchObject({ id: opened.id, status: 'active' });
  expect((await seek(ada, 201)).id).not.toBe(opened.id);
});

test('a renewal that names its offer keeps it alive', async () => {
  const { id } = await seek(ada, 201, { expiresIn: 30 });
  await server.advance(20 * SECOND);
  await seek(ada, 200, { expiresIn: 30, renew: id });
  await server.advance(20 * SECOND);
  expect(await seek(grace, 200)).toMatchObject({ id, status: 'active' });
});

test.each([
  ['taken', 'active', () => seek(grace, 200)],
  ['withdrawn', 'aborted', (id) => ada.resign(id)],
  ['left to lapse', 'aborted', () => server.advance(30 * SECOND)],
])('renewing an offer that was %s opens none, and joins none', async (_, status, end) => {
  const { id } = await seek(ada, 201, { expiresIn: 30 });
  await end(id);
  expect(await seek(ada, 200, { renew: id })).toMatchObject({ id, status });
  await seek(alan, 201);
  expect(await seek(ada, 200, { renew: id })).toMatchObject({ id, status });
  expect(await ada.readAll('/v1/matches?player=me')).toHaveLength(1);
});

test('only an offer of your own, on the same terms, can be renewed', async () => {
  const { id } = await seek(ada, 201);
  for (const [player, tag] of [
    [grace, terms.tag],
    [ada, 'elsewhere'],
  ])
    expect((await seek(player, 400, { renew: id, tag })).errors).toMatchObject([{ field: 'renew' }]);
  await seek(ada, 400, { renew: 'nothing' });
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
  expect([joined.id, joined.view.symbols[joined.you], joined.view.symbols[1 - joined.you]]).toEqual([
    oldest.id,
    '✓',
    'q',
  ]);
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

test('a no-show rule is one of the terms, and its default the same as none', async () => {
  const clock = { seconds: 9, onTimeout: 'forfeit' };
  const { id } = await seek(ada, 201, { clock });
  await seek(grace, 201, { clock: { ...clock, noShow: 'forfeit' } });
  expect((await seek(alan, 200, { clock: { ...clock, noShow: 'abort' } })).id).toBe(id);
});

test('an offer lapses unless it is renewed, and is passed over from that moment', async () => {
  const offer = await seek(ada, 201, { expiresIn: 10 });
  await server.advance(9 * SECOND);
  expect((await seek(ada, 200, { expiresIn: 10 })).id).toBe(offer.id);
  await server.advance(9 * SECOND);
  expect((await ada.read(pathOf(offer))).status).toBe('waiting');
  server.now += SECOND;
  await seek(grace, 201);
  await server.advance(0);
  expect((await ada.read(pathOf(offer))).abort.reason).toBe('expired');
});

test('a changed setup is honoured, and may make two offers meet', async () => {
  const theirs = await seek(ada, 201, { setup: { symbol: 'q' } });
  const mine = await seek(grace, 201, { setup: { symbol: 'Q' } });
  const met = await seek(grace, 200, { setup: { symbol: 'z' } });
  expect([met.id, met.view.symbols[met.you], (await grace.read(pathOf(mine))).status]).toEqual([
    theirs.id,
    'z',
    'aborted',
  ]);
  await seek(alan, 201, { setup: { symbol: 'a' } });
  expect((await seek(alan, 200, { setup: { symbol: 'b' } })).seats[0].setup).toEqual({ symbol: 'b' });
});

test('the first seat goes by the lot that the manual specifies, and labels and entropy go with their seats', async () => {
  const openerSeats = new Set();
  for (let met = 0; met < 24; met++) {
    await seek(ada, 201, { label: 'A', entropy: 'zz' });
    const { id, you } = await seek(grace, 200, { label: 'G', entropy: 'aa' });
    const { seats, fairness } = await grace.resign(id);
    expect([seats[you].label, fairness.entropy[you], fairness.entropy[1 - you]]).toEqual(['G', 'aa', 'zz']);
    const key = createHash('sha256').update(`${fairness.seed}\naa\nzz`).digest();
    expect(1 - you).toBe(createHmac('sha256', key).update('seats:0').digest().readUInt32BE(0) % 2);
    openerSeats.add(1 - you);
  }
  expect(openerSeats.size).toBe(2);
});

test.each([
  ['setup', { game: 'battle-arena', setup: CUSTOM_TEAM }],
  ['options.rounds', { game: 'tic-tac-toe', options: { rounds: 2 } }],
  ['seed', { game: 'tic-tac-toe', seed: 'mine' }],
])('it takes no such %s', async (field, request) => {
  expect(await faultyFields(ada.post('/v1/matchmaking', request))).toEqual([field]);
});
