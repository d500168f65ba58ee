import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { pathOf, SECOND, signUps } from '../matches/requests';
import { begin, pathTo, TERMS } from './steps';

// The server's side of `parlor contest`.

const server = useServer();
const DAY = 24 * 3600 * SECOND;
let ada, ben, cy;
beforeEach(async () => ([ada, ben, cy] = await signUps(server, 3)));

const contestOf = (people, contest = {}, { bots = [], ...terms } = {}) =>
  begin(ada, people, {
    game: 'uno-express',
    players: [...people.map(({ name }) => name), ...bots],
    contest: { seconds: 0.5, ...contest },
    ...terms,
  });
const matchesOf = (tournament) => ada.readAll(`/v1/matches?tournament=${tournament.id}`);
const standingsOf = (tournament) => ada.read(pathTo(tournament, '/standings'));

async function firstMoves(match) {
  for (let seats; (seats = match.awaiting()).length > 0;)
    expect(await match.move(seats[0], JSON.stringify(match.update(seats[0]).match.legalMoves[0]))).toBeNull();
}
const host = (tournament, play = firstMoves, signal = new AbortController().signal) =>
  server.running.services.contests.host(tournament.id, play, signal);

test('a contest waits for its runner, and a match that was cut off is played again on the same deal', async () => {
  const tournament = await contestOf([ada, ben], { seed: 'term-1' });
  expect(tournament).toMatchObject({ rated: false, contest: { seconds: 0.5, seeded: true, sprt: null } });
  const [first] = await matchesOf(tournament);
  expect(first.fairness.seed).toBeNull();
  await server.advance(40 * DAY);
  expect(await ada.read(pathOf(first))).toMatchObject({ status: 'active', deadline: null });

  await ada.post(pathTo(tournament, '/resume')).expect(200);
  const [again, cutOff] = await matchesOf(tournament);
  expect(cutOff).toMatchObject({ id: first.id, status: 'aborted' });
  expect(again).toMatchObject({ status: 'active', seats: first.seats, fairness: first.fairness });
  expect(await ada.readAll(pathTo(tournament, '/pairings'))).toMatchObject([{ matchIds: [again.id] }]);
});

test('programs that run out of time before their first move are told from those that crash', async () => {
  const tournament = await contestOf([ada, ben], {}, { matchesPerPairing: 30, game: 'tic-tac-toe' });
  for (let leg = 1; leg <= 10; leg++) {
    const [{ id }] = await matchesOf(tournament);
    if (leg % 2 === 1) await ada.move(id, 'a1');
    await ben.post(pathOf({ id }, '/resign'), { fault: { kind: 'timeout' } }).expect(200);
    await server.advance(1);
  }
  expect((await standingsOf(tournament)).items).toMatchObject([
    { player: ada.name, points: 30, moved: true },
    { player: ben.name, moved: false, withdrawnReason: 'absent' },
  ]);
});

describe('a hosted contest', () => {
  const hosted = { hosted: true, seed: 'term-1' };

  test('gives the same table after a stop and a restart, and every match verifies', async () => {
    const terms = { bots: ['bot:random'], matchesPerPairing: 18, matchesAtOnce: 2 };
    const [whole, broken] = [
      await contestOf([ada, ben], hosted, terms),
      await contestOf([ada, ben], hosted, terms),
    ];
    await host(whole);

    const stop = new AbortController();
    let count = 0;
    await host(broken, async (match) => (++count === 6 ? stop.abort() : firstMoves(match)), stop.signal);
    await server.restart();
    await server.advance(DAY);
    expect((await matchesOf(broken)).map(({ status }) => status)).toEqual(Array(5).fill('finished'));
    await host(broken);

    expect(await ada.read(pathTo(broken))).toMatchObject({
      status: 'finished',
      matchesPlayed: 54,
      matchesPlanned: 54,
    });
    const { items } = await standingsOf(whole);
    expect(await standingsOf(broken)).toMatchObject({ items, tournamentId: broken.id, sprt: null });
    expect(items.every(({ elo, eloLow, eloHigh }) => eloLow < elo && elo < eloHigh)).toBe(true);
    expect(await ada.text(pathTo(whole, '/standings'))).toContain('cannot tell these neighbours apart');
    const matches = await matchesOf(broken);
    expect([matches.length, new Set(matches.map(({ fairness }) => fairness.seed)).size]).toEqual([54, 27]);
    await expectVerified(server, matches[0].id);
  });

  test('of many entrants has its Elo too', async () => {
    const people = [ada, ...(await signUps(server, 25))];
    const tournament = await contestOf(people, hosted, { game: 'tic-tac-toe', format: 'swiss', rounds: 1 });
    await host(tournament);
    expect((await standingsOf(tournament)).items).toMatchObject(Array(26).fill({ points: 1, elo: 0 }));
  });

  test('tests the first who was named, though a bot enters sooner', async () => {
    const sprt = { low: 0, high: 100 };
    const terms = { game: 'tic-tac-toe', bots: ['bot:expert'], matchesPerPairing: 10_000 };
    const tournament = await contestOf([ada], { ...hosted, sprt }, terms);
    await host(tournament);
    expect((await standingsOf(tournament)).sprt).toMatchObject({ player: ada.name, verdict: 'not-better' });
    expect((await ada.read(pathTo(tournament))).matchesPlayed).toBeLessThan(40);
  });

  test('stores a fault at a table of three, where the others play on', async () => {
    const tournament = await contestOf([ada, ben, cy], hosted, { seats: 3 });
    await host(tournament, async (match) => {
      const seat = match.players.findIndex(({ name }) => name === ben.name);
      if (match.awaiting().includes(seat))
        expect(await match.move(seat, 'rubbish')).toContain('must be a move');
      await match.resign(seat, { kind: 'crash' });
      await firstMoves(match);
    });
    const { items } = await standingsOf(tournament);
    expect(items[2]).toMatchObject({ player: ben.name, points: 0, losses: 3, moved: false });
    expect(items[0].points + items[1].points).toBeGreaterThanOrEqual(3.75);
    await expectVerified(server, (await matchesOf(tournament))[0].id);
  });

  test('plays again what it could not store because a player was renamed', async () => {
    const tournament = await contestOf([ada, ben], hosted);
    let count = 0;
    await host(tournament, async (match) => {
      if (++count === 2) await ben.patch('/v1/players/me', { name: `${ben.name} Two` }).expect(200);
      await firstMoves(match);
    });
    const labels = (await matchesOf(tournament)).map(({ seats }) => seats.map(({ label }) => label).sort());
    expect(labels).toEqual(Array(2).fill([ada.name, `${ben.name} Two`].sort()));
  });

  test('stops at a pause, and stores nothing after a cancellation', async () => {
    const tournament = await contestOf([ada, ben], hosted, { matchesPerPairing: 4 });
    await ada.post(pathTo(tournament, '/pause')).expect(200);
    await host(tournament);
    await ada.post(pathTo(tournament, '/resume')).expect(200);
    await host(tournament, async (match) => {
      await ada.post(pathTo(tournament, '/cancel'));
      await firstMoves(match);
    });
    expect(await matchesOf(tournament)).toEqual([]);
  });
});

test.each([
  [{ players: ['me'] }, 'players'],
  [{ clock: { seconds: 5, onTimeout: 'forfeit' } }, 'clock'],
  [{ rated: true, contest: { seconds: 1, seed: 'known' } }, 'rated'],
  [{ contest: { seconds: 1, sprt: { low: 5, high: 5 } } }, 'contest.sprt.high'],
  [{ format: 'swiss', contest: { seconds: 1, sprt: { low: 0, high: 5 } } }, 'contest.sprt'],
])('a contest with %j is refused', async (terms, field) => {
  const request = { ...TERMS, players: ['me', 'bot:random'], contest: { seconds: 1 }, ...terms };
  expect((await ada.post('/v1/tournaments', request).expect(400)).body.errors).toMatchObject([{ field }]);
});
