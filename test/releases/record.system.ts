// Writes the fixtures of a new format, once: FIXTURES=test/fixtures/NAME npm run fixtures
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { games } from '../../src/games';
import { begin, pathTo } from '../api/tournaments/steps';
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
async function runningTournament(ada, grace) {
  const clock = { seconds: 3600, onTimeout: 'forfeit' };
  const tournament = await begin(ada, [ada, grace], {
    format: 'swiss',
    clock,
    players: ['bot:random', 'bot:casual'],
  });
  const own = () => ada.readAll(`/v1/matches?tournament=${tournament.id}&player=me`);
  await playOut((await own())[0].id, ada, grace);
  await eventually(async () => (await own()).length === 2);
  return tournament;
}

test('records a database, its answers and its transcripts', async () => {
  const folder = resolve(process.env.FIXTURES);
  mkdirSync(folder); // Fails if it exists: released fixtures are never written again.
  const save = (name, value) => writeFileSync(join(folder, name), `${JSON.stringify(value)}\n`);
  const database = sqliteDatabase();
  const env = { DATABASE_URL: database.url };
  const server = await new ServerProcess(env).start();
  const [ada, grace] = [await server.signUp('Ada'), await server.signUp('Zoë')];

  const finished = await finishedMatches(ada, grace);
  for (const [name, id] of Object.entries(finished))
    save(`${name}.transcript.json`, await ada.read(`/v1/matches/${id}/transcript`));
  await unfinishedMatches(ada, grace);
  const tournament = await runningTournament(ada, grace);
  const retry = { path: '/v1/matchmaking', key: 'kept', body: { game: 'uno-express' } };
  retry.answer = (await ada.post(retry.path, retry.body).set('Idempotency-Key', retry.key).expect(201)).body;

  const matches = await ada.readAll('/v1/matches');
  const paths = [
    ...[
      '/v1/players/me',
      '/v1/results',
      '/v1/results?player=me&tag=kept',
      '/v1/stats',
      '/v1/leaderboards/uno-express',
    ],
    ...['', '/standings', '/pairings'].map((rest) => pathTo(tournament, rest)),
    ...matches.map(({ id }) => `/v1/matches/${id}`),
  ];
  const answers = {};
  for (const path of paths) answers[path] = await ada.read(path);
  save('answers.json', { recordedAt: Date.now(), tokens: [ada.token, grace.token], answers, retry });

  await server.stop();
  expect((await runParlor(['backup', join(folder, 'parlor.db')], { env })).code).toBe(0);
  await database.drop();
});
