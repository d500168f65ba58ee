import { playOut } from '../../support/client';
import { useServer } from '../../support/server';
import { countUp } from '../games/count-up';
import { csvRows, ndjsonRows } from './downloads';
import { playMany } from './histories';

const server = useServer();
let ada;
let grace;
beforeAll(async () => void ([ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')]));

const exported = (query) => ndjsonRows(server, `/v1/moves/export?${query}`);

test('a row has the move, who made it, how long they took and how it went for them', async () => {
  const { id } = await ada.create({
    game: 'tic-tac-toe',
    tag: 'rows',
    seats: [{ player: 'me', label: 'Red' }, {}],
  });
  await server.advance(60_000);
  await grace.join(id);
  await server.advance(1501);
  const { moves } = await ada.move(id, 'B2');
  expect(await exported('tag=rows')).toEqual([]);
  await server.advance(250);
  const { result } = await grace.resign(id);

  const match = { matchId: id, game: 'tic-tac-toe', round: '1', by: 'player' };
  const rows = await csvRows(server, '/v1/moves/export?tag=rows');
  expect(rows).toEqual([
    {
      ...{
        ...match,
        number: '1',
        seat: '0',
        player: 'Ada',
        move: JSON.stringify(moves[0].move),
        notation: 'b2',
      },
      ...{ at: moves[0].at, thinkingMs: '1501', outcome: 'win', place: '1' },
    },
    {
      ...{ ...match, number: '2', seat: '1', player: 'Grace', move: '{"type":"resign"}', notation: 'resign' },
      ...{ at: result.finishedAt, thinkingMs: '250', outcome: 'loss', place: '2' },
    },
  ]);
  expect(Object.keys((await exported('tag=rows'))[0])).toEqual([...Object.keys(rows[0]), 'events']);
});

test('seats that move at once each think from the start of the turn', async () => {
  const { id } = await ada.start({ game: 'rock-paper-scissors', tag: 'once', options: { rounds: 2 } }, grace);
  const throws = [
    [1000, ada, 'rock'],
    [200, grace, 'rock'],
    [30, grace, 'paper'],
    [4, ada, 'rock'],
  ];
  for (const [ms, player, shape] of throws) {
    await server.advance(ms);
    await player.move(id, shape);
  }
  const rows = await exported('tag=once');
  expect(rows.map(({ thinkingMs }) => thinkingMs)).toEqual([1000, 1200, 30, 34]);
});

test("events are the transcript's, with the cards that were drawn", async () => {
  const seats = ['bot:random', 'bot:casual', 'bot:random'].map((player) => ({ player }));
  const { id } = await ada.create({ game: 'uno-express', seats, seed: 'cards' });
  const { moves } = await ada.read(`/v1/matches/${id}/transcript`);
  expect(moves.flatMap(({ events }) => events).some(({ cards }) => cards?.length > 0)).toBe(true);
  expect(await exported('game=uno-express')).toMatchObject(moves);
});

test('matches whose events fill several pieces have each move once', async () => {
  const heroesOf = (seat) =>
    Array.from({ length: 2 }, (_, index) => ({
      name: `Hero ${seat}${index}`,
      health: 1000,
      attacks: [{ name: 'Tap', min: 1, max: 2 }],
    }));
  const seats = ['bot:random', 'bot:casual'].map((player, seat) => ({
    player,
    setup: { heroes: heroesOf(seat) },
  }));
  await playMany(ada, 1, { game: 'battle-arena' });
  for (let made = 0; made < 2; made++) await ada.create({ game: 'battle-arena', seats });
  const expected = [];
  for (const { matchId } of await ada.readAll('/v1/results?game=battle-arena'))
    expected.push(...(await ada.read(`/v1/matches/${matchId}/transcript`)).moves);
  expect(JSON.stringify(expected).length).toBeGreaterThan(1_200_000);
  const rows = await exported('game=battle-arena');
  expect(JSON.stringify(rows.map(({ number, events }) => [number, events]))).toBe(
    JSON.stringify(expected.map(({ number, events }) => [number, events])),
  );
});

test('a player who is renamed has the new name in every row', async () => {
  await ada.request('patch', '/v1/players/me').send({ name: 'Augusta' }).expect(200);
  expect((await exported('tag=rows')).map(({ player }) => player)).toEqual(['Augusta', 'Grace']);
});

describe('a game from outside', () => {
  const properties = {
    ...{ goal: { type: 'integer' }, lastLoses: { type: 'boolean' }, weight: { type: 'number' } },
    ...{ motto: { type: 'string' }, lucky: { type: 'array', items: { type: 'integer' } } },
  };
  const game = countUp({
    defaultOptions: { goal: 5, lastLoses: false, weight: 0.5, motto: 'Go', lucky: [7] },
    schemas: { ...countUp().schemas, options: { type: 'object', properties } },
    format: ({ amount }) => String(amount),
  });
  const host = useServer({}, [game]);
  const found = async (query) => (await host.guest.read(`/v1/stats?${query}`)).matches;

  test('has its own notation, though no worker thread has a game that was given as an object', async () => {
    const player = await host.signUp();
    const { id } = await player.create({ game: game.id, seats: [{ player: 'me' }, { player: 'me' }] });
    for (const typed of ['2', '1', '2']) await player.move(id, typed);
    expect((await csvRows(host, '/v1/moves/export')).map(({ notation }) => notation)).toEqual([
      '2',
      '1',
      '2',
    ]);
    expect((await player.read('/v1/stats/groups?by=opening')).items).toMatchObject([{ key: '2' }]);
    expect(await csvRows(host, '/v1/stats/groups?by=opening&format=csv')).toMatchObject([{ key: '2' }]);
  });

  test('is filtered by options of any type, and keeps its moves when it is not loaded', async () => {
    const player = await host.signUp();
    const options = { goal: 3, lastLoses: true, motto: '12', lucky: [1, 2] };
    const { id } = await player.create({
      game: game.id,
      options,
      seats: [{ player: 'me' }, { player: 'me' }],
    });
    await playOut(id, player);
    const [{ key }] = (await player.read('/v1/stats/groups?by=options&options.goal=3')).items;
    const passing = [
      'options.lastLoses=true&options.weight=0.50',
      'options.motto=12',
      'options.lucky=[1,2]',
      `options=${key}`,
    ];
    const [before] = await ndjsonRows(host, '/v1/moves/export');

    for (const loaded of [true, false]) {
      if (!loaded) {
        host.games = [];
        await host.restart();
      }
      for (const query of passing) expect([query, await found(query)]).toEqual([query, 1]);
      for (const query of ['options.goal=3&options.lastLoses=false', 'options.motto=1'])
        expect(await found(query)).toBe(0);
    }
    const notation = JSON.stringify(before.move);
    expect((await ndjsonRows(host, '/v1/moves/export'))[0]).toEqual({ ...before, notation });
    expect((await player.read('/v1/stats/groups?by=opening&options.goal=3')).items).toMatchObject([
      { key: notation },
    ]);
    await player.get('/v1/stats?options.$[=1').expect(400);
  });
});
