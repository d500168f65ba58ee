import { useServer } from '../support/server';
import { ENDED_NORMALLY, useTerminal } from './session';

const server = useServer();
const terminal = useTerminal(server);

async function organise(name) {
  const organiser = await server.signUp();
  const terms = { name, game: 'rock-paper-scissors', options: { rounds: 1 }, format: 'round-robin' };
  const { body } = await organiser
    .post('/v1/tournaments', { ...terms, players: ['bot:random', 'bot:casual'] })
    .expect(201);
  return { id: body.id, start: () => organiser.post(`/v1/tournaments/${body.id}/start`).expect(200) };
}

test('a tournament is joined, left, returned to and played through to its table', async () => {
  const { id, start } = await organise('Winter Cup');
  const args = ['--tournament', id, '--name', 'Ada'];
  const first = terminal.start(args);
  await first.see(/You are entered/);
  await start();
  await first.see(/Round \d of 3: your match begins/);
  expect((await first.finish('r')).stdout).toContain(`Go back with: parlor play --tournament ${id}`);

  const run = await terminal.run(args, ['r', 'p', 's']);
  expect(run).toEqual(ENDED_NORMALLY);
  expect(run.stdout).toMatch(/Winter Cup is finished\..*Ada/s);
  expect(await server.guest.readAll(`/v1/results?tournament=${id}&player=Ada`)).toHaveLength(4);
});

test('a knockout tells of a pause, and of how the pairing and the run ended', async () => {
  const [organiser, rival] = [await server.signUp(), await server.signUp('Rival')];
  const terms = { name: 'Cup', game: 'tic-tac-toe', format: 'knockout', matchesPerPairing: 1 };
  const { id } = (await organiser.post('/v1/tournaments', terms).expect(201)).body;
  const order = (player, deed) => player.post(`/v1/tournaments/${id}/${deed}`).expect(200);
  const session = terminal.start(['--tournament', id, '--name', 'Cleo']);
  await session.see(/You are entered/);
  await order(rival, 'join');
  await order(organiser, 'start');
  await session.see(/Your turn, Cleo/);
  await order(organiser, 'pause');
  await session.see(/The tournament is paused/);
  await order(organiser, 'resume');
  await session.see(/The tournament goes on/);
  await server.advance(60_000);
  await server.advance(0);
  await session.see(
    /Rival wins the pairing 1–0\. Cleo made no move in 1 match\. You are out of the tournament\./,
  );
  expect(await session.finish()).toEqual(ENDED_NORMALLY);
});

test('the menus list the open tournaments, and q withdraws from one', async () => {
  const { id } = await organise('Spring Cup');
  const run = await terminal.run([], ['Rock', 'Join', 'Ben', 'Spring', 'q', 'y']);
  expect(run).toEqual(ENDED_NORMALLY);
  expect(run.stdout).toMatch(/You are entered.*You are out of Spring Cup/s);
  const { entrants } = await server.guest.read(`/v1/tournaments/${id}`);
  expect(entrants.filter(({ player, withdrawn }) => player === 'Ben' && !withdrawn)).toEqual([]);
});
