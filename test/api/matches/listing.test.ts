import { useServer } from '../../support/server';
import { faultyFields, idsOf, ME, OPEN, pathOf, signUps, verdictOf } from './requests';

const server = useServer();
const game = 'tic-tac-toe';
const made = {};
let ada, grace, alan;

beforeAll(async () => {
  [ada, grace, alan] = await signUps(server, 3);
  made.open = await ada.create({ game, seats: [ME, OPEN], tag: 'league' });
  made.kept = await ada.create({ game, seats: [ME, { player: grace.name }] });
  made.unlisted = await ada.create({
    game: 'uno-express',
    seats: [OPEN, { player: grace.name }],
    listed: false,
  });
  made.active = await alan.start({ game: 'pseudo-war', tag: 'league', listed: false }, grace);
  made.finished = await alan.resign((await alan.create({ game })).id);
  made.aborted = await alan.resign((await alan.create({ game, seats: [ME, OPEN] })).id);
});

async function namesIn(viewer, query) {
  const ids = idsOf(await viewer.readAll(`/v1/matches?${query}`));
  return ids.map((id) => Object.keys(made).find((name) => made[name].id === id));
}

test.each([
  ['', ['aborted', 'finished', 'active', 'kept', 'open']],
  ['limit=2', ['aborted', 'finished', 'active', 'kept', 'open']],
  ['joinable=true', ['open']],
  ['joinable=true&status=active', []],
  ['status=waiting', ['kept', 'open']],
  ['status=finished', ['finished']],
  ['game=pseudo-war', ['active']],
  ['tag=league', ['active', 'open']],
  ['tag=league&game=tic-tac-toe', ['open']],
  ['player=BOT:random', ['finished']],
  ['player=Nobody', []],
])('?%s lists %j, newest first', async (query, names) => {
  expect(await namesIn(server.guest, query)).toEqual(names);
});

test('an unlisted match that waits is listed only for those with a part in it', async () => {
  expect(await namesIn(ada, 'game=uno-express')).toEqual(['unlisted']);
  expect(await namesIn(grace, 'player=me&limit=1')).toEqual(['active', 'unlisted', 'kept']);
  expect(await namesIn(alan, `player=${encodeURIComponent(grace.name)}`)).toEqual(['active', 'kept']);
  expect(await namesIn(ada, 'joinable=true')).toEqual(['open']);
});

test('whoever has the id of an unlisted match can read it', async () => {
  expect((await server.guest.read(pathOf(made.unlisted))).listed).toBe(false);
});

test('a listed match is the match without what depends on the viewer', async () => {
  const { view, picture, legalMoves, you, ...summary } = made.active;
  expect((await alan.read('/v1/matches?status=active')).items).toEqual([summary]);
});

test('a bad filter or cursor is named', async () => {
  expect(await faultyFields(ada.get('/v1/matches?status=over'))).toEqual(['status']);
  expect(await faultyFields(ada.get('/v1/matches?cursor=abc'))).toEqual(['cursor']);
  expect(await verdictOf(server.guest.get('/v1/matches?player=me'))).toBe('unauthenticated');
});
