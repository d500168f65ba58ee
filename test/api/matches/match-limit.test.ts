import { useServer } from '../../support/server';
import { BOT, callerOf, ME, OPEN, pathOf, signUps, tallyOf, upTo, verdictOf } from './requests';

const server = useServer();
const game = 'pseudo-war';
let ada, grace, finished, unseated;

const creating = (request = {}) => ada.post('/v1/matches', { game, ...request });

// Leaves Ada with 1,000 unfinished matches, and so does each test.
beforeAll(async () => {
  [ada, grace] = await signUps(server, 2);
  finished = await ada.resign((await ada.create({ game })).id);
  unseated = await ada.create({ game, seats: [OPEN, OPEN] });
  await grace.start({ game }, ada);
  const caller = callerOf(server, { ...ada, status: 'active' });
  await Promise.all(upTo(998).map(() => server.running.services.lobby.create(caller, { game })));
});

test('with 1,000 unfinished matches, made or joined, a player gets into no other', async () => {
  const open = await grace.create({ game, seats: [ME, OPEN] });
  const ways = [
    creating(),
    creating({ seats: [OPEN, OPEN] }),
    ada.post(pathOf(open, '/join')),
    ada.post(pathOf(finished, '/rematch')),
    ada.post('/v1/matchmaking', { game }),
  ];
  expect(await tallyOf(ways)).toEqual({ 'too-many-matches': 5 });
  expect(await grace.read(pathOf(open))).toEqual(open);
  expect(await ada.read(pathOf(finished))).toEqual(finished);
});

test('what adds no unfinished match is still allowed', async () => {
  expect(await verdictOf(creating({ seats: [BOT, BOT] }))).toBe(201);
  expect(await verdictOf(ada.post(pathOf(unseated, '/join')))).toBe(200);
});

test('an invitation counts only once it is accepted', async () => {
  const invitation = await grace.create({ game, seats: [ME, { player: ada.name }] });
  expect(await verdictOf(ada.post(pathOf(invitation, '/join')))).toBe('too-many-matches');
});

test('a bot has no limit', async () => {
  expect(await tallyOf(upTo(5).map(() => grace.post('/v1/matches', { game })))).toEqual({ 201: 5 });
});

test('ending two matches makes room for two, even among requests made at once', async () => {
  const { items } = await ada.read('/v1/players/me/turns?limit=2');
  for (const { id } of items) await ada.resign(id);
  expect(await tallyOf(upTo(10).map(() => creating()))).toEqual({ 201: 2, 'too-many-matches': 8 });
});
