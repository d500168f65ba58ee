import { Client } from '../../support/client';
import { useServer } from '../../support/server';
import { pathOf, SECOND, signUps } from '../matches/requests';
import { begin, create, pathTo, tableOf } from './steps';

const server = useServer({ OPERATOR_KEY: 'key' });
const operator = new Client(server, { token: 'key' });
const TIC_TAC_TOE = { game: 'tic-tac-toe' };
let teacher, ada, ben, cy;
beforeEach(async () => ([teacher, ada, ben, cy] = await signUps(server, 4)));

const act = async (who, tournament, verb) =>
  (await who.post(pathTo(tournament, `/${verb}`)).expect(200)).body;
const turnsOf = async (player) => (await player.read('/v1/players/me/turns')).items;

test('a pause stops the clocks, over moves and a restart, and resuming gives a whole turn', async () => {
  const tournament = await begin(teacher, [ada, ben], TIC_TAC_TOE);
  const [match] = await turnsOf(ada);
  await server.advance(55 * SECOND);
  expect(await act(teacher, tournament, 'pause')).toMatchObject({ status: 'running', paused: true });
  await ada.move(match.id, 'a1');
  await server.restart();
  await server.advance(40 * 24 * 3600 * SECOND);
  expect(await ben.read(pathOf(match))).toMatchObject({ status: 'active', deadline: null, moveCount: 1 });
  expect(await ben.text(pathTo(tournament))).toContain('round 1 of 1, paused');

  expect(await act(operator, tournament, 'resume')).toMatchObject({ paused: false });
  expect(Date.parse((await ben.read(pathOf(match))).deadline)).toBe(server.now + 60 * SECOND);
  await server.advance(61 * SECOND);
  expect((await ben.read(pathOf(match))).result).toMatchObject({ winner: 0, reason: 'timeout' });
});

test('a match that ends during a pause is scored, and the next waits', async () => {
  const tournament = await begin(teacher, [ada, ben], TIC_TAC_TOE);
  await act(teacher, tournament, 'pause');
  await ada.resign((await turnsOf(ada))[0].id);
  await server.advance(SECOND);
  expect(await tableOf(ada, tournament)).toEqual([
    [1, ben.name, 1],
    [2, ada.name, 0],
  ]);
  expect(await turnsOf(ben)).toEqual([]);
  expect(await act(teacher, tournament, 'resume')).toMatchObject({ matchesPlayed: 1, matchesPlanned: 2 });
  expect(await turnsOf(ben)).toMatchObject([{ deadline: expect.any(String) }]);
});

test('resuming what is not paused gives nobody more time', async () => {
  const tournament = await begin(ada, [ada, ben], TIC_TAC_TOE);
  const [{ id, deadline }] = await turnsOf(ada);
  await server.advance(30 * SECOND);
  await act(ada, tournament, 'resume');
  expect(await turnsOf(ada)).toMatchObject([{ id, deadline }]);
});

test('pauses and resumptions that race leave the clock as the tournament says', async () => {
  const tournament = await begin(teacher, [ada, ben], TIC_TAC_TOE);
  for (const verbs of ['pause resume pause', 'resume pause resume', 'pause pause resume pause']) {
    await Promise.all(verbs.split(' ').map((verb) => act(teacher, tournament, verb)));
    await server.advance(0);
    expect((await turnsOf(ada))[0].deadline === null).toBe((await ada.read(pathTo(tournament))).paused);
  }
});

test('only the organiser or the operator pauses, and only while it runs', async () => {
  const codeOf = async (who, tournament) => (await who.post(pathTo(tournament, '/pause'))).body.code;
  expect(await codeOf(teacher, await create(teacher))).toBe('tournament-not-started');
  const tournament = await begin(teacher, [ada, ben]);
  expect(await codeOf(ada, tournament)).toBe('forbidden');
  await act(teacher, tournament, 'pause');
  expect(await act(teacher, tournament, 'cancel')).toMatchObject({ status: 'cancelled', paused: false });
  expect(await turnsOf(ada)).toEqual([]);
  expect(await codeOf(teacher, tournament)).toBe('tournament-ended');
});

describe('at a table of three', () => {
  const TABLE = { game: 'uno-express', seats: 3 };
  const matchOf = async (tournament) =>
    (await teacher.read(`/v1/matches?tournament=${tournament.id}&status=active`)).items[0];

  test('the others play on for their places when one leaves', async () => {
    const tournament = await begin(teacher, [ada, ben, cy], TABLE);
    expect(tournament).toMatchObject({ seats: 3, matchesPerPairing: 3, matchesPlanned: 3 });
    await act(teacher, tournament, 'pause');
    await act(ben, tournament, 'withdraw');
    await server.restart();
    await cy.resign((await matchOf(tournament)).id);
    await server.advance(SECOND);
    // Both who resigned come second, and then Ada and Cy share two walkovers.
    expect(await tableOf(ada, tournament)).toEqual([
      [1, ada.name, 2.5],
      [2, cy.name, 1.75],
      [3, ben.name, 0.25],
    ]);
    expect(await ada.read(pathTo(tournament))).toMatchObject({ status: 'finished', winners: [ada.name] });
  });

  test('a removal is an unrated walkover', async () => {
    const tournament = await begin(teacher, [ada, ben, cy], TABLE);
    const match = await matchOf(tournament);
    await teacher.post(pathTo(tournament, '/withdraw'), { player: ada.name }).expect(200);
    expect(await ada.read(pathOf(match))).toMatchObject({ status: 'aborted', rated: false });
    expect(await tableOf(ada, tournament)).toEqual([
      [1, ben.name, 2.25],
      [1, cy.name, 2.25],
      [3, ada.name, 0],
    ]);
  });

  test('an organiser who cancels a paused match loses it, and the clock runs for the others', async () => {
    const tournament = await begin(ada, [ada, ben, cy], TABLE);
    const { id, seats, awaiting } = await matchOf(tournament);
    const mover = [ada, ben, cy].find(({ name }) => name === seats[awaiting[0]].player);
    await mover.move(id, (await mover.read(pathOf({ id }))).legalMoves[0]);
    await act(ada, tournament, 'pause');
    await act(ada, tournament, 'cancel');
    await server.advance(61 * SECOND);
    const { result } = await ada.read(pathOf({ id }));
    expect(result.rated).toBe(true);
    expect(result.seats.find(({ player }) => player === ada.name).outcome).toBe('loss');
  });

  test.each([
    [{ seats: 5 }, 'seats'],
    [{ format: 'swiss' }, 'format'],
    [{ matchesPerPairing: 11 }, 'matchesPerPairing'],
  ])('%j is refused', async (terms, field) => {
    const request = { name: 'Cup', format: 'round-robin', ...TABLE, ...terms };
    expect((await ada.post('/v1/tournaments', request).expect(400)).body.errors).toMatchObject([{ field }]);
  });

  test('two entrants are too few', async () => {
    const tournament = await create(ada, { ...TABLE, players: ['bot:random', 'bot:casual'] });
    expect((await ada.post(pathTo(tournament, '/start'))).body.detail).toContain('It has 2, and needs 3.');
  });
});
