import { games } from '../../../src/games';
import { useServer } from '../../support/server';
import { faultyFields, ME, OPEN, pathOf, signUps, UNO_SEED, verdictOf } from './requests';

const server = useServer();
let ada, grace, alan;
beforeAll(async () => ([ada, grace, alan] = await signUps(server, 3)));

test.each(games.map(({ id }) => id))('a replay of %s gives each view as it was at the time', async (game) => {
  const options = game === 'rock-paper-scissors' ? { rounds: 3 } : {};
  const match = await ada.start({ game, options, seed: UNO_SEED }, grace);
  const viewers = [ada, grace, server.guest];
  const seen = [];
  for (let move = 0; move <= 3; move++) {
    const matches = await Promise.all(viewers.map((viewer) => viewer.read(pathOf(match))));
    seen.push(matches.map(({ view }) => ({ game, move, view, picture: null })));
    const [seat] = matches[0].awaiting;
    if (move < 3) await viewers[seat].move(match.id, matches[seat].legalMoves[0]);
  }

  const replayed = (query) =>
    Promise.all(viewers.map((viewer) => viewer.read(pathOf(match, `/replay${query}`))));
  for (const [move, views] of seen.entries()) expect(await replayed(`?move=${move}`)).toEqual(views);
  expect(await replayed('')).toEqual(seen[3]);
});

test('once a match has ended, a replay shows every hand', async () => {
  const match = await ada.start({ game: 'uno-express', seed: UNO_SEED }, grace);
  await ada.resign(match.id);
  expect((await server.guest.read(pathOf(match, '/replay?move=0'))).view.hands).toEqual([
    ['B0', 'Y6', 'Y8', 'G6', 'GS'],
    ['AT', 'R6', 'Y9', 'G7', 'R1'],
  ]);
});

test('a replay goes through a resignation that others played on after', async () => {
  const match = await ada.start({ game: 'uno-express', seed: UNO_SEED }, grace, alan);
  await grace.resign(match.id);
  const { view } = (await ada.move(match.id, match.legalMoves[0])).match;
  expect((await ada.read(pathOf(match, '/replay'))).view).toEqual(view);
});

test('there is no replay of a move that has not been made, or before the start', async () => {
  const match = await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] });
  expect(await verdictOf(ada.get(pathOf(match, '/replay')))).toBe('match-not-active');
  await grace.join(match.id);
  expect(await faultyFields(ada.get(pathOf(match, '/replay?move=1')))).toEqual(['move']);
});
