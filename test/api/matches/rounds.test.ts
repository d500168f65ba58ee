import { useServer } from '../../support/server';
import { faultyFields, ME, numbersOf, OPEN, pathOf, signUps, upTo, verdictOf } from './requests';

const server = useServer();
let ada, grace;
beforeAll(async () => ([ada, grace] = await signUps(server, 2)));

const playing = (match, request, query = '') => ada.post(pathOf(match, `/rounds${query}`), request);

describe('playing rounds', () => {
  test('plays one unless given a count, and stops at the end', async () => {
    const match = await ada.create({ game: 'pseudo-war' });
    expect(numbersOf((await playing(match, '')).body.moves)).toEqual([1]);
    expect(numbersOf((await playing(match, 'count=2')).body.moves)).toEqual([2, 3]);
    const { body } = await playing(match, { count: 1000 }).expect(201);
    expect(numbersOf(body.moves)).toEqual([4, 5, 6, 7]);
    expect(body.match).toMatchObject({ status: 'finished', round: 7, result: { roundCount: 7 } });
    expect(await verdictOf(playing(match, ''))).toBe('match-not-active');
  });

  test('a battle against a bot pauses after each round', async () => {
    const { body } = await playing(await ada.create({ game: 'battle-arena' }), '');
    expect(body.match).toMatchObject({ status: 'active', moveCount: 1, round: 2 });
  });

  test('needs a seat, a count in range, the right turn, and a game that can continue', async () => {
    const match = await ada.create({ game: 'pseudo-war' });
    expect(await verdictOf(grace.post(pathOf(match, '/rounds')))).toBe('forbidden');
    expect(await faultyFields(playing(match, { count: 0 }))).toEqual(['count']);
    expect(await faultyFields(playing(match, { count: 1001 }))).toEqual(['count']);
    expect(await verdictOf(playing(match, '', '?turn=2'))).toBe('stale-turn');
    expect(await verdictOf(playing(await ada.create({ game: 'tic-tac-toe' }), ''))).toBe('not-supported');
  });
});

describe('reading rounds', () => {
  test('each has its winner and events, oldest first, in pages or alone', async () => {
    const match = await ada.create({ game: 'pseudo-war', seed: 'vector-9' });
    const { moves } = (await playing(match, { count: 7 })).body;
    const rounds = await server.guest.readAll(pathOf(match, '/rounds?limit=3'));
    expect(numbersOf(rounds)).toEqual(upTo(7));
    expect(rounds.slice(0, 4).map(({ winner }) => winner)).toEqual([0, null, 0, 1]);
    expect(rounds.map(({ events }) => events)).toEqual(moves.map(({ events }) => events));
    expect(await server.guest.read(pathOf(match, '/rounds/4'))).toEqual(rounds[3]);
  });

  test('a round that was begun is listed, and counts in the result', async () => {
    const match = await ada.create({ game: 'tic-tac-toe', seats: [ME, ME] });
    expect(await ada.readAll(pathOf(match, '/rounds'))).toEqual([]);
    let update;
    for (const square of ['a1', 'a2', 'b1', 'b2', 'c1']) update = await ada.move(match.id, square);
    const rounds = await ada.readAll(pathOf(match, '/rounds'));
    expect(rounds.map(({ winner, events }) => [winner, events.length])).toEqual([
      [null, 2],
      [null, 2],
      [null, 1],
    ]);
    expect(update.match.result.roundCount).toBe(3);
  });

  test.each(['0', '-1', '2', '99999999999'])('round %s is not found after one round', async (number) => {
    const match = await ada.create({ game: 'pseudo-war' });
    await playing(match, '');
    expect(await verdictOf(ada.get(pathOf(match, `/rounds/${number}`)))).toBe('not-found');
  });

  test('a match that waits has no rounds and no moves', async () => {
    const match = await ada.create({ game: 'pseudo-war', seats: [ME, OPEN] });
    expect(await ada.readAll(pathOf(match, '/rounds'))).toEqual([]);
    expect(await ada.readAll(pathOf(match, '/moves'))).toEqual([]);
  });
});
