// Writes the fixtures of a new format, once: FIXTURES=test/fixtures/NAME npm run fixtures
// With RELEASE set to the dist/cli/main.js of an earlier release, it records what that release stores.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { games } from '../../src/games';
import { begin, create, pathTo, TERMS } from '../api/tournaments/steps';
import { eventually, playOut } from '../support/client';
import { sqliteDatabase } from '../support/database';
import { runParlor, ServerProcess } from '../support/process';

async function finishedMatches(ada, grace) {
  const ids = {};
  for (const { id: game } of games) {
    const { id } = await ada.create({ game, tag: 'kept', seats: [{ player: 'me' }, {}] });
    await grace.join(id, { entropy: 'lucky-7' });
    ids[game] = (await playOut(id, ada, grace)).id;
  }
  const bots = ['bot:random', 'bot:casual', 'bot:expert'].map((player) => ({ player }));
  ids['uno-express-resigned'] = (
    await ada.create({ game: 'uno-express', seats: [{ player: 'me' }, ...bots] })
  ).id;
  await ada.resign(ids['uno-express-resigned']);

  const setup = { heroes: [{ name: 'Zoë', attacks: [{ name: '=1+1', min: 20, max: 60 }] }] };
  const duels = { game: 'battle-arena', options: { mode: 'duels' }, seats: [{ ...bots[0], setup }, bots[0]] };
  ids['battle-arena-duels'] = (await ada.create(duels)).id;

  const timed = await ada.create({ game: 'rock-paper-scissors', clock: { seconds: 1, onTimeout: 'move' } });
  await ada.read(`/v1/matches/${timed.id}?afterVersion=${timed.version}&wait=30`);
  return { ...ids, 'rock-paper-scissors-clock': timed.id };
}

async function unfinishedMatches(ada, grace) {
  for (const { id: game } of games) {
    const { id, legalMoves } = await ada.start({ game }, grace);
    await ada.move(id, legalMoves[0]);
  }
  await ada.create({
    game: 'tic-tac-toe',
    options: { level: 'advanced' },
    seats: [{ player: 'me' }, { player: grace.name }],
  });
  await ada.resign((await ada.create({ game: 'pseudo-war', seats: [{}, {}] })).id);
}

/** One match of its first round has been played. */
async function runningTournament(ada, grace, format) {
  const clock = { seconds: 3600, onTimeout: 'forfeit' };
  const tournament = await begin(ada, [ada, grace], {
    name: `A ${format} in play`,
    format,
    clock,
    players: ['bot:random', 'bot:casual'],
  });
  const own = () => ada.readAll(`/v1/matches?tournament=${tournament.id}&player=me`);
  await playOut((await own())[0].id, ada, grace);
  await eventually(async () => (await own()).length === 2);
}

/** A table of three that is paused, and a contest with more matches than a pairing lists. */
async function tableAndContest(ada, grace) {
  const terms = { name: 'A paused table', game: 'uno-express', seats: 3, players: ['bot:random'] };
  await ada.post(pathTo(await begin(ada, [ada, grace], terms), '/pause')).expect(200);
  const contest = { name: 'A contest', matchesPerPairing: 18, contest: { seconds: 0.5, seed: 'kept' } };
  await begin(ada, [], { ...contest, players: ['bot:random', 'bot:casual'] });
}

/** Tournaments that have ended in several ways, and an open one. Returns the request that created one of them. */
async function endedTournaments(ada, ben, cy) {
  const act = (player, tournament, action, body) =>
    player.post(pathTo(tournament, `/${action}`), body).expect(200);
  const turnOf = async (player) => (await player.read('/v1/players/me/turns?wait=30')).items[0];
  const ended = (tournament) => ada.read(pathTo(tournament, '?wait=30'));

  for (const [name, by] of [
    ['The leader left', ben],
    ['The leader was removed', ada],
  ]) {
    const tournament = await begin(ada, [ben, cy], { name, matchesPerPairing: 3 });
    for (let count = 0; count < 2; count++) await cy.resign((await turnOf(cy)).id);
    await turnOf(ben);
    await act(by, tournament, 'withdraw', { player: ben.name });
    await ended(tournament);
  }

  const final = await begin(ada, [ben, cy], { name: 'A final', format: 'knockout', matchesPerPairing: 1 });
  await ben.resign((await turnOf(ben)).id);
  await ended(final);
  await act(ada, await begin(ada, [ben, cy], { name: 'Cancelled' }), 'cancel');

  const open = await create(ada, { name: 'Open' });
  for (const player of [ben, cy]) await act(player, open, 'join');
  await act(ada, open, 'withdraw', { player: ben.name });

  const body = { ...TERMS, name: 'Finished early', format: 'swiss', rounds: 3 };
  const retry = await keptAnswer(ada, { path: '/v1/tournaments', key: 'kept-tournament', body });
  for (const player of [ben, cy]) await act(player, retry.answer, 'join');
  await act(ada, retry.answer, 'start');
  await act(ben, retry.answer, 'withdraw');
  await ended(retry.answer);
  return retry;
}

/** A table of three ends after one of its players has been erased. */
async function erasedAtTheTable(ada, grace, eve) {
  const { id } = await ada.start({ game: 'uno-express' }, grace, eve);
  await eve.request('delete', '/v1/players/me').expect(204);
  await ada.resign(id);
}

async function keptAnswer(player, retry) {
  const { body } = await player.post(retry.path, retry.body).set('Idempotency-Key', retry.key).expect(201);
  return { ...retry, answer: body };
}

test('records a database, its answers and its transcripts', async () => {
  const folder = resolve(process.env.FIXTURES);
  mkdirSync(folder); // Fails if it exists: released fixtures are never written again.
  const save = (name, value) => writeFileSync(join(folder, name), `${JSON.stringify(value)}\n`);
  const database = sqliteDatabase();
  const env = { DATABASE_URL: database.url };
  const program = process.env.RELEASE;
  const server = await new ServerProcess(env, { program }).start();
  // An earlier release lacks the fields that today's spec requires.
  if (program) server.contract = { expectToConform() {} };
  const [ada, grace] = [await server.signUp('Ada'), await server.signUp('Zoë')];

  const finished = await finishedMatches(ada, grace);
  for (const [name, id] of Object.entries(finished))
    save(`${name}.transcript.json`, await ada.read(`/v1/matches/${id}/transcript`));
  const tournamentRetry = await endedTournaments(ada, await server.signUp('Ben'), await server.signUp('Cy'));
  await erasedAtTheTable(ada, grace, await server.signUp('Eve'));
  await unfinishedMatches(ada, grace);
  for (const format of ['swiss', 'knockout']) await runningTournament(ada, grace, format);
  if (!program) await tableAndContest(ada, grace);
  const retry = await keptAnswer(ada, {
    path: '/v1/matchmaking',
    key: 'kept',
    body: { game: 'uno-express' },
  });

  const matches = await ada.readAll('/v1/matches');
  const paths = [
    ...[
      '/v1/players/me',
      '/v1/results',
      '/v1/results?player=me&tag=kept',
      '/v1/stats',
      '/v1/leaderboards/uno-express',
    ],
    ...(await ada.readAll('/v1/tournaments')).flatMap((tournament) =>
      ['', '/standings', '/pairings'].map((rest) => pathTo(tournament, rest)),
    ),
    ...matches.map(({ id }) => `/v1/matches/${id}`),
  ];
  const answers = {};
  for (const path of paths) answers[path] = await ada.read(path);
  const tokens = [ada.token, grace.token];
  save('answers.json', { recordedAt: Date.now(), tokens, answers, retry, tournamentRetry });

  await server.stop();
  expect((await runParlor(['backup', join(folder, 'parlor.db')], { env, program })).code).toBe(0);
  await database.drop();
});
