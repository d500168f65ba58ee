import { useServer } from '../../support/server';
import { countUp } from '../games/count-up';

const MOST = 30_000;
const MATCHES = 8;
const { schemas } = countUp();
const amount = { type: 'integer', minimum: 1, maximum: MOST };
const moves = Array.from({ length: MOST }, (_, index) => ({ type: 'add', amount: index + 1 }));
const game = countUp({
  schemas: { ...schemas, move: { ...schemas.move, properties: { ...schemas.move.properties, amount } } },
  legalMoves: () => moves,
});
const server = useServer({}, [game]);
let ada;
const made = [];

/** Not through the test's client, which would check each of these moves against the spec. */
const get = (path, headers) => fetch(server.url + path, { headers: { ...ada.headers, ...headers } });

beforeAll(async () => {
  ada = await server.signUp('Ada');
  for (let count = 0; count < MATCHES; count++) {
    const request = { method: 'POST', headers: ada.headers, body: 'game=count-up' };
    made.push((await (await fetch(`${server.url}/v1/matches`, request)).json()).id);
    server.now++;
  }
});

test('a page of turns ends early when their legal moves make it large, and its cursor leads to the rest', async () => {
  const pages = [];
  for (let cursor = 'first'; cursor !== null; cursor = pages.at(-1).nextCursor)
    pages.push(await (await get(`/v1/players/me/turns?limit=200&cursor=${cursor}`)).json());
  expect(pages.map(({ items }) => items.length)).toEqual([5, 3]);
  expect(pages.flatMap(({ items }) => items.map(({ id, legalMoves }) => [id, legalMoves.length]))).toEqual(
    made.map((id) => [id, MOST]),
  );
});

test('its text ends at the same place, with the same cursor', async () => {
  const { nextCursor } = await (await get('/v1/players/me/turns?wait=5')).json();
  const text = await (await get('/v1/players/me/turns', { Accept: 'text/plain' })).text();
  expect([made.filter((id) => text.includes(id)), text.includes(nextCursor)]).toEqual([
    made.slice(0, 5),
    true,
  ]);
});

test('a limit that is reached first ends it as ever, and a list without legal moves is whole', async () => {
  const first = await (await get('/v1/players/me/turns?limit=1')).json();
  const second = await (await get(`/v1/players/me/turns?limit=1&cursor=${first.nextCursor}`)).json();
  expect([first, second].map(({ items }) => items.map(({ id }) => id))).toEqual([[made[0]], [made[1]]]);
  expect((await ada.read('/v1/matches')).items).toHaveLength(MATCHES);
});
