import { signUps } from '../api/matches/requests';
import { create, pathTo, playThrough } from '../api/tournaments/steps';
import { expectRefusal, useStage } from '../process/stage';
import { eventually } from '../support/client';
import { expectToFit } from '../support/conformance';
import { testOnPosix } from '../support/platform';
import { launch } from '../support/process';
import { useServer } from '../support/server';
import { linesIn, stillRunning, writePrograms } from './programs';

const stage = useStage();
const server = useServer();
const GAME = 'rock-paper-scissors';

function startBot(flags, ...command) {
  const cwd = stage.folder();
  writePrograms(cwd);
  const run = launch(['bot', '--url', server.url, ...flags, '--', ...command], {
    cwd,
    env: { XDG_CONFIG_HOME: cwd },
  });
  return { cwd, ...stage.kept(run, ({ child }) => child.kill('SIGKILL')) };
}

testOnPosix(
  'in a tournament it gets an Update with the new moves for each turn, and then the end of its input',
  async () => {
    const ada = await server.signUp();
    const tournament = await create(ada, { options: { rounds: 2 }, matchesPerPairing: 1 });
    const { cwd, exited } = startBot(['--name', 'Noter', '--tournament', tournament.id], 'sh', 'noting');
    await ada.post(pathTo(tournament, '/join'));
    await eventually(async () => (await ada.post(pathTo(tournament, '/start'))).ok);
    await playThrough(ada, tournament, () => 'scissors');

    expect(await exited).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Noter wins the match[^]*1 +Noter +1\.0/),
    });
    const lines = linesIn(cwd, 'lines');
    expect([lines.length, lines.at(-1), stillRunning(cwd)]).toEqual([3, 'closed', 0]);
    const updates = lines.slice(0, 2).map((line) => JSON.parse(line));
    for (const update of updates) expectToFit('Update', update);
    const told = updates.flatMap(({ moves }) => moves.map(({ number }) => number));
    expect(told).toEqual([1, 2, 3].slice(0, updates[1].match.moveCount));
  },
);

testOnPosix(
  'with --game it meets strangers and accepts invitations, loses by a crash, and withdraws its offer at Ctrl-C',
  async () => {
    const [ada, own] = [await server.signUp(), await server.signUp()];
    const { child, exited, output } = startBot(['--token', own.token, '--game', GAME], 'sh', 'crash');
    const offers = () => ada.readAll(`/v1/matches?joinable=true&player=${own.name}`);
    await eventually(async () => (await offers()).length === 1);
    const { body: met } = await ada.post('/v1/matchmaking', { game: GAME }).expect(200);
    const invited = await ada.create({ game: GAME, seats: [{ player: 'me' }, { player: own.name }] });
    await eventually(async () => (await ada.readAll('/v1/results?player=me&outcome=win')).length === 2);
    await eventually(() =>
      [met, invited].every(({ id }) =>
        output.stderr.includes(
          `${id}: the program ended before it moved, with exit code 3.\n    | division by zero`,
        ),
      ),
    );

    await eventually(async () => (await offers()).length === 1);
    child.kill('SIGINT');
    expect([(await exited).code, await offers()]).toEqual([130, []]);
  },
);

testOnPosix('one who invites it ten times and never moves keeps nobody else from playing it', async () => {
  const [own, pest, ada] = await signUps(server, 3);
  const invite = (player) => player.create({ game: GAME, seats: [{ player: own.name }, { player: 'me' }] });
  for (let made = 0; made < 10; made++) await own.join((await invite(pest)).id);
  startBot(['--token', own.token, '--game', GAME, '--seconds', '7'], 'sh', 'rock');
  const { id } = await invite(ada);
  await ada.read(`/v1/matches/${id}?afterVersion=1&wait=30`);
  await ada.move(id, 'paper');
  expect((await ada.read(`/v1/matches/${id}?wait=30`)).result.winner).toBe(1);
});

testOnPosix('even when it is killed outright, no process is left', async () => {
  const own = await server.signUp();
  await own.create({ game: GAME });
  const { cwd, child } = startBot(['--token', own.token, '--game', GAME, '--seconds', '9'], 'sh', 'hang');
  await eventually(() => linesIn(cwd, 'pids').length === 2);
  expect(stillRunning(cwd)).toBe(2);
  child.kill('SIGKILL');
  await eventually(() => stillRunning(cwd) === 0);
});

testOnPosix.each(['no-such-program', 'rock/'])('the command %s ends it with one line', async (command) =>
  expectRefusal(await startBot(['--game', GAME], command).exited, /could not be started/),
);

testOnPosix('at a table of three it takes an open seat, and the others play on when it crashes', async () => {
  const [own, ada] = await signUps(server, 2);
  const clock = { seconds: 600, onTimeout: 'forfeit', noShow: 'forfeit' };
  const seats = [{}, { player: 'me' }, { player: 'bot:random' }];
  const { id } = await ada.create({ game: 'uno-express', seats, clock });
  const flags = ['--token', own.token, '--game', 'uno-express', '--seats', '3', '--seconds', '600'];
  const { output } = startBot(flags, 'sh', 'crash');
  await eventually(() => output.stdout.includes(`${id}: ${own.name} is out, and the others play on.`));
  expect(await ada.read(`/v1/matches/${id}`)).toMatchObject({ status: 'active', awaiting: [1] });
});
