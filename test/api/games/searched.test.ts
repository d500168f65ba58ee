import { join } from 'node:path';
import { startMatch } from '../../../src/library/match';
import { CALL_LIMIT } from '../../../src/loading/guard';
import { MOST_SEARCHED } from '../../../src/match/bot-moves';
import { sealedBids } from '../../games/searched-games';
import { Client, eventually } from '../../support/client';
import { expectVerified } from '../../support/proof';
import { useServer } from '../../support/server';
import { EXPERT, ME, pathOf, SECOND, signUps, verdictOf } from '../matches/requests';
import { create, pathTo } from '../tournaments/steps';
import { countUp } from './count-up';

// The bots of games that have a disguise and no bots. The module's games search on a worker thread, the others here.

// Jest cannot import a URL. The worker threads can, as they run the built code.
jest.mock('../../../src/loading/modules', () => ({
  ...jest.requireActual('../../../src/loading/modules'),
  defaultExportOf: async () => jest.requireActual('./searched-module'),
}));

const bids = { ...sealedBids, searchSteps: 600 };
/** Is called within each search of the next two games. */
let onDisguise = () => {};
/** Three seats count up in turn, and the first two play on if the third leaves. */
const threeWay = countUp({
  id: 'three-way',
  seats: { min: 3, max: 3 },
  defaultOptions: { goal: 12 },
  searchSteps: 100,
  play: (state, seat, { amount }) => ({
    state: { ...state, count: state.count + amount, seat: (seat + 1) % (state.left ? 2 : 3) },
    events: [],
  }),
  withdraw: (state) => ({ ...state, seat: 0, left: true }),
  progress: ({ count, goal, seat }) => (count >= goal ? { winner: 0 } : { awaiting: [seat], round: 1 }),
  scores: () => [0, 0, 0],
  disguise: (state) => onDisguise() ?? state,
});
/** Its matches of experts go on for hours, unless something stops them. */
const endless = countUp({
  id: 'endless',
  searchSteps: 20_000,
  play: (state) => ({ state: { ...state, seat: 1 - state.seat }, events: [] }),
  disguise: (state) => onDisguise() ?? state,
});
const server = useServer({ OPERATOR_KEY: 'key' }, [
  join(__dirname, 'searched-module.js'),
  bids,
  threeWay,
  endless,
  countUp(),
]);
const operator = new Client(server, { token: 'key' });

let ada, ben;
beforeEach(async () => ([ada, ben] = await signUps(server, 2)));
afterEach(() => {
  onDisguise = () => {};
  CALL_LIMIT.ms = 5000;
  MOST_SEARCHED.steps = 200_000_000;
});

const rulesOf = (id) => server.running.services.registry.named(id);
const movesOf = async (match) => (await ada.readAll(pathOf(match, '/moves'))).map(({ move }) => move);
/** Takes the faults out of the log. */
const faultsLogged = () =>
  server.logs
    .splice(0)
    .map((line) => JSON.parse(line))
    .filter(({ level }) => level >= 50);
/** Resolves once a search has begun on this thread. */
const searching = () => new Promise((resolve) => (onDisguise = () => void resolve()));

test('a game says how its bots play, and what to add if that is at random', async () => {
  const botsOf = async (id) => (await ada.read(`/v1/games/${id}`)).bots;
  expect((await botsOf('tic-tac-toe')).kind).toBe('own');
  expect((await botsOf('race')).kind).toBe('search');
  expect(await botsOf('count-up')).toEqual({ kind: 'random', note: expect.stringContaining('disguise') });
  expect(await ada.text('/v1/games/count-up')).toContain('can add `disguise`');
  expect(await botsOf('pseudo-war')).toEqual({ kind: 'random', note: expect.stringContaining('chance') });
});

describe.each(['race', 'sealed-bids'])('%s', (game) => {
  const bots = ['bot:casual', 'bot:expert'];

  test('has the same moves from one seed in a match, a simulation and the library', async () => {
    let local = startMatch(rulesOf(game), { seed: 'same-1' });
    while (!local.ending) local = local.play(local.botMove(bots[local.awaiting[0]]));
    const match = await ada.create({ game, seed: 'same-1', seats: bots.map((player) => ({ player })) });
    expect(await movesOf(match)).toEqual(local.history(null).map(({ move }) => move));
    await expectVerified(server, match.id);

    const { body } = await ada.post('/v1/simulations', { game, bots, matches: 1, seed: 'same' }).expect(200);
    expect(body).toMatchObject({
      meanMoves: local.moveCount,
      wins: [0, 1].map((seat) => Number(local.winners.includes(seat))),
    });
  });

  test("hints at the expert's move, and answers a person with it", async () => {
    const match = await ada.create({ game, seed: 'hint', rated: false, seats: [ME, EXPERT] });
    let local = startMatch(rulesOf(game), { seed: 'hint' });
    for (let round = 0; round < 3; round++) {
      const { move } = await ada.read(pathOf(match, '/hint'));
      expect(move).toEqual(local.botMove('bot:expert', 0));
      local = local.play(move, 0);
      const reply = local.botMove('bot:expert');
      expect((await ada.move(match.id, move)).moves.at(-1).move).toEqual(reply);
      local = local.play(reply);
    }
  });
});

test('a hint does not depend on a bid that was sealed before a restart', async () => {
  const matches = [];
  for (const bid of ['1', '4', '8']) {
    matches.push(await ada.start({ game: 'sealed-bids', seed: 'sealed', rated: false, hints: true }, ben));
    await ben.move(matches.at(-1).id, bid);
  }
  await server.restart();
  const hints = await Promise.all(matches.map((match) => ada.read(pathOf(match, '/hint'))));
  expect(hints).toEqual(Array(3).fill(hints[0]));
});

test('a simulation that would be too long is refused, with the most matches that would not', async () => {
  const request = { game: 'race', bots: ['bot:expert', 'bot:expert'], matches: 100_000 };
  const { body } = await ada.post('/v1/simulations', request).expect(400);
  expect(body.errors).toEqual([
    { field: 'matches', message: expect.stringMatching(/^must be at most \d+:/) },
  ]);
  await ada
    .post('/v1/simulations', { ...request, bots: ['bot:random', 'bot:random'], matches: 50 })
    .expect(200);
});

describe('a search that fails', () => {
  test('on a worker thread leaves the move standing, is logged with its cause, and unrates the match', async () => {
    const match = await ada.create({ game: 'throwing', seats: [ME, EXPERT] });
    expect(match.rated).toBe(true);
    expect((await ada.move(match.id, '4')).match).toMatchObject({ moveCount: 2, rated: false });
    expect(faultsLogged()).toMatchObject([
      {
        game: 'throwing',
        matchId: match.id,
        function: 'disguise',
        error: expect.stringMatching(/disguise threw[^]*Caused by TypeError[^]*searched-module/),
      },
    ]);
  });

  test('by looping is cut off, and that bot searches no more', async () => {
    const match = await ada.create({ game: 'endless', seats: [ME, EXPERT] });
    CALL_LIMIT.ms = 300;
    onDisguise = () => {
      for (;;);
    };
    await ada.move(match.id, '1');
    expect((await ada.move(match.id, '1')).match).toMatchObject({ moveCount: 4, rated: false });
    expect(faultsLogged()).toMatchObject([{ game: 'endless', matchId: match.id, function: 'disguise' }]);
  });

  test('by searching too much in one write ends the match at random', async () => {
    MOST_SEARCHED.steps = 500;
    const match = await ada.create({ game: 'sealed-bids', seats: [EXPERT, EXPERT] });
    expect(match.status).toBe('finished');
    expect(faultsLogged()).toMatchObject([{ game: 'sealed-bids', function: 'searchSteps' }]);
  });
});

describe('while bots think', () => {
  const forEver = { game: 'endless', seats: [EXPERT, EXPERT] };

  test("others move and get their bots' replies, and a suspension stops the match", async () => {
    const begun = searching();
    const creating = verdictOf(ada.post('/v1/matches', forEver));
    await begun;
    const other = await ben.create({ game: 'sealed-bids', seats: [ME, EXPERT] });
    expect((await ben.move(other.id, '1')).match.moveCount).toBe(2);
    await ada.create({ game: 'pseudo-war', seats: [EXPERT, EXPERT] });
    await operator.patch(`/v1/players/${ada.name}`, { suspended: true }).expect(200);
    expect(await creating).toBe('forbidden');
  });

  test('no clock runs out, and the next turn gets its whole time', async () => {
    const clock = { seconds: 5, onTimeout: 'forfeit', noShow: 'forfeit' };
    const match = await ada.create({ game: 'endless', clock, seats: [ME, EXPERT] });
    let sweep;
    onDisguise = () => void (sweep ??= server.advance(60 * SECOND));
    await ada.move(match.id, '1');
    await sweep;
    await server.advance(4 * SECOND);
    expect(await ada.read(pathOf(match))).toMatchObject({ status: 'active', moveCount: 2 });
  });

  test('a tournament of bots alone is dropped when it is cancelled, and is otherwise played out', async () => {
    const players = ['bot:expert', 'bot:casual', 'bot:random'];
    const [long, short] = [
      await create(ada, { game: 'endless', players }),
      await create(ada, { game: 'sealed-bids', players }),
    ];
    const begun = searching();
    const starting = ada.post(pathTo(long, '/start')).then(({ status }) => status);
    await begun;
    await operator.post(pathTo(long, '/cancel')).expect(200);
    expect(await starting).toBe(200);
    await ada.post(pathTo(short, '/start')).expect(200);
    await eventually(async () => (await ada.read(pathTo(short))).status === 'finished');
  });

  test('a server that stops refuses the move, and stores nothing of it', async () => {
    const match = await ada.create({ game: 'deep', seats: [ME, EXPERT] });
    const begun = searching();
    const verdicts = [ada.post(pathOf(match, '/moves'), '4'), ben.post('/v1/matches', forEver)].map(
      verdictOf,
    );
    await begun;
    await server.restart();
    const [moved, created] = await Promise.all(verdicts);
    expect(created).toBe('unavailable');
    // A fast machine may finish the search in the time that a stopping server allows.
    expect([moved, (await ada.read(pathOf(match))).moveCount]).toEqual(
      moved === 201 ? [201, 2] : ['unavailable', 0],
    );
  });
});

test('the operator does not wait for bots to think once the last person is taken out', async () => {
  const game = 'three-way';
  const match = await ada.create({ game, seats: [EXPERT, EXPERT, ME] });
  let searches = 0;
  onDisguise = () => void searches++;
  await operator.patch(`/v1/players/${ada.name}`, { suspended: true }).expect(200);
  expect(await ben.read(pathOf(match))).toMatchObject({ status: 'finished', rated: false });
  expect(searches).toBe(0);
});
