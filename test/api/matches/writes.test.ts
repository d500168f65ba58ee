import { Conflict, TooManyMatches } from '../../../src/store/failures';
import { rowsOf } from '../../../src/store/writing/write';
import { useServer } from '../../support/server';
import { pathOf, signUps } from './requests';

// One write of many changes and guards, which no route makes by itself.

const server = useServer();
let ada, matches, store, writer, request;
beforeEach(async () => {
  [ada] = await signUps(server, 1);
  matches = await Promise.all([1, 2, 3].map(() => ada.create({ game: 'tic-tac-toe' })));
  ({ store } = server.running);
  ({ writer } = server.running.services);
  request = { budget: server.running.services.budgets.of(ada.id) };
});

const statuses = () => Promise.all(matches.map(async (match) => (await ada.read(pathOf(match))).status));
async function draftsOf(aborted) {
  const records = await store.matchReader.withIds(matches.map(({ id }) => id));
  const drafts = records.map((match) => writer.draftOf(match));
  for (const index of aborted) drafts[index].abort('operator');
  return drafts;
}

test('changes several matches in one commit', async () => {
  const { commits } = store.queue;
  await writer.updateAll(
    matches.map(({ id }) => id),
    (drafts) => drafts.forEach((draft) => draft.abort('operator')),
    request,
  );
  expect([await statuses(), store.queue.commits - commits]).toEqual([Array(3).fill('aborted'), 1]);
});

test.each([
  ['it changes', [0, 1, 2]],
  ['it has only read', [0, 1]],
])('stores nothing if a match that %s has moved on', async (_, aborted) => {
  const drafts = await draftsOf(aborted);
  await ada.move(matches[2].id, 'b2');
  await expect(writer.write(() => drafts, request)).rejects.toThrow(Conflict);
  expect(await statuses()).toEqual(Array(3).fill('active'));
});

test('of two in one batch that rest on the same match, the first wins whole', async () => {
  const [first, second] = [await draftsOf([0, 1]), await draftsOf([1, 2])];
  const outcomes = await Promise.allSettled([
    writer.write(() => first.slice(0, 2), request),
    writer.write(() => second.slice(1), request),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(await statuses()).toEqual(['aborted', 'aborted', 'active']);
});

test('counts each of its claims against a limit', async () => {
  const changes = (await draftsOf([0]))
    .slice(0, 1)
    .map((draft) => rowsOf(draft.toChange(server.now), { moves: [], bytes: 0 }));
  const claims = (count) => Array(count).fill({ kind: 'room', playerId: ada.id, limit: 5 });
  await expect(store.matches.save({ changes, guards: claims(3) }, [])).rejects.toThrow(TooManyMatches);
  await store.matches.save({ changes, guards: claims(2) }, []);
  expect(await statuses()).toEqual(['aborted', 'active', 'active']);
});

test('two that name the same matches in another order do not wait for each other', async () => {
  const ids = matches.map(({ id }) => id);
  const touch = (drafts) => drafts.forEach((draft) => draft.edit({}));
  await Promise.all([ids, ids.toReversed()].map((order) => writer.updateAll(order, touch, request)));
  expect((await ada.read(pathOf(matches[0]))).version).toBe(matches[0].version + 2);
});
