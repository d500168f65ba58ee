import { Client } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { TestServer, useServer } from '../../support/server';
import { countUp } from '../games/count-up';
import { pathOf, SECOND, signUps, verdictOf } from '../matches/requests';
import { begin, create, pathTo, playThrough, tableOf } from './steps';

// Who ended a match, a pairing or an entrant's run, and why.

const server = useServer({ OPERATOR_KEY: 'key' });
const operator = new Client(server, { token: 'key' });
const TIC_TAC_TOE = { game: 'tic-tac-toe' };
let ada, ben, cy, dan;
beforeEach(async () => ([ada, ben, cy, dan] = await signUps(server, 4)));

const pairingsOf = (tournament) => ada.readAll(pathTo(tournament, '/pairings'));
const standingsOf = (tournament) => ada.readAll(pathTo(tournament, '/standings'));
const turnOf = async (player) => (await player.read('/v1/players/me/turns?wait=30')).items[0];
const ratingsOf = (...players) =>
  Promise.all(players.map(async (player) => (await player.read('/v1/players/me')).standings));
const remove = (by, tournament, { name }) =>
  by.post(pathTo(tournament, '/withdraw'), { player: name }).expect(200);

test.each(['organiser', 'operator'])(
  'an opponent whom the %s removes has not resigned, and loses no rating',
  async (by) => {
    const tournament = await begin(ada, [ada, ben], TIC_TAC_TOE);
    const match = await turnOf(ada);
    await remove(by === 'operator' ? operator : ada, tournament, ben);

    expect(await ada.read(pathOf(match))).toMatchObject({
      status: 'aborted',
      rated: false,
      moveCount: 0,
      abort: { reason: 'removed', seats: [1], by },
    });
    expect(await ben.text(pathOf(match))).toContain(`The ${by} took ${ben.name} out of the tournament.`);
    expect(await pairingsOf(tournament)).toMatchObject([
      { points: [2, 0], winner: ada.name, decidedBy: 'walkover' },
    ]);
    expect(await ratingsOf(ada, ben)).toEqual([[], []]);
    expect(await ada.text(pathTo(tournament, '/standings'))).toContain(`${ben.name} (removed)`);
    await expectVerified(server, match.id);
  },
);

test('a removed entrant loses the pairing whatever their lead, and keeps the matches that they won', async () => {
  const tournament = await begin(cy, [ada, ben], { matchesPerPairing: 3 });
  for (let count = 0; count < 2; count++) await ada.resign((await turnOf(ada)).id);
  await turnOf(ada);
  await remove(cy, tournament, ben);
  expect(await pairingsOf(tournament)).toMatchObject([
    { points: [1, 2], winner: ada.name, decidedBy: 'walkover' },
  ]);
});

describe('when the organiser plays, and cancels', () => {
  test('their own match, once under way, is their rated loss, and the others are aborted', async () => {
    const tournament = await begin(ada, [ada, ben, cy, dan], TIC_TAC_TOE);
    const [own, other] = [await turnOf(ada), await turnOf(ben)];
    await ada.move(own.id, 'a2');
    await ben.move(other.id, 'b2');
    const { body } = await ada.post(pathTo(tournament, '/cancel')).expect(200);

    expect(body).toMatchObject({ status: 'cancelled', note: 'The organiser cancelled it.', winners: [] });
    expect((await ada.read(pathOf(own))).result).toMatchObject({
      rated: true,
      winner: 1,
      reason: 'resignation',
    });
    expect((await ada.read(pathOf(other))).abort).toEqual({ reason: 'cancelled', seats: [] });
    expect((await tableOf(ada, tournament))[0]).toEqual([1, dan.name, 1]);
  });

  test.each([
    ['nobody has moved in it', () => ada, false],
    ['it is the operator who cancels', () => operator, true],
  ])('it is aborted if %s', async (_, canceller, moves) => {
    const tournament = await begin(ada, [ada, ben], TIC_TAC_TOE);
    const own = await turnOf(ada);
    if (moves) await ada.move(own.id, 'a2');
    await canceller().post(pathTo(tournament, '/cancel')).expect(200);
    expect([(await ada.read(pathOf(own))).status, await ratingsOf(ada)]).toEqual(['aborted', [[]]]);
  });
});

test.each([
  ['removed', 4, (tournament) => remove(operator, tournament, ada)],
  ['suspended', 4, () => operator.patch(`/v1/players/${ada.name}`, { suspended: true }).expect(200)],
  ['erased', 4, () => ada.request('delete', '/v1/players/me').expect(204)],
  ['left', 1, (tournament) => ada.post(pathTo(tournament, '/withdraw')).expect(200)],
])(
  'the leader of a Swiss who is out as %s in its last round has rank %i',
  async (withdrawnReason, rank, leave) => {
    const tournament = await begin(ben, [ada, ben, cy, dan], {
      format: 'swiss',
      rounds: 2,
    });
    const throwAll = async () => {
      for (const player of [ada, ben, cy, dan])
        await player.move((await turnOf(player)).id, player === ada ? 'paper' : 'rock');
    };
    for (let matches = 0; matches < 3; matches++) await throwAll();
    await turnOf(ada);
    await leave(tournament);
    await Promise.all([ben, cy, dan].map((player) => playThrough(player, tournament, () => 'rock')));

    const rows = await ben.readAll(pathTo(tournament, '/standings'));
    const own = rows.find((row) => row.withdrawnReason === withdrawnReason);
    const { status, entrants, winners } = await ben.read(pathTo(tournament));
    expect([status, own.points, own.rank]).toEqual(['finished', 3, rank]);
    expect(entrants.find(({ playerId }) => playerId === ada.id).withdrawnReason).toBe(withdrawnReason);
    expect(winners.includes(own.player)).toBe(rank === 1);
  },
);

describe('readmitting', () => {
  const readmit = (by, tournament, player) => by.post(pathTo(tournament, '/join'), { player });

  test.each(['organiser', 'operator'])('by the %s only lifts the bar', async (by) => {
    const tournament = await create(ada);
    const joining = () => verdictOf(ben.post(pathTo(tournament, '/join')));
    await joining();
    expect((await remove(ada, tournament, ben)).body.barred).toEqual([ben.name]);
    expect([await joining(), await verdictOf(readmit(ben, tournament, ben.name))]).toEqual([
      'forbidden',
      'forbidden',
    ]);
    expect(await verdictOf(readmit(cy, tournament, ben.name))).toBe('forbidden');

    const { body } = await readmit(by === 'operator' ? operator : ada, tournament, ben.name).expect(200);
    expect([body.entrants, body.barred, await joining()]).toEqual([[], [], 200]);
  });

  test('enters a bot at once, and brings nobody back after the start', async () => {
    const tournament = await create(ada, { players: ['bot:random', ben.name, cy.name] });
    await remove(ada, tournament, { name: 'bot:random' });
    const { body } = await readmit(ada, tournament, 'bot:random').expect(200);
    expect([body.entrantCount, body.players]).toEqual([1, [ben.name, cy.name]]);
    for (const player of [ben, cy]) await player.post(pathTo(tournament, '/join')).expect(200);
    await ada.post(pathTo(tournament, '/start')).expect(200);
    await remove(ada, tournament, ben);
    expect(await verdictOf(readmit(ada, tournament, ben.name))).toBe('tournament-not-open');
    await ada.post(pathTo(tournament, '/cancel')).expect(200);
  });
});

describe('two absentees who meet in a knockout', () => {
  test.each([1, 2, 6])(
    'are both out after two matches of %i, and there is no champion',
    async (matchesPerPairing) => {
      const tournament = await begin(cy, [ada, ben], { format: 'knockout', matchesPerPairing });
      for (let count = 0; count < 2; count++) await server.advance(60 * SECOND);
      expect(await pairingsOf(tournament)).toMatchObject([
        { matchIds: { length: 2 }, winner: null, decidedBy: 'walkover' },
      ]);
      expect(await standingsOf(tournament)).toMatchObject(Array(2).fill({ withdrawnReason: 'absent' }));
      expect(await ada.read(pathTo(tournament))).toMatchObject({
        status: 'finished',
        winners: [],
        note: 'Nobody was left to play, so there is no champion.',
      });
    },
  );

  test('have not missed a second match that a removal cut short, so the other goes on', async () => {
    const tournament = await begin(cy, [ada, ben], { format: 'knockout' });
    await server.advance(60 * SECOND);
    await remove(cy, tournament, ben);
    expect(await ada.read(pathTo(tournament))).toMatchObject({ winners: [ada.name], note: null });
  });

  test('leave the final to the winner of the other half, though each has won a forfeit', async () => {
    const tournament = await begin(ada, [ada, ben, cy, dan], { ...TIC_TAC_TOE, format: 'knockout' });
    await dan.post(pathTo(tournament, '/withdraw')).expect(200);
    for (let count = 0; count < 2; count++) await server.advance(60 * SECOND);
    expect((await pairingsOf(tournament)).slice(1)).toMatchObject([
      { points: [1, 1], winner: null },
      { players: [ada.name], decidedBy: 'bye' },
    ]);
    expect(await ada.read(pathTo(tournament))).toMatchObject({ winners: [ada.name], note: null });
  });
});

test('a round robin in which nobody scores has no champion, and its note says so', async () => {
  const tournament = await begin(cy, [ada, ben], { matchesPerPairing: 1 });
  await server.advance(60 * SECOND);
  expect(await cy.read(pathTo(tournament))).toMatchObject({
    status: 'finished',
    winners: [],
    note: 'No entrant who could still win scored a point, so there is no champion.',
  });
});

test('one who is removed between the final and the end of a knockout is not its champion', async () => {
  const tournament = await begin(cy, [ada, ben], { format: 'knockout', matchesPerPairing: 1 });
  server.running.services.upkeep.interrupt();
  await ben.resign((await turnOf(ben)).id);
  await remove(cy, tournament, ada);
  await server.restart();
  await server.advance(0);
  expect(await cy.read(pathTo(tournament))).toMatchObject({
    status: 'finished',
    winners: [],
    note: 'Nobody was left to play, so there is no champion.',
  });
});

test.each([
  [2, 'Nobody was left to play, so there is no champion.'],
  [1, 'All entrants but one had withdrawn.'],
])('the note of a Swiss gives the real reason when %i of two are out', async (out, why) => {
  const tournament = await begin(cy, [ada, ben], { format: 'swiss', rounds: 3 });
  server.running.services.upkeep.interrupt();
  for (const player of [ada, ben].slice(0, out))
    await player.post(pathTo(tournament, '/withdraw')).expect(200);
  await server.restart();
  await server.advance(0);
  expect((await ada.read(pathTo(tournament))).note).toBe(`It finished early, after round 1 of 3. ${why}`);
});

test.each([
  [{ rated: false }, true, 200],
  [{ rated: false, hints: false }, false, 'forbidden'],
  [{ hints: true }, false, 'forbidden'],
])('with %j, a match has hints: %s', async (terms, hints, verdict) => {
  const tournament = await begin(cy, [ada, ben], terms);
  for (const match of [await turnOf(ada), await ada.start({ ...TIC_TAC_TOE, ...terms }, ben)])
    expect([match.hints, await verdictOf(ada.get(pathOf(match, '/hint')))]).toEqual([hints, verdict]);
  await cy.post(pathTo(tournament, '/cancel')).expect(200);
});

test('a suspended player cannot be named among the players', async () => {
  await operator.patch(`/v1/players/${ben.name}`, { suspended: true }).expect(200);
  const { body } = await ada
    .post('/v1/tournaments', { name: 'Cup', format: 'swiss', ...TIC_TAC_TOE, players: ['me', ben.name] })
    .expect(400);
  expect(body.errors).toEqual([{ field: 'players[1]', message: expect.stringContaining('suspended') }]);
});

test('a rename raises the version of each tournament that shows the name, and wakes its readers', async () => {
  const [entered, barred] = [await create(ben), await create(ben)];
  for (const tournament of [entered, barred]) await ada.post(pathTo(tournament, '/join')).expect(200);
  await remove(ben, barred, ada);
  const all = [entered, barred, await create(ada), await create(ben, { players: [ada.name] })];
  const before = await Promise.all(all.map((one) => ben.read(pathTo(one))));
  const waits = before.map((one) => ben.read(pathTo(one, `?afterVersion=${one.version}&wait=30`)));
  const name = `New ${ada.id}`;
  await ada.patch('/v1/players/me', { name }).expect(200);
  const after = await Promise.all(waits);
  expect(after.map(({ version }) => version)).toEqual(before.map(({ version }) => version + 1));
  expect(after).toMatchObject([
    { entrants: [{ player: name }] },
    { barred: [name] },
    { organiser: name },
    { players: [name] },
  ]);
});

describe('of a loaded game', () => {
  const game = 'count-up';
  const { schemas } = countUp();
  const reshaped = countUp({
    rulesVersion: 2,
    defaultOptions: { goal: { first: 5 } },
    schemas: { ...schemas, options: { type: 'object', properties: { goal: { type: 'object' } } } },
    start: ({ options }) => ({ count: 0, goal: options.goal.first.valueOf(), seat: 0 }),
  });
  const own = new TestServer({}, [countUp()]);
  beforeAll(() => own.start());
  afterAll(() => own.stop());
  const restartWith = (games) => Object.assign(own, { games }).restart();
  beforeEach(async () => {
    if (own.games.length !== 1) await restartWith([countUp()]);
    [ada, ben] = await signUps(own, 2);
  });

  test('that is not loaded, a withdrawal is a walkover', async () => {
    const tournament = await begin(ada, [ada, ben], { game });
    const match = await turnOf(ada);
    await restartWith([]);
    await ada.post(pathTo(tournament, '/withdraw')).expect(200);
    expect(await pairingsOf(tournament)).toMatchObject([
      { points: [0, 2], winner: ben.name, decidedBy: 'walkover' },
    ]);
    expect(await ada.read(pathOf(match))).toMatchObject({
      rated: false,
      abort: { reason: 'withdrawn', seats: [0] },
    });
    expect(await ada.text(pathOf(match))).toContain(`${ada.name} withdrew.`);
  });

  test('a tournament and a rematch keep to rules that take their options', async () => {
    const played = await ada.resign((await ada.start({ game }, ben)).id);
    const [running, open] = [await begin(ada, [ada, ben], { game }), await create(ada, { game })];
    for (const player of [ada, ben]) await player.post(pathTo(open, '/join')).expect(200);
    await restartWith([reshaped, countUp({ id: 'other' })]);
    expect(await verdictOf(ada.post(pathTo(open, '/start')))).toBe('not-supported');

    await restartWith([countUp(), reshaped]);
    await ada.post(pathTo(open, '/start')).expect(200);
    for (const tournament of [running, open]) {
      await Promise.all([ada, ben].map((player) => playThrough(player, tournament, () => '1')));
      expect((await pairingsOf(tournament))[0].points).toEqual([1, 1]);
      const matches = await ada.readAll(`/v1/matches?tournament=${tournament.id}`);
      expect([tournament, ...matches].map(({ rulesVersion }) => rulesVersion)).toEqual([1, 1, 1]);
    }
    expect((await ada.post(pathOf(played, '/rematch')).expect(201)).body.rulesVersion).toBe(1);
    expect((await create(ada, { game })).rulesVersion).toBe(2);
  });
});
