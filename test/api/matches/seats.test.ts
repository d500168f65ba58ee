import { useServer } from '../../support/server';
import { faultyFields, ME, OPEN, pathOf, UNO_SEED, verdictOf } from './requests';

const server = useServer();
let ada, grace;
beforeAll(async () => ([ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')]));

const labelsOf = ({ seats }) => seats.map(({ label }) => label);

describe('labels', () => {
  test('are free text, by which events and results name the seats', async () => {
    const seats = [{ ...ME, label: '<b>"Zoë" 🎲' }, ME];
    const { id } = await ada.create({ game: 'tic-tac-toe', seats });
    const { moves } = await ada.move(id, 'b2');
    expect(moves[0].events[0].text).toContain('<b>"Zoë" 🎲');
    expect(labelsOf((await ada.resign(id)).result)).toEqual(['<b>"Zoë" 🎲', 'Ada']);
  });

  test("that would read the same are numbered, also when one is a joiner's", async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] });
    expect(labelsOf(await grace.join(id, { label: 'Ada' }))).toEqual(['Ada 1', 'Ada 2']);
  });

  test('are told apart while the match still waits', async () => {
    const match = await ada.create({ game: 'uno-express', seats: [ME, OPEN, ME, OPEN] });
    expect(labelsOf(match)).toEqual(['Ada 1', null, 'Ada 2', null]);
  });
});

describe('two people at one keyboard', () => {
  test('move in turn without naming a seat, and each answer is for the seat that moved', async () => {
    const { id } = await ada.create({ game: 'tic-tac-toe', seats: [ME, ME] });
    const updates = [];
    for (const square of ['a1', 'a2', 'b1', 'b2', 'c1']) updates.push(await ada.move(id, square));
    expect(updates.map(({ match }) => match.you)).toEqual([0, 1, 0, 1, 0]);
    expect(updates.at(-1).match.result).toMatchObject({ winner: 0, rated: false });
  });

  test('see one hand at a time: that of ?seat=, else the awaited one, else the first', async () => {
    const match = await ada.create({ game: 'uno-express', seed: UNO_SEED, seats: [ME, ME] });
    await ada.move(match.id, 'N');
    await ada.move(match.id, 'E');
    expect(await ada.read(pathOf(match))).toMatchObject({
      you: 1,
      view: { hand: ['AT', 'R6', 'Y9', 'G7', 'R1'], hands: null },
    });
    expect(await ada.read(pathOf(match, '?seat=0'))).toMatchObject({ you: 0, legalMoves: [] });
    expect(await verdictOf(ada.post(pathOf(match, '/moves?seat=0'), 'N'))).toBe('not-your-turn');
    expect((await ada.resign(match.id)).you).toBe(0);
  });

  test("do not see each other's throw", async () => {
    const match = await ada.create({ game: 'rock-paper-scissors', seats: [ME, ME] });
    await ada.move(match.id, 'paper', '?seat=1');
    expect(await ada.read(pathOf(match))).toMatchObject({ you: 0, view: { held: null } });
    expect((await ada.read(pathOf(match, '/moves'))).items).toMatchObject([{ seat: 1, move: null }]);
    expect((await ada.move(match.id, 'rock')).match.result.winner).toBe(1);
  });
});

describe.each(['', '/moves', '/rounds', '/rounds/1', '/replay'])('?seat= on GET …%s', (route) => {
  test("is refused for another's seat until the match has ended", async () => {
    const match = await ada.start({ game: 'tic-tac-toe' }, grace);
    await ada.move(match.id, 'b2');
    const path = pathOf(match, `${route}?seat=0`);
    expect(await verdictOf(ada.get(path))).toBe(200);
    expect(await verdictOf(grace.get(path))).toBe('forbidden');
    expect(await verdictOf(server.guest.get(path))).toBe('unauthenticated');
    expect(await faultyFields(ada.get(pathOf(match, `${route}?seat=2`)))).toEqual(['seat']);
    await ada.resign(match.id);
    expect(await verdictOf(server.guest.get(path))).toBe(200);
  });
});
