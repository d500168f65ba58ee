import { afterMatch, NEWCOMER } from '../../../src/ratings/glicko';
import { useServer } from '../../support/server';
import { callerOf } from '../matches/requests';
import { beat } from './histories';
import { outcomesOf, recordOf } from './plain-scan';

const server = useServer();
const { guest } = server;
const newcomers = (count) => Promise.all(Array.from({ length: count }, () => server.signUp()));
const standingsOf = async (player) => (await player.read('/v1/players/me')).standings;
const ratingsOf = async (id) =>
  (await guest.read(`/v1/matches/${id}/result`)).seats.map(({ rating }) => rating);
const fromNew = (...ratings) => ratings.map((after) => ({ before: 1500, after }));

async function takeTurns(id, players, moves) {
  for (const [index, move] of moves.entries()) await players[index % 2].move(id, move);
}

test.each([
  ['played-out', (id, players) => takeTurns(id, players, ['b1', 'b2', 'c1'])],
  ['resignation', (id, [, grace]) => grace.resign(id)],
  ['timeout', (id, players) => takeTurns(id, players, ['b1']).then(() => server.advance(60_000))],
])('a first match that ends as %s gives 1662.31 and 1337.69', async (reason, finish) => {
  const [ada, grace] = await newcomers(2);
  const { id } = await ada.start(
    { game: 'tic-tac-toe', clock: { seconds: 60, onTimeout: 'forfeit' } },
    grace,
  );
  await takeTurns(id, [ada, grace], ['a1', 'a2']);
  await finish(id, [ada, grace]);
  expect((await guest.read(`/v1/matches/${id}/result`)).reason).toBe(reason);
  expect(await ratingsOf(id)).toEqual(fromNew(1662.31, 1337.69));
  expect(await standingsOf(ada)).toEqual([
    {
      game: 'tic-tac-toe',
      rank: expect.any(Number),
      rating: 1662.31,
      deviation: 290.32,
      provisional: true,
      ...recordOf(['win']),
    },
  ]);
});

test('a draw between equals moves only their deviations', async () => {
  const [ada, grace] = await newcomers(2);
  const { id } = await ada.start({ game: 'rock-paper-scissors' }, grace);
  await takeTurns(id, [ada, grace], ['rock', 'rock']);
  expect(await standingsOf(grace)).toMatchObject([{ rating: 1500, deviation: 290.32, draws: 1 }]);
});

test('at a table of four the winner beats each of the others, who have not played each other', async () => {
  const [ada, ...others] = await newcomers(4);
  const { id } = await ada.start({ game: 'uno-express' }, ...others);
  for (const other of others) await other.resign(id);
  const [winner, ...losers] = await ratingsOf(id);
  expect(losers).toEqual(fromNew(1337.69, 1337.69, 1337.69));
  expect(winner.after).toBeGreaterThan(1750);
  expect(await standingsOf(ada)).toMatchObject([{ played: 1, wins: 1 }]);
});

test('a bot is rated like anyone', async () => {
  const [ada] = await newcomers(1);
  await ada.resign((await ada.create({ game: 'tic-tac-toe' })).id);
  expect((await guest.read('/v1/players/bot:random')).standings).toMatchObject([
    { rating: 1662.31, wins: 1 },
  ]);
});

test('each game has a rating of its own', async () => {
  const [ada, grace] = await newcomers(2);
  await beat(ada, grace);
  await beat(grace, ada, { game: 'pseudo-war' });
  expect(await standingsOf(ada)).toMatchObject([
    { game: 'pseudo-war', rating: 1337.69 },
    { game: 'tic-tac-toe', rating: 1662.31 },
  ]);
});

test('unrated and aborted matches leave standings alone, and only the aborted have no result', async () => {
  const [ada, grace] = await newcomers(2);
  await beat(ada, grace, { rated: false });
  await beat(ada, grace, { seed: 'chosen' });
  await ada.start({ game: 'tic-tac-toe', clock: { seconds: 1, onTimeout: 'forfeit' } }, grace);
  await server.advance(1000);
  expect(await standingsOf(ada)).toEqual([]);
  const results = await ada.readAll('/v1/results?player=me');
  expect(results.flatMap(({ seats }) => seats.map(({ rating }) => rating))).toEqual([null, null, null, null]);
});

test('hundreds of matches that one player finishes at once form one unbroken chain', async () => {
  const [ada, ...rivals] = await newcomers(8);
  const rivalOf = (index) => rivals[index % rivals.length];
  const matches = await Promise.all(
    Array.from({ length: 200 }, (_, index) => ada.start({ game: 'tic-tac-toe' }, rivalOf(index))),
  );
  // Straight to the service, so that many endings share one commit. New connections would arrive one by one.
  const resign = (player, id) => server.running.services.play.resign(callerOf(server, player), id, {});
  await Promise.all(matches.map(({ id }, index) => resign(index % 3 ? rivalOf(index) : ada, id)));

  const results = (await ada.readAll('/v1/results?player=me&limit=200')).reverse();
  const standings = {};
  for (const { seats } of results) {
    const before = seats.map(({ player }) => standings[player] ?? NEWCOMER);
    const after = afterMatch(
      before,
      seats.map(({ outcome }) => outcome),
    );
    for (const { seat, player, rating } of seats) {
      standings[player] = after[seat];
      expect(rating.before).toBeCloseTo(before[seat].rating, 2);
      expect(rating.after).toBeCloseTo(after[seat].rating, 2);
    }
  }
  for (const player of [ada, ...rivals]) {
    const rating = expect.closeTo(standings[player.name].rating, 2);
    expect(await standingsOf(player)).toMatchObject([
      { ...recordOf(outcomesOf(results, player.name)), rating },
    ]);
  }
  expect(await standingsOf(ada)).toMatchObject([{ played: 200, wins: 133, provisional: false }]);
});
