import { useServer } from '../../support/server';
import { ME, OPEN, pathOf, SECOND, signUps, verdictOf } from './requests';

const server = useServer();

test('a result says who won, how, when, and what it did to the ratings', async () => {
  const [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
  const match = await ada.create({ game: 'rock-paper-scissors', tag: 'cup', seats: [ME, OPEN] });
  await server.advance(5 * SECOND);
  await grace.join(match.id, { label: 'Amazing' });
  await ada.move(match.id, 'scissors');
  await server.advance(7 * SECOND);
  const { result } = (await grace.move(match.id, 'rock')).match;

  expect(await server.guest.read(pathOf(match, '/result'))).toEqual(result);
  expect(result).toEqual({
    matchId: match.id,
    game: 'rock-paper-scissors',
    options: { rounds: 1 },
    tag: 'cup',
    tournamentId: null,
    rated: true,
    reason: 'played-out',
    winner: 1,
    seats: [
      {
        ...{ seat: 0, playerId: ada.id, player: 'Ada', label: 'Ada', outcome: 'loss', place: 2, score: 0 },
        rating: { before: 1500, after: 1337.69 },
      },
      {
        ...{
          seat: 1,
          playerId: grace.id,
          player: 'Grace',
          label: 'Amazing',
          outcome: 'win',
          place: 1,
          score: 1,
        },
        rating: { before: 1500, after: 1662.31 },
      },
    ],
    roundCount: 1,
    moveCount: 2,
    text: expect.stringContaining('Amazing'),
    startedAt: '2030-01-01T12:00:05.000Z',
    finishedAt: '2030-01-01T12:00:12.000Z',
  });
});

test('a draw has no winner, and an unrated match no ratings', async () => {
  const [ada, grace] = await signUps(server, 2);
  const { id } = await ada.start({ game: 'rock-paper-scissors', rated: false }, grace);
  await ada.move(id, 'rock');
  const drawn = { outcome: 'draw', score: 0, rating: null };
  expect((await grace.move(id, 'rock')).match.result).toMatchObject({ winner: null, seats: [drawn, drawn] });
});

test('there is no result before the end, and none of an aborted match', async () => {
  const ada = await server.signUp();
  const active = await ada.create({ game: 'tic-tac-toe' });
  const waiting = await ada.create({ game: 'tic-tac-toe', seats: [ME, OPEN] });
  expect(await verdictOf(ada.get(pathOf(active, '/result')))).toBe('match-not-ended');
  expect(await verdictOf(ada.get(pathOf(waiting, '/result')))).toBe('match-not-ended');
  await ada.resign(waiting.id);
  expect(await verdictOf(ada.get(pathOf(waiting, '/result')))).toBe('not-found');
});
