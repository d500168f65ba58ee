import { signUps } from '../api/matches/requests';
import { begin } from '../api/tournaments/steps';
import { eventually } from '../support/client';
import { useStage } from './stage';
import { expectWholeSwiss, playAll } from './tournament-audit';

const stage = useStage();

test('through kills, a Swiss loses no round and makes none twice', async () => {
  const server = await stage.serve(stage.sqlite());
  const players = await signUps(server, 9);
  const tournament = await begin(players[0], players, { format: 'swiss', rounds: 3 });
  let moves = 0;
  const playing = playAll([server], players, tournament, () => moves++);
  // A round is 16 moves, so two of these come as one ends.
  for (const killAt of [7, 16, 26, 32]) {
    await eventually(() => moves >= killAt);
    await server.stop('SIGKILL');
    await server.start({ samePort: true });
  }
  await playing;
  await expectWholeSwiss(server.guest, tournament);
  expect(server.output.stdout).not.toContain('"level":"error"');
}, 180_000);
