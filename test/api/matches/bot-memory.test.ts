import { Moves } from '../../../src/store/matches/moves';
import { useServer } from '../../support/server';
import { ME, upTo } from './requests';

const server = useServer();

/** Another node's cache: it hears of no commit. `read` has how many rows each of its queries fetched. */
function otherNode() {
  const read = [];
  const moves = new Moves(async (sql) => {
    const rows = await server.running.store.moves.query(sql);
    read.push(rows.length);
    return rows;
  });
  const numbers = async (...range) => (await moves.latest(...range)).map(({ number }) => number);
  return { read, numbers };
}

const range = (first, last) => upTo(last - first + 1).map((_, index) => first + index);

let id;
beforeAll(async () => {
  const ada = await server.signUp();
  const seats = [ME, { player: 'bot:random' }];
  ({ id } = await ada.create({ game: 'rock-paper-scissors', options: { rounds: 20 }, seats }));
  for (let round = 0; round < 15; round++) await ada.move(id, 'rock');
});

test("a node reads only the moves of a bot's memory that it lacks", async () => {
  const { read, numbers } = otherNode();
  expect(await numbers(id, 12, 10)).toEqual(range(3, 12));
  expect(await numbers(id, 14, 10)).toEqual(range(5, 14));
  expect(await numbers(id, 14, 10)).toEqual(range(5, 14));
  expect(await numbers(id, 30, 10)).toEqual(range(21, 30));
  expect(read).toEqual([10, 2, 10]);
});

test('a longer memory is read whole, and then serves a shorter one', async () => {
  const { read, numbers } = otherNode();
  await numbers(id, 20, 4);
  expect(await numbers(id, 20, 100)).toEqual(range(1, 20));
  expect((await numbers(id, 20, 4)).slice(-4)).toEqual(range(17, 20));
  expect(read).toEqual([4, 20]);
});

test('a memory never holds a move later than the one asked for', async () => {
  const { numbers } = otherNode();
  await numbers(id, 20, 4);
  expect(await numbers(id, 18, 4)).toEqual(range(15, 18));
});
