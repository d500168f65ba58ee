import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { tablesWith } from '../../support/tables';
import { pathOf, signUps } from './requests';

const server = useServer();
const { guest } = server;
let ada, ben, cy;
beforeEach(async () => ([ada, ben, cy] = await signUps(server, 3)));

const GAME = { game: 'tic-tac-toe' };
const failing = (player, match, fault) => player.post(pathOf(match, '/resign'), { fault });
const fail = async (player, match, fault) => (await failing(player, match, fault).expect(200)).body;
const movesOf = (match) => guest.readAll(pathOf(match, '/moves'));
const resultOf = async (match) => (await guest.read(pathOf(match))).result;

test.each([
  ['crash', 'crashed', 'resignation'],
  ['illegal-move', 'made an illegal move', 'resignation'],
  ['timeout', 'ran out of time', 'timeout'],
  ['memory', 'used too much memory', 'resignation'],
  ['cannot-start', 'could not start', 'resignation'],
])('the move and the result tell of a %s, and the transcript verifies', async (kind, what, reason) => {
  const match = await ada.start(GAME, ben);
  const fault = { kind, detail: 'see line 3' };
  const said = `${ada.name}'s program ${what}`;
  expect((await fail(ada, match, fault)).result).toMatchObject({
    reason,
    winner: 1,
    text: `${said}. ${ben.name} wins the match.`,
  });
  expect(await movesOf(match)).toMatchObject([
    { by: 'player', move: { type: 'resign', fault }, events: [{ text: `${said}: see line 3` }] },
  ]);
  await expectVerified(server, match.id);
});

test('at a table of three the others play on, and the result still tells of the fault', async () => {
  const match = await ada.start({ game: 'uno-express' }, ben, cy);
  expect((await fail(ben, match, { kind: 'timeout' })).status).toBe('active');
  await ada.resign(match.id);
  expect(await resultOf(match)).toMatchObject({
    reason: 'resignation',
    text: `${ben.name}'s program ran out of time. ${cy.name} wins the match by resignation.`,
  });
  await expectVerified(server, match.id);
});

test('a detail becomes one line that cannot steer a terminal, and is no formula in the export', async () => {
  const match = await ada.start(GAME, ben);
  await fail(ada, match, { kind: 'crash', detail: ' =1+1\r\n\u001b[2J\u202eend\n' });
  const { text } = await guest.get(`/v1/moves/export?format=csv&player=${ada.name}`).expect(200);
  expect(text).toContain(
    ',"{""type"":""resign"",""fault"":{""kind"":""crash"",""detail"":""=1+1 [2J end""}}",resign,',
  );
});

test.each([
  [{ kind: 'bored' }, 'fault.kind'],
  [{ detail: 'no kind' }, 'fault.kind'],
  [{ kind: 'crash', detail: 'x'.repeat(201) }, 'fault.detail'],
  [{ kind: 'crash', code: 1 }, 'fault.code'],
])('a bad fault is refused, and the match goes on (%#)', async (fault, field) => {
  const match = await ada.start(GAME, ben);
  expect((await failing(ada, match, fault)).body.errors).toMatchObject([{ field }]);
  expect(await resultOf(match)).toBeNull();
});

test('a rematch does not inherit the fault', async () => {
  const match = await ada.start(GAME, ben);
  await fail(ada, match, { kind: 'crash' });
  const { body: rematch } = await ada.post(pathOf(match, '/rematch')).expect(201);
  await ben.post(pathOf(match, '/rematch'));
  expect((await ben.resign(rematch.id)).result.text).toBe(`${ada.name} wins the match by resignation.`);
});

test('a rename keeps the fault, and an erasure removes only its detail', async () => {
  const match = await ada.start(GAME, ben);
  const fault = { kind: 'crash', detail: 'in lovelace.py' };
  await fail(ada, match, fault);
  await ada.patch('/v1/players/me', { name: 'Augusta' }).expect(200);
  expect(await movesOf(match)).toMatchObject([
    { move: { fault }, events: [{ text: "Augusta's program crashed: in lovelace.py" }] },
  ]);
  expect((await resultOf(match)).text).toBe(`Augusta's program crashed. ${ben.name} wins the match.`);
  expect(await tablesWith(server.database, 'lovelace')).not.toEqual([]);

  await ada.request('delete', '/v1/players/me').expect(204);
  expect((await movesOf(match))[0].move).toEqual({ type: 'resign', fault: { kind: 'crash' } });
  expect((await resultOf(match)).text).toMatch(/^anonymous:\w+'s program crashed\. /);
  expect(await tablesWith(server.database, 'lovelace')).toEqual([]);
  await expectVerified(server, match.id);
});
