import { useServer } from '../../support/server';
import { BOT, EXPERT, ME, pathOf, signUps, upTo, verdictOf } from './requests';
import { redealt, replaceState } from './tampering';

const server = useServer();
let ada, grace;
beforeAll(async () => ([ada, grace] = await signUps(server, 2)));

const hintFor = async (player, match) => (await player.read(pathOf(match, '/hint'))).move;

test('a hint takes the win, and changes nothing', async () => {
  const match = await ada.create({ game: 'tic-tac-toe', seats: [ME, ME] });
  for (const square of ['a1', 'a2', 'b1', 'b2']) await ada.move(match.id, square);
  const before = await ada.read(pathOf(match));
  expect(await hintFor(ada, match)).toEqual({ type: 'place', row: 0, column: 2 });
  expect(await ada.read(pathOf(match))).toEqual(before);
});

test.each(['tic-tac-toe', 'uno-express'])(
  'following the hints in %s is playing as the expert',
  async (game) => {
    const movesOf = async (match) => (await ada.readAll(pathOf(match, '/moves'))).map(({ move }) => move);
    let match = await ada.create({ game, seed: 'hinted', seats: [ME, BOT] });
    while (match.status === 'active') ({ match } = await ada.move(match.id, await hintFor(ada, match)));
    const experts = await ada.create({ game, seed: 'hinted', seats: [EXPERT, BOT] });
    expect(await movesOf(match)).toEqual(await movesOf(experts));
  },
);

test('a rated match gives no hint, and says how to get one', async () => {
  const { body } = await ada.get(pathOf(await ada.create({ game: 'tic-tac-toe' }), '/hint'));
  expect(body).toMatchObject({ code: 'forbidden', detail: expect.stringMatching(/rated"?: false/) });
});

test('a hint is only for my own seat, on its turn', async () => {
  const match = await ada.start({ game: 'tic-tac-toe', rated: false }, grace);
  const path = pathOf(match, '/hint');
  expect(await verdictOf(server.guest.get(path))).toBe('unauthenticated');
  expect(await verdictOf((await server.signUp()).get(path))).toBe('forbidden');
  expect(await verdictOf(grace.get(`${path}?seat=0`))).toBe('forbidden');
  expect(await verdictOf(grace.get(path))).toBe('not-your-turn');
  await grace.resign(match.id);
  expect(await verdictOf(ada.get(path))).toBe('match-not-active');
});

describe('what a seat cannot see makes no difference', () => {
  const rounds = { game: 'rock-paper-scissors', options: { rounds: 9 }, seed: 'blind' };
  const shapes = ['rock', 'paper', 'scissors'];

  test('to a hint: the throw that the other seat holds', async () => {
    const hints = [];
    for (const shape of shapes) {
      const match = await ada.start(rounds, grace);
      for (let done = 0; done < 5; done++)
        for (const player of [ada, grace]) await player.move(match.id, 'rock');
      await ada.move(match.id, shape);
      hints.push((await hintFor(grace, match)).shape);
    }
    expect(new Set(hints).size).toBe(1);
  });

  test('to the expert: the throw that it is answering', async () => {
    const replies = [];
    for (const shape of shapes) {
      const { id } = await ada.create({ ...rounds, seats: [ME, EXPERT] });
      for (let done = 0; done < 5; done++) await ada.move(id, 'rock');
      replies.push((await ada.move(id, shape)).moves[1].move.shape);
    }
    expect(new Set(replies).size).toBe(1);
  });

  test('to a hint: the other hand and the draw pile', async () => {
    let choices = 0;
    for (const number of upTo(12)) {
      const match = await ada.start({ game: 'uno-express', seed: `blind-${number}` }, grace);
      const hint = await hintFor(ada, match);
      await replaceState(server, match.id, (state) => redealt(state, 1));
      expect(await hintFor(ada, match)).toEqual(hint);
      if (match.legalMoves.length > 1) choices++;
    }
    expect(choices).toBeGreaterThan(3);
  });
});

describe.each([
  ['tic-tac-toe', { level: 'advanced' }],
  ['uno-express', {}],
  ['rock-paper-scissors', { rounds: 30 }],
])('against the expert in %s', (game, options) => {
  async function played(seed, restartsAfter = []) {
    let match = await ada.create({ game, options, seed, seats: [ME, EXPERT] });
    for (let count = 1; match.status === 'active'; count++) {
      ({ match } = await ada.move(match.id, match.legalMoves[count % match.legalMoves.length]));
      if (restartsAfter.includes(count)) await server.restart();
    }
    return ada.readAll(pathOf(match, '/moves'));
  }

  test('the same seed and moves give the same match, restarts or none', async () => {
    expect(await played('steady', [2, 12])).toEqual(await played('steady'));
  });
});
