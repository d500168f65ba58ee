import { playOut } from '../../support/client';
import { useServer } from '../../support/server';
import { BOT, EXPERT, idsOf, ME, OPEN, pathOf, SECOND, signUps, verdictOf } from './requests';

const server = useServer();
let ada, grace, alan, edsger;
beforeAll(async () => ([ada, grace, alan, edsger] = await signUps(server, 4)));

const resigning = (player, match, query = '') => player.post(pathOf(match, `/resign${query}`));

describe('in a match of two', () => {
  test('the seat loses whatever the scores, which stand, and it is stored as a move', async () => {
    const match = await ada.start({ game: 'pseudo-war', seed: 'vector-9' }, grace);
    await ada.move(match.id, 'c');
    expect((await ada.resign(match.id)).result).toMatchObject({
      reason: 'resignation',
      winner: 1,
      seats: [
        { outcome: 'loss', score: 1 },
        { outcome: 'win', score: 0 },
      ],
    });
    expect(await grace.readAll(pathOf(match, '/moves?after=1'))).toMatchObject([
      { number: 2, round: 2, seat: 0, by: 'player', move: { type: 'resign' } },
    ]);
  });

  test('a seat may resign out of turn, but only its own player may, and only once', async () => {
    const match = await ada.start({ game: 'tic-tac-toe' }, grace);
    expect(await verdictOf(resigning(alan, match))).toBe('forbidden');
    expect(await verdictOf(resigning(grace, match, '?seat=0'))).toBe('forbidden');
    expect(await grace.resign(match.id)).toMatchObject({ you: 1, awaiting: [], result: { winner: 0 } });
    expect(await verdictOf(resigning(ada, match))).toBe('match-not-active');
  });

  test('at one keyboard, ?seat= says who gives up', async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe', seats: [ME, ME] });
    expect(await ada.resign(id, '?seat=1')).toMatchObject({ you: 1, result: { winner: 0 } });
  });
});

describe('in UNO with more seats', () => {
  const request = { game: 'uno-express', seed: 'vector-16', clock: { seconds: 60, onTimeout: 'warn' } };

  test('out of turn, the cards go under the pile, and neither turn nor deadline changes', async () => {
    const match = await ada.start(request, grace, alan, edsger);
    await server.advance(10 * SECOND);
    expect(await alan.resign(match.id)).toMatchObject({
      status: 'active',
      turn: match.turn,
      deadline: match.deadline,
      awaiting: [0],
      moveCount: 1,
      view: { handSizes: [5, 5, 0, 5], drawPile: match.view.drawPile + 5, hands: null },
      fairness: match.fairness,
    });
    await ada.move(match.id, 'R7', `?turn=${match.turn}`);
    expect((await grace.move(match.id, 'AW B')).match.awaiting).toEqual([3]);
  });

  test('in turn, the next seat gets the turn and a whole clock', async () => {
    const match = await ada.start(request, grace, alan);
    await server.advance(10 * SECOND);
    const deadline = new Date(server.now + 60 * SECOND).toISOString();
    expect(await ada.resign(match.id)).toMatchObject({ turn: 2, awaiting: [1], deadline });
  });

  test('a seat that has resigned can do no more, and has lost when the others finish', async () => {
    const match = await ada.start(request, grace, alan);
    await ada.resign(match.id);
    expect(await verdictOf(resigning(ada, match))).toBe('match-not-active');
    expect(await verdictOf(ada.post(pathOf(match, '/moves'), 'N'))).toBe('not-your-turn');
    const { result } = await playOut(match.id, grace, alan);
    expect(result).toMatchObject({ reason: 'played-out', seats: [{ outcome: 'loss' }, {}, {}] });
  });

  test('the last seat left wins', async () => {
    const { id } = await ada.start(request, grace, alan, edsger);
    await edsger.resign(id);
    await ada.resign(id);
    expect((await alan.resign(id)).result).toMatchObject({ reason: 'resignation', winner: 1 });
  });

  test('bots that are left alone play on to the end', async () => {
    const { id } = await ada.create({ ...request, seats: [ME, BOT, EXPERT] });
    expect((await ada.resign(id)).result).toMatchObject({
      reason: 'played-out',
      seats: [{ outcome: 'loss' }, {}, {}],
    });
  });
});

describe('before the start', () => {
  test('the creator aborts the match, even without a seat in it', async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe', seats: [OPEN, OPEN] });
    await grace.join(id);
    expect(await ada.resign(id)).toMatchObject({ status: 'aborted', result: null });
  });

  test.each([
    ['before', false],
    ['after', true],
  ])('an invited player aborts it, %s joining', async (_, joins) => {
    const { id } = await ada.create({ game: 'uno-express', seats: [ME, { player: grace.name }, OPEN] });
    if (joins) await grace.join(id);
    expect((await grace.resign(id)).status).toBe('aborted');
  });

  test('anyone else frees their seat, and leaves nothing behind in it', async () => {
    const joiner = await server.signUp();
    const match = await ada.create({ game: 'uno-express', seats: [ME, { label: 'North' }, OPEN] });
    expect(await verdictOf(resigning(joiner, match))).toBe('forbidden');
    await joiner.join(match.id, { label: 'Mine', entropy: 'mine' });
    const after = await joiner.resign(match.id);
    expect(after).toEqual({ ...match, you: null, version: after.version });
    expect(await joiner.readAll('/v1/matches?player=me')).toEqual([]);
    expect(idsOf(await joiner.readAll('/v1/matches?joinable=true'))).toContain(match.id);
  });
});
