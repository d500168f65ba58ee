import { signUps, verdictOf } from '../api/matches/requests';
import { begin, create, pathTo } from '../api/tournaments/steps';
import { useStage } from '../process/stage';
import { expectWholeSwiss, playAll } from '../process/tournament-audit';
import { Client, eventually } from '../support/client';
import { tablesWith } from '../support/tables';
import { startPair } from './pair';

const stage = useStage(afterAll);
let database, one, two;
beforeAll(async () => ({ database, one, two } = await startPair(stage, { OPERATOR_KEY: 'key' })));
afterEach(() => expect(one.output.stdout + two.output.stdout).not.toContain('"level":"error"'));

test('two nodes run one Swiss, and make no round twice, though each is killed in turn', async () => {
  const players = await signUps(one, 17);
  const tournament = await begin(players[0], players, { format: 'swiss' });
  let moves = 0;
  const playing = playAll([one, two], players, tournament, () => moves++);
  for (const [index, killAt] of [32, 70, 96].entries()) {
    await eventually(() => moves >= killAt);
    const node = [one, two][index % 2];
    await node.stop('SIGKILL');
    await node.start({ samePort: true });
  }
  await playing;
  await expectWholeSwiss(two.guest, tournament);
}, 180_000);

test('joins at both nodes are all kept, and wake a wait at the other', async () => {
  const players = await signUps(one, 12);
  const tournament = await create(players[0]);
  const waiting = two.guest.read(pathTo(tournament, `?afterVersion=${tournament.version + 11}&wait=30`));
  await Promise.all(
    players.map((player, index) =>
      player
        .on([one, two][index % 2])
        .post(pathTo(tournament, '/join'))
        .expect(200),
    ),
  );
  expect((await waiting).entrantCount).toBe(12);
});

test('pauses and resumptions that race at both nodes leave every clock as the tournament says', async () => {
  const players = await signUps(one, 8);
  const tournament = await begin(players[0], players);
  const act = (verb, index) =>
    players[0]
      .on([one, two][index % 2])
      .post(pathTo(tournament, `/${verb}`))
      .expect(200);
  for (let round = 0; round < 6; round++) {
    await Promise.all((round % 2 ? ['pause', 'resume', 'pause'] : ['resume', 'pause', 'resume']).map(act));
    const { paused } = await two.guest.read(pathTo(tournament));
    const matches = await one.guest.readAll(`/v1/matches?tournament=${tournament.id}`);
    expect(matches.map(({ deadline }) => deadline === null)).toEqual(Array(4).fill(paused));
  }
});

test('a rename at one node leaves no old name at the other, though matches are being made there', async () => {
  const player = await one.signUp('Oldname');
  const there = player.on(two);
  const first = await there.create({ game: 'tic-tac-toe' });
  await there.move(first.id, 'b2');
  let renamed = false;
  const making = Promise.all(
    [1, 2, 3].map(async () => {
      for (let made = 0; !renamed && made < 30; made++)
        await there.move((await there.create({ game: 'tic-tac-toe' })).id, 'a1');
    }),
  );
  await player.patch('/v1/players/me', { name: 'Newname' }).expect(200);
  renamed = true;
  expect(await there.text(`/v1/matches/${first.id}`)).toContain('Newname places X on b2');
  await making;
  expect(await tablesWith(database, 'Oldname')).toEqual([]);

  await new Client(one, { token: 'key' }).patch('/v1/players/Newname', { suspended: true }).expect(200);
  expect(await verdictOf(there.post('/v1/matches', { game: 'tic-tac-toe' }))).toBe('forbidden');
});

test('doubles that ask at both nodes get one name', async () => {
  const asks = ['Pace', '\u0420ace', 'P\u0430ce', 'Pa\u0441e'].map((name, index) =>
    [one, two][index % 2].guest.post('/v1/players', { name }),
  );
  expect((await Promise.all(asks.map(verdictOf))).sort()).toEqual([201, ...Array(3).fill('name-taken')]);
});
