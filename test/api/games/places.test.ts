import { afterPeriod, NEWCOMER } from '../../../src/ratings/glicko';
import { query } from '../../releases/released-database';
import { Client } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { csvRows } from '../history/downloads';
import { pathOf, SECOND, signUps } from '../matches/requests';
import { countUp } from './count-up';

/** Four seats. The first move ends the match with the places in its options, and so does a resignation. */
const ranked = countUp({
  id: 'ranked',
  seats: { min: 4, max: 4 },
  defaultOptions: { places: [1, 3, 1, 3] },
  schemas: {
    ...countUp().schemas,
    options: { type: 'object', properties: { places: { type: 'array', items: { type: 'integer' } } } },
  },
  start: ({ options }) => ({ count: 0, seat: 0, places: options.places }),
  withdraw: (state) => ({ ...state, count: 1 }),
  progress: ({ count, places }) => (count > 0 ? { places } : { awaiting: [0], round: 1 }),
  scores: () => [0, -27, 0, 0],
  text: { position: ({ ending }) => (ending ? `Places ${ending.places}, winners ${ending.winners}` : '') },
});
const server = useServer({ OPERATOR_KEY: 'key' }, [ranked]);

async function seated(request, players = signUps(server, 4)) {
  const [first, ...others] = (players = await players);
  return { players, match: await first.start({ game: 'ranked', ...request }, ...others) };
}

async function played(request) {
  const { players, match } = await seated(request);
  return { players, result: (await players[0].move(match.id, '1')).match.result };
}

const column = (rows, name) => rows.map((row) => row[name]);

/** A newcomer's rating after these scores against other newcomers. */
function ratingAfter(...scores) {
  const games = scores.map((score) => ({ opponent: NEWCOMER, score }));
  return expect.closeTo(afterPeriod(NEWCOMER, games).rating, 1);
}

test('partners win together, and are rated against the other pair alone', async () => {
  const { players, result } = await played({ tag: 'pairs' });
  const [won, lost] = [ratingAfter(1, 1), ratingAfter(0, 0)];
  const pair = `${players[0].name} and ${players[2].name}`;
  expect(result).toMatchObject({
    winner: null,
    text: `${pair} win the match.`,
    seats: [
      { place: 1, outcome: 'win', rating: { after: won } },
      { place: 3, outcome: 'loss', rating: { after: lost } },
      { place: 1, outcome: 'win', rating: { after: won } },
      { place: 3, outcome: 'loss', rating: { after: lost } },
    ],
  });
  expect(await server.guest.read('/v1/stats?tag=pairs')).toMatchObject({
    draws: 0,
    winsBySeat: [1, 0, 1, 0],
  });
  expect(await server.guest.text('/v1/results?tag=pairs')).toContain(`0, -27, 0, 0  ${pair}`);
  expect(await server.guest.text(`/v1/matches/${result.matchId}`)).toContain('Places 1,3,1,3, winners 0,2');

  await players[2].patch('/v1/players/me', { name: 'Renamed' }).expect(200);
  const { text } = await server.guest.read(`/v1/matches/${result.matchId}/result`);
  expect(text).toBe(`${players[0].name} and Renamed win the match.`);
});

test('each seat beats those behind it, and its place is stored, exported and verified', async () => {
  const places = [3, 4, 1, 2];
  const { result } = await played({ tag: 'ladder', options: { places } });
  expect(result.winner).toBe(2);
  expect(result.seats.map(({ rating }) => rating.after)).toEqual([
    ratingAfter(1, 0, 0),
    ratingAfter(0, 0, 0),
    ratingAfter(1, 1, 1),
    ratingAfter(1, 1, 0),
  ]);
  expect(await server.guest.readAll('/v1/results?tag=ladder')).toEqual([result]);
  expect(column(await csvRows(server, '/v1/results/export?tag=ladder'), 'place')).toEqual(places.map(String));
  expect(column(await csvRows(server, '/v1/moves/export?tag=ladder'), 'place')).toEqual(['3']);
  expect(await server.guest.text(`/v1/matches/${result.matchId}/result`)).toMatch(/loss +4 +-27/);

  await expectVerified(server, result.matchId);
  for (const place of [2, undefined]) {
    const forged = (transcript) => {
      transcript.result.seats = result.seats.map((seat) => ({
        ...seat,
        place: seat.seat === 2 ? place && 1 : place,
      }));
      return transcript;
    };
    await expect(expectVerified(server, result.matchId, forged)).rejects.toThrow('seats[0].place is 2');
  }
});

test('a seat that runs out of time comes last, behind its partner', async () => {
  const clock = { seconds: 10, onTimeout: 'forfeit', noShow: 'forfeit' };
  const { match } = await seated({ clock, options: { places: [3, 1, 3, 1] } });
  await server.advance(11 * SECOND);
  const { result } = await expectVerified(server, match.id);
  expect(column(result.seats, 'place')).toEqual([4, 1, 3, 1]);
  expect(result.text).toMatch(/ and .* win the match on time\.$/);
});

test('nobody is rated for losing with a partner whom the operator took out', async () => {
  const { players, match } = await seated();
  const operator = new Client(server, { token: 'key' });
  await operator.patch(`/v1/players/${players[1].name}`, { suspended: true }).expect(200);
  const { result } = await expectVerified(server, match.id);
  expect(result).toMatchObject({ reason: 'walkover', rated: false });
  expect(column(result.seats, 'place')).toEqual([1, 4, 1, 3]);
});

test('results and kept answers without places get them from their outcomes', async () => {
  const [ada, ...others] = await signUps(server, 4);
  const { id } = await ada.start({ game: 'uno-express', tag: 'old' }, ...others);
  for (const other of others.slice(1)) await other.resign(id);
  const resign = () => ada.post(pathOf({ id }, '/resign')).set('Idempotency-Key', 'old').expect(200);
  const { body } = await resign();
  expect(column(body.result.seats, 'place')).toEqual([2, 1, 2, 2]);

  const old = JSON.stringify(body, (key, value) =>
    key === 'place' || key === 'picture' ? undefined : value,
  );
  await query(server.database, `UPDATE "Receipt" SET "answer" = '${old}' WHERE "matchId" = '${id}'`);
  await query(
    server.database,
    `UPDATE "ResultSeat" SET "place" = NULL WHERE "resultNumber" IN (SELECT "number" FROM "Result" WHERE "tag" = 'old')`,
  );
  expect((await resign()).body).toEqual(body);
  expect(await ada.readAll('/v1/results?tag=old')).toEqual([body.result]);
  const seats = await query(
    server.database,
    `SELECT * FROM "FinishedSeat" WHERE "tag" = 'old' ORDER BY "seat"`,
  );
  expect(column(seats, 'place')).toEqual([2, 1, 2, 2]);
  expect(column(await csvRows(server, '/v1/moves/export?tag=old'), 'place')).toEqual(['2', '2', '2']);
});

test('a request without seats fills the smallest table with bots', async () => {
  const ada = await server.signUp();
  const { seats } = await ada.create({ game: 'ranked' });
  expect(column(seats, 'player')).toEqual([ada.name, 'bot:random', 'bot:random', 'bot:random']);
});

test('a simulation counts a shared win for each of its seats', async () => {
  const ada = await server.signUp();
  const request = { game: 'ranked', bots: Array(4).fill('bot:random'), matches: 3 };
  expect((await ada.post('/v1/simulations', request)).body).toMatchObject({ wins: [3, 0, 3, 0], draws: 0 });
});
