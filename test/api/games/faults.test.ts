import { CALL_LIMIT } from '../../../src/loading/guard';
import { Client } from '../../support/client';
import { CLUSTER_URL } from '../../support/database';
import { expectVerified } from '../../support/proof';
import { TestServer, useServer } from '../../support/server';
import { HOUR, idsOf, ME, pathOf, SECOND, signUps, verdictOf } from '../matches/requests';
import { begin, pathTo } from '../tournaments/steps';
import { countUp } from './count-up';

// A loaded game's faults stay its own.

const game = 'count-up';
const honest = { ...countUp(), expert: ({ legalMoves }) => legalMoves[0] };
let planted = {};
const shaky =
  (name) =>
  (...given) =>
    (planted[name] ?? honest[name])(...given);
const members = Object.fromEntries(
  ['start', 'play', 'view', 'scores', 'parse', 'legalMoves'].map((name) => [name, shaky(name)]),
);
const server = useServer({ OPERATOR_KEY: 'key' }, [
  countUp({ ...members, bots: { memory: 0, casual: shaky('expert'), expert: shaky('expert') } }),
]);
const operator = new Client(server, { token: 'key' });

const FORFEIT = { seconds: 10, onTimeout: 'forfeit', noShow: 'forfeit' };
const throwing = () => null.field;
const looping = () => {
  for (;;);
};
let ada, ben;
beforeEach(async () => ([ada, ben] = await signUps(server, 2)));
afterEach(() => {
  planted = {};
  CALL_LIMIT.ms = 5000;
});

/** Long enough for a call that returns, on a busy machine. */
const shortenLimit = () => (CALL_LIMIT.ms = 300);
/** Takes the faults out of the log. */
const faultsLogged = () =>
  server.logs
    .splice(0)
    .map((line) => JSON.parse(line))
    .filter(({ level }) => level >= 50)
    .map((line) => [line.game, line.matchId, line.function]);
/** A plain call, since the spec lists no 500. */
const statusOfMove = async (player, match, body) =>
  (await fetch(server.url + pathOf(match, '/moves'), { method: 'POST', headers: player.headers, body }))
    .status;
const ratedGamesOf = async (player) => (await player.read('/v1/players/me')).standings;

describe('at a time-out', () => {
  test.each(['scores', 'play', 'view'])(
    'a match whose %s keeps throwing is aborted, and each fault is logged',
    async (name) => {
      const matches = [
        await ada.start({ game, clock: FORFEIT }, ben),
        await ada.start({ game, clock: FORFEIT }, ben),
      ];
      const sound = await ben.start({ game: 'tic-tac-toe', clock: FORFEIT }, ada);
      planted = { [name]: throwing };
      await server.advance(10 * SECOND);
      planted = {};

      expect(faultsLogged().sort()).toEqual(matches.flatMap(({ id }) => Array(3).fill([game, id, name])));
      for (const match of matches)
        expect((await ada.read(pathOf(match))).abort).toEqual({ reason: 'game-fault', seats: [] });
      expect(await ada.text(pathOf(matches[0]))).toContain('The rules of the game kept failing.');
      expect((await ada.read(pathOf(sound))).result.reason).toBe('timeout');
      await expectVerified(server, matches[0].id);
    },
  );

  test.each([
    ['a fault that does not repeat', 'scores', (calls) => calls === 1],
    ['one faulty move among sound ones', 'play', (_, { amount }) => amount === 1],
  ])('%s saves nobody from losing', async (_, name, fails) => {
    const match = await ada.start({ game, clock: FORFEIT }, ben);
    let calls = 0;
    planted = { [name]: (...given) => (fails(++calls, given[2]) ? throwing() : honest[name](...given)) };
    await server.advance(10 * SECOND);
    faultsLogged();
    expect((await ada.read(pathOf(match))).result).toMatchObject({
      winner: 1,
      reason: 'timeout',
      rated: true,
    });
  });

  test("a clock's move that loops is cut off once, and the match is aborted", async () => {
    const match = await ada.start({ game, clock: { seconds: 1, onTimeout: 'move' } }, ben);
    planted = { play: looping };
    shortenLimit();
    await server.advance(SECOND);
    expect([faultsLogged(), (await ada.read(pathOf(match))).abort.reason]).toEqual([
      [[game, match.id, 'play']],
      'game-fault',
    ]);
  });

  test('a server that is told to stop waits for one loop, and leaves the others for its next start', async () => {
    const clock = { seconds: 1, onTimeout: 'move' };
    for (let count = 0; count < 3; count++) await ada.start({ game, clock }, ben);
    planted = { play: () => (server.running.services.interrupt(), looping()) };
    shortenLimit();
    await server.advance(SECOND);
    expect(faultsLogged()).toHaveLength(1);

    planted = { play: looping };
    await server.restart();
    await server.advance(0);
    expect([faultsLogged().length, await ada.readAll('/v1/matches?player=me&status=active')]).toEqual([
      2,
      [],
    ]);
  });
});

describe("a player's move", () => {
  test('that loops is cut off and changes nothing, and another can be made', async () => {
    const match = await ada.start({ game }, ben);
    planted = { play: (...given) => (given[2].amount === 2 ? looping() : honest.play(...given)) };
    shortenLimit();
    expect(await statusOfMove(ada, match, '2')).toBe(500);
    expect(server.logs.join()).toContain('play was cut off');
    expect([faultsLogged(), await ada.read(pathOf(match))]).toEqual([[[game, match.id, 'play']], match]);
    await ada.move(match.id, '1');
  });

  test('that fails three times in a row aborts the match', async () => {
    const match = await ada.start({ game }, ben);
    planted = { play: throwing };
    const statuses = [];
    for (const move of ['1', '2', '1']) statuses.push(await statusOfMove(ada, match, move));
    expect([statuses, faultsLogged().length]).toEqual([[500, 500, 409], 3]);
    expect((await ada.read(pathOf(match))).abort.reason).toBe('game-fault');
  });

  test('that the game never offered aborts nothing, however often it fails', async () => {
    const match = await ada.start({ game }, ben);
    planted = {
      parse: (typed) => (typed === 'x' ? throwing() : honest.parse(typed)),
      legalMoves: () => [{ type: 'add', amount: 1 }],
      play: throwing,
    };
    for (const typed of 'xxx222') expect(await statusOfMove(ada, match, typed)).toBe(500);
    faultsLogged();
    expect((await ada.read(pathOf(match))).status).toBe('active');
  });
});

describe('a bot that fails', () => {
  const against = () => ada.create({ game, options: { goal: 7 }, seats: [ME, { player: 'bot:expert' }] });

  test.each([
    ['throws', throwing, 'bots.expert'],
    ['gives no move', () => undefined, 'play'],
  ])(
    "and %s plays at random, the person's move stands, and the match is no longer rated",
    async (_, expert, member) => {
      const { id, rated } = await against();
      planted = { expert };
      const { match, moves } = await ada.move(id, '1');
      expect([rated, match.rated, match.hints, moves.map(({ by }) => by)]).toEqual([
        true,
        false,
        false,
        ['player', 'bot'],
      ]);
      expect(faultsLogged()).toEqual([[game, id, member]]);

      await server.restart();
      expect((await ada.resign(id)).result).toMatchObject({
        rated: false,
        seats: [{ rating: null }, { rating: null }],
      });
      expect(await ratedGamesOf(ada)).toEqual([]);
      await expectVerified(server, id);
    },
  );

  test('by looping is not asked again in that match', async () => {
    const { id } = await against();
    planted = { expert: looping };
    shortenLimit();
    for (let count = 0; count < 2; count++) await ada.move(id, '1');
    expect(faultsLogged()).toEqual([[game, id, 'bots.expert']]);
  });
});

test("a match that cannot be shown keeps none of a player's other turns from them", async () => {
  const [broken, sound] = [await ada.start({ game }, ben), await ada.start({ game: 'tic-tac-toe' }, ben)];
  planted = { view: throwing };
  expect(idsOf((await ada.read('/v1/players/me/turns?limit=1')).items)).toEqual([sound.id]);
  expect(faultsLogged()).toEqual([[game, broken.id, 'view']]);
});

test('a game that cannot fill in its setups, or write a move out, spoils no list of all games', async () => {
  const schemas = { ...honest.schemas, setup: { type: 'object' } };
  const own = await new TestServer({}, [
    countUp({ format: throwing }),
    countUp({ id: 'no-setups', schemas, setups: { check: () => null, complete: throwing } }),
  ]).start();
  const [player] = await signUps(own, 1);
  await player.move((await player.create({ game, options: { goal: 1 } })).id, '1');
  expect((await player.readAll('/v1/games')).at(-1)).toMatchObject({ id: 'no-setups', defaultSetups: null });
  expect((await player.read('/v1/stats/groups?by=opening')).items[0].key).toBe('{"type":"add","amount":1}');
  await own.stop();
});

describe('in a tournament', () => {
  test.each([
    ['scores', 'round-robin'],
    ['start', 'knockout'],
  ])('where %s always throws, a %s ends with no champion, and no lot is drawn', async (name, format) => {
    planted = { [name]: throwing };
    const tournament = await begin(ada, [ada, ben], { game, format });
    for (let count = 0; count < 2; count++) await server.advance(60 * SECOND);
    expect(faultsLogged()).toContainEqual([game, expect.any(String), name]);
    expect(await ada.read(pathTo(tournament))).toMatchObject({
      status: 'finished',
      winners: [],
      note: 'The game kept failing, so there is no champion.',
    });
    expect(await ada.readAll(pathTo(tournament, '/pairings'))).toMatchObject([
      { points: [0, 0], winner: null },
    ]);
  });

  test('a match of two bots that the game cannot score gives neither a point', async () => {
    planted = { scores: throwing };
    const tournament = await begin(ada, [], { game, players: ['bot:casual', 'bot:expert'] });
    expect(faultsLogged()).toEqual(Array(2).fill([game, expect.any(String), 'scores']));
    expect(await ada.read(pathTo(tournament))).toMatchObject({
      status: 'finished',
      note: 'The game kept failing, so there is no champion.',
    });
  });

  test('a withdrawal that the game cannot score is a walkover', async () => {
    const tournament = await begin(ada, [ada, ben], { game });
    planted = { scores: throwing };
    await ada.post(pathTo(tournament, '/withdraw')).expect(200);
    faultsLogged();
    expect(await ada.readAll(pathTo(tournament, '/pairings'))).toMatchObject([
      { points: [0, 2], decidedBy: 'walkover' },
    ]);
  });
});

test('a game that cannot score keeps nobody from being suspended', async () => {
  const match = await ada.start({ game }, ben);
  planted = { scores: throwing };
  await operator.patch(`/v1/players/${ada.name}`, { suspended: true }).expect(200);
  faultsLogged();
  expect((await ben.read(pathOf(match))).abort).toEqual({ reason: 'operator', seats: [0] });
});

(CLUSTER_URL ? describe : describe.skip)('while nodes are upgraded one by one', () => {
  test('a node leaves alone what it lacks the rules for, and a clock stops only while no node has them', async () => {
    const old = await new TestServer().start();
    const upgraded = () =>
      Object.assign(new TestServer({}, [countUp()]), { database: old.database, now: old.now }).start();
    let newer = await upgraded();
    const advanceBoth = async (ms) => {
      for (const node of [newer, old]) await node.advance(ms);
    };
    [ada, ben] = await signUps(newer, 2);
    const overdue = await ada.start({ game, clock: { ...FORFEIT, seconds: 1 } }, ben);
    const match = await ada.start({ game, clock: { ...FORFEIT, seconds: 60 } }, ben);
    old.contract = newer.contract;
    await advanceBoth(0);

    await old.advance(2 * SECOND);
    expect(await ada.on(old).readAll('/v1/players/me/turns')).toEqual([]);
    expect(await verdictOf(ada.on(old).post(pathOf(match, '/moves'), '1'))).toBe('not-supported');
    await newer.advance(2 * SECOND);
    await advanceBoth(0);
    expect(await ada.on(old).readAll(`/v1/results?player=me`)).toMatchObject([{ matchId: overdue.id }]);

    await newer.running.close();
    await old.advance(HOUR);
    newer = await upgraded();
    expect(await ada.on(newer).read(pathOf(match))).toMatchObject({
      status: 'active',
      deadline: new Date(newer.now + 58 * SECOND).toISOString(),
    });
    await newer.running.close();
    await old.stop();
  });
});
