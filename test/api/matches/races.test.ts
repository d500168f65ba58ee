import { useServer } from '../../support/server';
import { ME, OPEN, pathOf, signUps, tallyOf, upTo } from './requests';

const server = useServer();
let crowd, ada, grace;
beforeAll(async () => ([ada, grace, ...crowd] = await signUps(server, 22)));

const bodiesOf = async (requests) => (await Promise.all(requests)).map(({ body }) => body);

test.each([
  ['tic-tac-toe', 1],
  ['uno-express', 3],
])('twenty joins of %s for %i seats seat that many players', async (game, open) => {
  const match = await ada.create({ game, seats: [ME, ...Array(open).fill(OPEN)] });
  const joins = crowd.map((player) => player.post(pathOf(match, '/join')));
  expect(await tallyOf(joins)).toEqual({ 200: open, 'no-open-seat': 20 - open });

  const { seats } = await ada.read(pathOf(match));
  for (const [index, { status, body }] of (await Promise.all(joins)).entries()) {
    if (status === 200) expect(seats[body.you].playerId).toBe(crowd[index].id);
  }
});

test('one player joining many times at once gets one seat', async () => {
  const match = await ada.create({ game: 'uno-express', seats: [ME, OPEN, OPEN, OPEN] });
  const joins = upTo(5).map(() => grace.post(pathOf(match, '/join')));
  expect(await tallyOf(joins)).toEqual({ 200: 1, 'already-seated': 4 });
});

test('nine moves at once on one turn store one', async () => {
  const match = await ada.start({ game: 'tic-tac-toe' }, grace);
  const moves = match.legalMoves.map((move) => ada.post(pathOf(match, '/moves'), move));
  expect(await tallyOf(moves)).toEqual({ 201: 1, 'not-your-turn': 8 });
  const accepted = (await bodiesOf(moves)).flatMap((body) => body.moves ?? []);
  expect(await ada.readAll(pathOf(match, '/moves'))).toEqual(accepted);
});

test('against a bot, which hands the turn straight back, ?turn= lets one of nine through', async () => {
  const match = await ada.create({ game: 'tic-tac-toe' });
  const moves = match.legalMoves.map((move) => ada.post(pathOf(match, '/moves?turn=1'), move));
  expect(await tallyOf(moves)).toEqual({ 201: 1, 'stale-turn': 8 });
});

test('two throws sent at the same moment both count, round after round', async () => {
  const match = await ada.start({ game: 'rock-paper-scissors', options: { rounds: 10 } }, grace);
  for (const turn of upTo(10)) {
    const path = pathOf(match, `/moves?turn=${turn}`);
    expect(await tallyOf([ada.post(path, 'rock'), grace.post(path, 'paper')])).toEqual({ 201: 2 });
  }
  expect((await ada.read(pathOf(match))).view.scores).toEqual([0, 10]);
});

test.each(['/moves', '/rounds'])(
  'a continue that both double-click on …%s plays one round',
  async (route) => {
    const match = await ada.start({ game: 'pseudo-war' }, grace);
    const clicks = [ada, ada, grace, grace].map((player) => player.post(pathOf(match, `${route}?turn=1`)));
    expect(await tallyOf(clicks)).toEqual({ 201: 1, 'stale-turn': 3 });
    expect((await ada.read(pathOf(match))).moveCount).toBe(1);
  },
);

test('twenty matchmaking calls make ten matches', async () => {
  const calls = crowd.map((player) => player.post('/v1/matchmaking', { game: 'tic-tac-toe', tag: 'twenty' }));
  expect(await tallyOf(calls)).toEqual({ 200: 10, 201: 10 });
  const matches = await ada.readAll('/v1/matches?tag=twenty');
  expect(matches.map(({ status }) => status)).toEqual(Array(10).fill('active'));
  expect(new Set(matches.flatMap(({ seats }) => seats.map(({ playerId }) => playerId))).size).toBe(20);
});

test("one player's matchmaking calls at once open one match", async () => {
  const calls = upTo(5).map(() => ada.post('/v1/matchmaking', { game: 'tic-tac-toe', tag: 'alone' }));
  expect(await tallyOf(calls)).toEqual({ 200: 4, 201: 1 });
  expect(await ada.readAll('/v1/matches?tag=alone')).toMatchObject([{ status: 'waiting' }]);
});

test('rematch calls at once make one match, which both are in', async () => {
  const old = await ada.resign((await ada.start({ game: 'tic-tac-toe', tag: 'again' }, grace)).id);
  const calls = [ada, grace, ada, grace].map((player) => player.post(pathOf(old, '/rematch')));
  expect(await tallyOf(calls)).toEqual({ 200: 3, 201: 1 });
  const [rematch, ...others] = await ada.readAll('/v1/matches?tag=again');
  expect(rematch.status).toBe('active');
  expect(others).toMatchObject([{ id: old.id, rematchId: rematch.id }]);
  expect(await bodiesOf(calls)).toMatchObject(Array(4).fill({ id: rematch.id }));
});

test('two resignations and a winning move at once end the match one way', async () => {
  const match = await ada.start({ game: 'pseudo-war', options: { rounds: 1 }, tag: 'ends' }, grace);
  const ends = [
    ada.post(pathOf(match, '/resign')),
    grace.post(pathOf(match, '/resign')),
    ada.post(pathOf(match, '/moves')),
  ];
  expect(await tallyOf(ends)).toMatchObject({ 'match-not-active': 2 });
  expect(await ada.readAll('/v1/results?tag=ends')).toMatchObject([{ moveCount: 1 }]);
});
