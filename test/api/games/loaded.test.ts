import { Script } from 'node:vm';
import { playOut } from '../../support/client';
import { TestServer, useServer } from '../../support/server';
import { faultyFields, HOUR, ME, OPEN, pathOf, SECOND, signUps, verdictOf } from '../matches/requests';
import { countUp } from './count-up';

const game = 'count-up';

describe('a loaded game', () => {
  const server = useServer({}, [countUp()]);
  let ada, grace;
  beforeAll(async () => ([ada, grace] = await signUps(server, 2)));

  test('is listed after the built-in ones, with the schema of its options', async () => {
    expect((await ada.readAll('/v1/games')).at(-1)).toMatchObject({
      id: game,
      defaultSetups: null,
      optionsSchema: { properties: { goal: { type: 'integer', minimum: 1, maximum: 50, default: 5 } } },
    });
  });

  test('has its part of the served spec', async () => {
    const { schemas } = (await ada.read('/openapi.json')).components;
    expect(schemas.GameId.enum).toContain(game);
    expect(schemas.Match.discriminator.mapping[game]).toBe('#/components/schemas/CountUpMatch');
    expect(schemas.CountUpView.required).toEqual(['count']);
  });

  test('takes its options as form pairs, and refuses others by name', async () => {
    const { body } = await ada.post('/v1/matches', `game=${game}&options.goal=9`).expect(201);
    expect(body.options).toEqual({ goal: 9 });
    const asking = (options) => faultyFields(ada.post('/v1/matches', { game, options }));
    expect([await asking({ goal: 0 }), await asking({ rounds: 3 })]).toEqual([
      ['options.goal'],
      ['options.rounds'],
    ]);
  });

  test.each([
    ['two', 'amount'],
    ['3', 'amount'],
    [{ type: 'add', amount: 1, extra: 1 }, 'extra'],
    [{ type: 'take' }, 'type'],
  ])('refuses the move %j by its schema, however it came', async (move, field) => {
    const match = await ada.create({ game });
    expect(await faultyFields(ada.post(pathOf(match, '/moves'), move))).toEqual([field]);
  });

  test('is met by matchmaking, rated, and found in history', async () => {
    await ada.post('/v1/matchmaking', { game }).expect(201);
    const { body: match } = await grace.post('/v1/matchmaking', { game }).expect(200);
    const { result } = await playOut(match.id, ada, grace);
    expect(result.seats[0].rating.after).toBeGreaterThan(1500);
    expect(await ada.readAll('/v1/results')).toEqual([result]);
    expect((await ada.read(`/v1/leaderboards/${game}`)).items[0].player).toBe(result.seats[0].player);
    expect((await ada.read(`/v1/stats?game=${game}`)).matches).toBe(1);
    expect(await ada.text(pathOf(match))).toContain('The count is 5.');
  });

  test('is played by bots and by the clock, and can be simulated', async () => {
    const match = await ada.create({
      game,
      seats: [ME, { player: 'bot:expert' }],
      clock: { seconds: 1, onTimeout: 'move' },
    });
    await server.advance(SECOND);
    expect((await ada.readAll(pathOf(match, '/moves'))).map(({ by }) => by)).toEqual(['clock', 'bot']);
    const request = { game, bots: ['bot:random', 'bot:casual'], matches: 300 };
    const { wins } = (await ada.post('/v1/simulations', request).expect(200)).body;
    expect(wins[0] + wins[1]).toBe(300);
  });
});

describe('a game that fails', () => {
  const honest = countUp();
  let fault = {};
  const members = ['play', 'view', 'progress', 'scores', 'parse'];
  const shaky = countUp(
    Object.fromEntries(members.map((name) => [name, (...given) => (fault[name] ?? honest[name])(...given)])),
  );
  const server = useServer({}, [shaky]);
  const fail = (properties) => () => {
    throw Object.assign(new Error('Connection terminated'), properties);
  };

  test.each([
    ['throws in play', { play: fail({ status: 404 }) }],
    ['throws in view', { view: fail({ code: 'ENOENT' }) }],
    ['throws in parse', { parse: fail() }],
    ['spoils the state, then throws', { play: (state) => fail()((state.count = 40)) }],
    ['returns nothing', { play: () => undefined }],
    ['returns events without a text', { play: (state) => ({ state, events: [{ type: 'added' }] }) }],
    ['names a winner who has no seat', { progress: () => ({ winner: 2 }) }],
    ['awaits nobody', { progress: () => ({ awaiting: [], round: 1 }) }],
    ['gives a score that is no integer', { scores: () => [0.5, 0] }],
  ])('fails one request, and changes nothing, if it %s', async (_, planted) => {
    const [ada, grace] = await signUps(server, 2);
    const match = await ada.start({ game, options: { goal: 1 } }, grace);
    fault = planted;
    const { status, body } = await fetch(server.url + pathOf(match, '/moves'), {
      method: 'POST',
      headers: ada.headers,
      body: '1',
    }).then(async (response) => ({ status: response.status, body: await response.json() }));
    fault = {};
    expect([status, body.detail]).toEqual([500, expect.stringContaining('The game count-up failed')]);
    expect(server.logs.splice(0).join('')).toContain('In count-up');
    expect(await ada.read(pathOf(match))).toEqual(match);
    expect((await ada.move(match.id, '1')).match.status).toBe('finished');
  });

  test('cannot keep bots playing for ever', async () => {
    // The time limit is not what is tested here, and would start a thread for each of 60,000 calls.
    jest.spyOn(Script.prototype, 'runInContext').mockImplementation((sandbox) => sandbox.call());
    const [ada] = await signUps(server, 1);
    fault = { progress: () => ({ awaiting: [0], round: 1 }) };
    const body = JSON.stringify({ game, seats: Array(2).fill({ player: 'bot:random' }) });
    const { status } = await fetch(`${server.url}/v1/matches`, {
      method: 'POST',
      headers: ada.headers,
      body,
    });
    fault = {};
    jest.restoreAllMocks();
    expect(status).toBe(500);
    expect(server.logs.splice(0).join('')).toContain('had not ended');
  });
});

describe('across restarts', () => {
  let server, ada, grace;
  beforeEach(async () => {
    server = await new TestServer({}, [countUp()]).start();
    [ada, grace] = await signUps(server, 2);
  });
  afterEach(() => server.stop());
  const restartWith = (games, downMs = 0) => {
    server.games = games;
    return server.restart(downMs);
  };

  test('the results of a game that is gone stay readable', async () => {
    const match = await ada.start({ game }, grace);
    const { result } = await playOut(match.id, ada, grace);
    const paths = [
      '/v1/results',
      `/v1/results?game=${game}`,
      '/v1/stats',
      `/v1/leaderboards/${game}`,
      '/v1/matches',
    ];
    paths.push(...['/result', '/moves', '/rounds', '/transcript'].map((end) => pathOf(match, end)));
    const readAll = () => Promise.all(paths.map((path) => ada.read(path)));
    const before = await readAll();
    await restartWith([]);
    expect(await readAll()).toEqual(before);
    expect(await ada.read(pathOf(match))).toMatchObject({ result, view: null });
    expect(await ada.text(pathOf(match))).toContain(result.text);
    expect(await faultyFields(ada.post('/v1/matches', { game }))).toEqual(['game']);
  });

  test('its unfinished matches wait untouched, and come back with the time that they had', async () => {
    const match = await ada.start({ game, clock: { seconds: 60, onTimeout: 'forfeit' } }, grace);
    const waiting = await ada.create({ game, seats: [ME, OPEN] });
    const other = await ada.create({ game: 'tic-tac-toe' });
    await server.advance(20 * SECOND);
    await restartWith([], HOUR);
    await server.advance(48 * HOUR);
    await restartWith([], HOUR);

    expect(await ada.read(pathOf(match))).toEqual({ ...match, view: null, legalMoves: [] });
    for (const request of [
      ada.post(pathOf(match, '/moves'), '1'),
      ada.post(pathOf(match, '/resign')),
      grace.post(pathOf(waiting, '/join')),
    ])
      expect(await verdictOf(request)).toBe('not-supported');
    expect((await ada.readAll('/v1/players/me/turns')).map(({ id }) => id)).toEqual([other.id]);
    expect(await grace.readAll('/v1/matches?joinable=true')).toEqual([]);

    await restartWith([countUp()], HOUR);
    expect((await ada.read(pathOf(match))).deadline).toBe(new Date(server.now + 40 * SECOND).toISOString());
    expect((await grace.join(waiting.id)).status).toBe('active');
    await server.advance(40 * SECOND);
    expect((await ada.read(pathOf(match))).status).toBe('aborted');
  });

  test('each rules version keeps its own schemas', async () => {
    const old = await ada.start({ game }, grace);
    const { schemas } = countUp();
    const move = {
      ...schemas.move,
      properties: { ...schemas.move.properties, amount: { type: 'integer', minimum: 3 } },
    };
    const newer = countUp({
      rulesVersion: 2,
      schemas: {
        ...schemas,
        move,
        options: { type: 'object', properties: { goal: { type: 'integer', minimum: 60 } } },
      },
      defaultOptions: { goal: 60 },
      legalMoves: () => [{ type: 'add', amount: 3 }],
    });
    await restartWith([countUp(), newer]);
    const fresh = await ada.start({ game }, grace);
    const verdicts = [];
    for (const [match, typed] of [
      [old, '3'],
      [old, '1'],
      [fresh, '1'],
      [fresh, '3'],
    ])
      verdicts.push(await verdictOf(ada.post(pathOf(match, '/moves'), typed)));
    expect(verdicts).toEqual(['invalid-request', 201, 'invalid-request', 201]);
    expect(await faultyFields(ada.post('/v1/matches', { game, options: { goal: 5 } }))).toEqual([
      'options.goal',
    ]);
  });

  test('history can be searched with a hundred games', async () => {
    await playOut((await ada.start({ game }, grace)).id, ada, grace);
    await restartWith(Array.from({ length: 100 }, (_, number) => countUp({ id: `game-${number}` })));
    expect(await ada.readAll(`/v1/results?player=${ada.name}`)).toHaveLength(1);
  });
});
