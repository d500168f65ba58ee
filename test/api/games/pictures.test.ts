import { CALL_LIMIT } from '../../../src/loading/guard';
import { playOut } from '../../support/client';
import { useServer } from '../../support/server';
import { tablesWith } from '../../support/tables';
import { pathOf, signUps } from '../matches/requests';
import { countUp } from './count-up';

const game = 'count-up';
const add = (amount) => ({ type: 'add', amount });
const honest = ({ view, viewer, labels, ending }) => ({
  grids: [{ rows: [[1, 2, 3].map((amount) => ({ text: amount, move: { amount, type: 'add' } }))] }],
  caption: `${labels[0].toUpperCase()} ${view.count}, seen by ${viewer}, places ${ending?.places}`,
});
let draw;
const server = useServer({}, [countUp({ picture: (scene) => draw(scene) })]);

let ada, ben;
beforeEach(async () => {
  draw = honest;
  CALL_LIMIT.ms = 5000;
  [ada, ben] = await signUps(server, 2);
});

const movesIn = ({ picture }) => picture.grids[0].rows[0].map(({ move }) => move ?? null);
const faultsLogged = () =>
  server.logs
    .splice(0)
    .map((line) => JSON.parse(line))
    .filter(({ level }) => level >= 50)
    .map((line) => [line.game, line.matchId, line.function]);

test('each viewer gets their own picture, with only the moves that they may make', async () => {
  const match = await ada.start({ game }, ben);
  expect(movesIn(match)).toEqual([add(1), add(2), null]);
  for (const [viewer, seat] of [
    [ben, 1],
    [server.guest, null],
  ]) {
    const seen = await viewer.read(pathOf(match));
    expect(movesIn(seen)).toEqual([null, null, null]);
    expect(seen.picture.caption).toContain(`seen by ${seat}`);
  }
});

test('the last answer and each step of a replay have a picture of their own position', async () => {
  const match = await ada.start({ game, options: { goal: 3 } }, ben);
  await ada.move(match.id, '2');
  expect((await ben.move(match.id, '1')).match.picture.caption).toMatch(/ 3, seen by 1, places 2,1$/);
  const steps = await Promise.all([0, 2].map((move) => ada.read(pathOf(match, `/replay?move=${move}`))));
  expect(steps.map(({ picture }) => picture.caption.replace(/^.* (?=\d+, seen)/, ''))).toEqual([
    '0, seen by 0, places undefined',
    '3, seen by 0, places 2,1',
  ]);
  expect(movesIn(steps[0])).toEqual([null, null, null]);
});

test('there is none before the start, or in a game that does not draw one', async () => {
  expect((await ada.create({ game, seats: [{ player: 'me' }, {}] })).picture).toBeNull();
  expect((await ada.create({ game: 'tic-tac-toe' })).picture).toBeNull();
});

test.each([
  ['throws', () => null.field],
  ['is malformed', () => ({ grids: [{ rows: [[{ color: 'url(x)' }]] }] })],
])('a picture that %s is logged once, and the match is played to its end', async (_, faulty) => {
  draw = faulty;
  const { id } = await ada.start({ game }, ben);
  expect(await playOut(id, ada, ben)).toMatchObject({ status: 'finished', rated: true, picture: null });
  expect(faultsLogged()).toEqual([[game, id, 'picture']]);
});

test('a picture that never returns is not asked for again in that match', async () => {
  const match = await ada.start({ game }, ben);
  let calls = 0;
  draw = () => {
    for (calls++; ;);
  };
  CALL_LIMIT.ms = 500;
  expect((await ada.read(pathOf(match))).picture).toBeNull();
  CALL_LIMIT.ms = 5000;
  expect((await ada.move(match.id, '1')).match.picture).toBeNull();
  expect(calls).toBe(1);
  expect(faultsLogged()).toEqual([[game, match.id, 'picture']]);
});

test('a kept answer loses an old name from its picture, in whatever form the game drew it', async () => {
  const player = await server.signUp('Oldname');
  const match = await player.start({ game }, ben);
  const move = () => player.post(pathOf(match, '/moves'), '2').set('Idempotency-Key', 'once').expect(201);
  expect((await move()).body.match.picture.caption).toMatch(/^OLDNAME 2,/);
  await ben.move(match.id, '1');
  await player.patch('/v1/players/me', { name: 'Newname' }).expect(200);
  expect((await move()).body.match.picture.caption).toMatch(/^NEWNAME 2,/);
  expect(await tablesWith(server.database, /OLDNAME/)).toEqual([]);
});
