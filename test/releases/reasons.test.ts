import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathTo } from '../api/tournaments/steps';
import { Client } from '../support/client';
import { TestServer } from '../support/server';
import { FIXTURES, query, releasedDatabase } from './released-database';

// What an upgrade makes of a release that did not record why an entrant was out, or why a tournament ended.

const RELEASE = 'format-3-endings';
const ERASED_STANDINGS = `SELECT "game" FROM "Standing" s JOIN "Player" p ON p."id" = s."playerId" WHERE p."status" = 'erased'`;
const { recordedAt, tokens } = JSON.parse(readFileSync(join(FIXTURES, RELEASE, 'answers.json'), 'utf8'));
const server = new TestServer();
const [ada, grace] = tokens.map((token) => new Client(server, { token }));
let erasedStandings;

beforeAll(async () => {
  server.database = await releasedDatabase(RELEASE);
  erasedStandings = await query(server.database, ERASED_STANDINGS);
  server.now = recordedAt + 60_000;
  await server.start();
});
afterAll(() => server.stop());

const titled = async (title) =>
  ada.read(pathTo((await ada.readAll('/v1/tournaments')).find(({ name }) => name === title)));

test.each(['The leader left', 'The leader was removed'])('%s, and is still the winner', async (title) => {
  const tournament = await titled(title);
  expect(tournament).toMatchObject({ status: 'finished', rulesVersion: 1, winners: ['Ben'], note: null });
  expect(await ada.readAll(pathTo(tournament, '/standings'))).toMatchObject([
    { rank: 1, player: 'Ben', points: 2, withdrawn: true, withdrawnReason: 'unknown' },
    { rank: 2, player: 'Cy', points: 1, withdrawn: false, withdrawnReason: null },
  ]);
});

test.each([
  ['A final', 'finished', ['Cy'], null],
  [
    'Finished early',
    'finished',
    ['Cy'],
    'It finished early, after round 1 of 3. All entrants but one had withdrawn.',
  ],
  ['Cancelled', 'cancelled', [], null],
  ['A swiss in play', 'running', [], null],
  ['A knockout in play', 'running', [], null],
])('"%s" is %s, with the winners %j and the rules of its matches', async (title, status, winners, note) => {
  expect(await titled(title)).toMatchObject({ status, winners, note, rulesVersion: 1, hints: true });
});

test('an open tournament keeps its bar, which can be lifted, and takes its rules from its first match', async () => {
  const open = await titled('Open');
  expect(open).toMatchObject({ barred: ['Ben'], rulesVersion: null });
  expect((await ada.post(pathTo(open, '/join'), { player: 'Ben' }).expect(200)).body.barred).toEqual([]);
  await grace.post(pathTo(open, '/join')).expect(200);
  await ada.post(pathTo(open, '/start')).expect(200);
  expect(await titled('Open')).toMatchObject({ status: 'running', rulesVersion: 1 });
});

test('the standing that an erased player got back is gone', async () => {
  expect([erasedStandings, await query(server.database, ERASED_STANDINGS)]).toEqual([
    [{ game: 'uno-express' }],
    [],
  ]);
});
