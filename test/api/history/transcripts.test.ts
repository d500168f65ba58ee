import { useServer } from '../../support/server';

const server = useServer();
const { guest } = server;

test('a transcript is refused while the match goes on, and afterwards holds it whole, secrets and all', async () => {
  const [ada, grace] = [await server.signUp(), await server.signUp()];
  const { id, fairness } = await ada.create({ game: 'rock-paper-scissors', seats: [{ player: 'me' }, {}] });
  const path = `/v1/matches/${id}`;
  await guest.get(`${path}/transcript`).expect(409);
  await grace.join(id, { entropy: 'mine' });
  await ada.move(id, 'paper');
  expect((await ada.get(`${path}/transcript`).expect(409)).body.code).toBe('match-not-ended');

  const { seats, result } = await grace.resign(id);
  const transcript = await guest.read(`${path}/transcript`);
  expect(transcript).toEqual({
    format: 1,
    matchId: id,
    game: 'rock-paper-scissors',
    rulesVersion: 1,
    options: { rounds: 1 },
    clock: null,
    tournamentId: null,
    abort: null,
    seats,
    fairness: { commitment: fairness.commitment, seed: expect.any(String), entropy: [null, 'mine'] },
    moves: await guest.readAll(`${path}/moves`),
    result,
  });
  expect(transcript.moves.map(({ move }) => move)).toEqual([
    { type: 'throw', shape: 'paper' },
    { type: 'resign' },
  ]);
});

test('an aborted match has a transcript with its seed, but no result', async () => {
  const ada = await server.signUp();
  const { id } = await ada.create({ game: 'uno-express', seats: [{ player: 'me' }, {}] });
  await ada.resign(id);
  expect(await guest.read(`/v1/matches/${id}/transcript`)).toMatchObject({
    fairness: { seed: expect.stringMatching(/^[\da-f]{64}$/) },
    moves: [],
    result: null,
  });
  await guest.get(`/v1/matches/${id}/result`).expect(404);
});

test('the longest match is not cut off at a page', async () => {
  const ada = await server.signUp();
  const seats = [{ player: 'bot:random' }, { player: 'bot:random' }];
  const { id } = await ada.create({ game: 'rock-paper-scissors', options: { rounds: 1000 }, seats });
  expect((await guest.read(`/v1/matches/${id}/transcript`)).moves).toHaveLength(2000);
});
