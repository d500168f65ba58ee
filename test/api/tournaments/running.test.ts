import { createHash } from 'node:crypto';
import { Client, eventually } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { TestServer, useServer } from '../../support/server';
import { countUp } from '../games/count-up';
import { pathOf, SECOND, signUps, verdictOf } from '../matches/requests';
import { begin, create, pathTo, playThrough, tableOf } from './steps';

const server = useServer({ OPERATOR_KEY: 'key' }, [countUp()]);
const operator = new Client(server, { token: 'key' });
let teacher, ada, grace, alan, eve;
beforeEach(async () => ([teacher, ada, grace, alan, eve] = await signUps(server, 5)));

const pairingsOf = (tournament, query = '') => teacher.readAll(pathTo(tournament, `/pairings${query}`));
const matchesOf = (tournament, query = '') =>
  teacher.readAll(`/v1/matches?tournament=${tournament.id}${query}`);
const throwing = (tournament, ...plans) =>
  Promise.all(plans.map(([player, shape]) => playThrough(player, tournament, () => shape)));

test("today's bots play a round robin through, and its table, pairings and results agree", async () => {
  const tournament = await begin(teacher, [ada, grace, alan]);
  await eve.resign((await eve.create({ game: 'rock-paper-scissors', tag: tournament.id })).id);
  await throwing(tournament, [ada, 'rock'], [grace, 'paper'], [alan, 'rock']);

  const ended = await teacher.read(pathTo(tournament));
  expect(ended).toMatchObject({ status: 'finished', round: 3, rounds: 3, note: null });
  expect(createHash('sha256').update(ended.fairness.seed).digest('hex')).toBe(tournament.fairness.commitment);
  const noContest = { moved: true, elo: null, eloLow: null, eloHigh: null, aheadOfNext: null };
  const level = {
    ...noContest,
    rank: 2,
    points: 1,
    wins: 0,
    draws: 2,
    losses: 2,
    buchholz: 5,
    sonnebornBerger: 1,
    withdrawn: false,
    withdrawnReason: null,
  };
  expect(await teacher.read(pathTo(tournament, '/standings'))).toEqual({
    items: [
      {
        ...noContest,
        rank: 1,
        player: grace.name,
        points: 4,
        wins: 4,
        draws: 0,
        losses: 0,
        buchholz: 2,
        sonnebornBerger: 4,
        withdrawn: false,
        withdrawnReason: null,
      },
      { ...level, player: ada.name },
      { ...level, player: alan.name },
    ],
    nextCursor: null,
    rankedBy: ['points', 'sonnebornBerger', 'wins'],
    tournamentId: tournament.id,
    sprt: null,
  });
  const [bye, played] = await pairingsOf(tournament, '?round=1&limit=1');
  expect(bye).toEqual({
    round: 1,
    number: 1,
    players: [ada.name],
    matchIds: [],
    matchCount: 0,
    missed: [0],
    points: [0],
    winner: null,
    decidedBy: 'bye',
  });
  expect(played).toMatchObject({
    players: [grace.name, alan.name],
    points: [2, 0],
    winner: grace.name,
    decidedBy: 'points',
  });
  const legs = await Promise.all(played.matchIds.map((id) => teacher.read(pathOf({ id }))));
  expect(legs.map(({ seats, rated, result }) => [seats[0].player, rated, result.tournamentId])).toEqual([
    [grace.name, true, tournament.id],
    [alan.name, true, tournament.id],
  ]);

  const filter = `tournament=${tournament.id}`;
  expect(await teacher.readAll(`/v1/results?${filter}&player=${ada.name}`)).toHaveLength(4);
  expect((await teacher.read(`/v1/stats?${filter}`)).matches).toBe(6);
  expect((await teacher.get(`/v1/results/export?${filter}`)).text.split(tournament.id)).toHaveLength(13);
  expect(await matchesOf(tournament, `&player=${ada.name}`)).toHaveLength(4);

  expect(await teacher.text(pathTo(tournament, '/standings'))).toMatch(
    /Sonneborn-Berger\n[^]*Ranked by points, then Sonneborn-Berger, then wins\./,
  );
  const { text } = await teacher.get(pathTo(tournament, '/standings')).set('Accept', 'text/csv').expect(200);
  expect(text.split('\r\n').slice(0, 2)).toEqual([
    '\uFEFFrank,player,points,wins,draws,losses,buchholz,sonnebornBerger,withdrawn,withdrawnReason',
    `1,${grace.name},4,4,0,0,2,4,false,`,
  ]);
});

test('a loaded game is played in a Swiss, which finishes early and says so', async () => {
  const tournament = await begin(teacher, [ada, grace], {
    game: 'count-up',
    format: 'swiss',
    rounds: 4,
    players: ['bot:random'],
  });
  await Promise.all(
    [ada, grace].map((player) => playThrough(player, tournament, ({ legalMoves }) => legalMoves[0])),
  );
  expect(await teacher.read(pathTo(tournament))).toMatchObject({
    status: 'finished',
    round: 3,
    note: expect.stringContaining('early'),
  });
  expect(
    (await pairingsOf(tournament)).filter(({ decidedBy }) => decidedBy === 'bye').map(({ points }) => points),
  ).toEqual([[2], [2], [2]]);
});

test('one of bots alone is over when the start is answered, and unrated', async () => {
  const tournament = await create(operator, {
    format: 'knockout',
    game: 'tic-tac-toe',
    players: ['bot:random', 'bot:casual', 'bot:expert'],
  });
  await operator.post(pathTo(tournament, '/start')).expect(200);
  expect(await teacher.read(pathTo(tournament, '?wait=30'))).toMatchObject({
    status: 'finished',
    organiser: null,
  });
  expect((await matchesOf(tournament)).filter(({ rated }) => rated)).toEqual([]);
});

test('a knockout is seeded by rating, and a pairing that stays level goes to the lot', async () => {
  await ada.resign((await ada.start({ game: 'rock-paper-scissors' }, alan)).id);
  const tournament = await begin(teacher, [ada, grace, alan], { format: 'knockout', matchesPerPairing: 1 });
  expect(tournament.entrants.map(({ player }) => player)).toEqual([alan.name, grace.name, ada.name]);
  await throwing(tournament, [ada, 'rock'], [grace, 'rock'], [alan, 'paper']);
  const [bye, level, final] = await pairingsOf(tournament);
  expect([bye.players, level.decidedBy, level.matchIds.length, final.winner]).toEqual([
    [alan.name],
    'lot',
    5,
    alan.name,
  ]);
  expect((await tableOf(teacher, tournament)).map(([rank, player]) => [rank, player]).slice(0, 2)).toEqual([
    [1, alan.name],
    [2, level.winner],
  ]);
});

test('a no-show loses, both late score nothing, and two pairings missed are a withdrawal', async () => {
  const tournament = await begin(teacher, [ada, grace, alan, eve], { matchesPerPairing: 1 });
  for (const round of [1, 2]) {
    const [{ id }] = (await ada.read('/v1/players/me/turns')).items;
    await ada.move(id, 'rock');
    await server.advance(59 * SECOND);
    expect([round, await verdictOf(ada.post(pathOf({ id }, '/abort')))]).toEqual([round, 'match-started']);
    await server.advance(SECOND);
  }
  expect((await teacher.read(pathTo(tournament))).status).toBe('finished');
  expect(await teacher.readAll(pathTo(tournament, '/standings'))).toMatchObject([
    { player: ada.name, points: 3, withdrawn: false },
    ...Array(3).fill({ rank: 2, points: 0, withdrawn: true, withdrawnReason: 'absent' }),
  ]);
  expect((await matchesOf(tournament, '&status=aborted')).map(({ abort }) => abort.reason)).toEqual([
    'all-late',
    'all-late',
  ]);
});

test.each([
  ['withdraws', (tournament) => ada.post(pathTo(tournament, '/withdraw'))],
  ['is suspended', () => operator.patch(`/v1/players/${ada.name}`, { suspended: true })],
  ['is erased', () => ada.request('delete', '/v1/players/me')],
])('when an entrant %s, the match in play is forfeited and the rest are walkovers', async (how, leave) => {
  const tournament = await begin(teacher, [ada, grace, alan, eve]);
  expect((await leave(tournament)).ok).toBe(true);
  expect((await pairingsOf(tournament))[0]).toMatchObject({
    points: [0, 2],
    winner: eve.name,
    decidedBy: 'walkover',
    matchIds: [expect.any(String)],
  });
  await throwing(tournament, [grace, 'rock'], [alan, 'rock'], [eve, 'rock']);
  const name = how === 'is erased' ? expect.stringMatching(/^anonymous:/) : ada.name;
  expect(await tableOf(teacher, tournament)).toEqual([
    [1, grace.name, 4],
    [1, alan.name, 4],
    [1, eve.name, 4],
    [4, name, 0],
  ]);
});

test('a renamed entrant plays on under the new name', async () => {
  const tournament = await begin(teacher, [ada, grace]);
  await ada.patch('/v1/players/me', { name: `N ${ada.id}` }).expect(200);
  await throwing(tournament, [ada, 'paper'], [grace, 'rock']);
  expect((await tableOf(teacher, tournament))[0]).toEqual([1, `N ${ada.id}`, 2]);
  expect(JSON.stringify([await matchesOf(tournament), await pairingsOf(tournament)])).not.toContain(ada.name);
});

test("an erased organiser's open tournaments are cancelled, and those that run play on, without their title", async () => {
  const [running, open] = [
    await begin(teacher, [ada, grace], { name: `${teacher.name} cup` }),
    await create(teacher),
  ];
  await teacher.request('delete', '/v1/players/me').expect(204);
  expect([await ada.read(pathTo(running)), await ada.read(pathTo(open))]).toMatchObject([
    { status: 'running', name: 'Tournament' },
    { status: 'cancelled' },
  ]);
});

test('cancelling aborts the matches in play, whose transcripts verify', async () => {
  const tournament = await begin(teacher, [ada, grace, alan, eve], { options: { rounds: 3 } });
  const [{ id }] = (await ada.read('/v1/players/me/turns')).items;
  for (const player of [ada, eve, ada]) await player.move(id, 'rock');
  expect((await teacher.post(pathTo(tournament, '/cancel')).expect(200)).body.status).toBe('cancelled');
  expect((await matchesOf(tournament)).map(({ abort }) => abort)).toEqual(
    Array(2).fill({ reason: 'cancelled', seats: [] }),
  );
  await expectVerified(server, id);
  expect(await verdictOf(teacher.post(pathTo(tournament, '/cancel')))).toBe('tournament-ended');
});

test('matchesAtOnce keeps the other pairings waiting', async () => {
  const tournament = await begin(teacher, [ada, grace, alan, eve], {
    matchesAtOnce: 1,
    matchesPerPairing: 1,
  });
  const [first, ...others] = await matchesOf(tournament);
  expect(others).toEqual([]);
  await ada.resign(first.id);
  await eventually(async () => (await matchesOf(tournament)).length === 2);
});

test('a bot that fails plays at random, unrated, and holds nobody up', async () => {
  const faulty = new TestServer({}, [
    countUp({ bots: { memory: 0, casual: () => null.move, expert: () => null.move } }),
  ]);
  await faulty.start();
  const people = await signUps(faulty, 2);
  const tournament = await begin(people[0], people, {
    game: 'count-up',
    format: 'knockout',
    players: ['bot:casual', 'bot:expert'],
  });
  const [against, other] = await faulty.guest.readAll(pathTo(tournament, '/pairings'));
  expect([against.matchIds.length, other.matchIds.length]).toEqual([1, 1]);

  // The bot has opened one match, and in the next one it has to reply to a person.
  await Promise.all(people.map((player) => playThrough(player, tournament, () => '1')));
  const own = await people[1].readAll(`/v1/results?player=me&opponent=bot:casual`);
  expect(own.length).toBeGreaterThan(1);
  expect(own.map(({ rated, reason }) => [rated, reason])).toEqual(own.map(() => [false, 'played-out']));
  expect((await faulty.guest.read(pathTo(tournament))).winners).toHaveLength(1);
  expect(faulty.logs.splice(0).join()).toContain('In count-up, bots.casual threw');
  await faulty.stop();
});

test('a match that ended just before a stop is scored after the start', async () => {
  const tournament = await begin(teacher, [ada, grace]);
  const [{ id }] = await matchesOf(tournament);
  server.running.services.upkeep.interrupt();
  await ada.resign(id);
  expect(await tableOf(teacher, tournament)).toEqual([
    [1, ada.name, 0],
    [1, grace.name, 0],
  ]);
  await server.restart();
  await server.advance(0);
  expect([(await tableOf(teacher, tournament))[0], (await matchesOf(tournament)).length]).toEqual([
    [1, grace.name, 1],
    2,
  ]);
});
