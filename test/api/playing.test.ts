import { games } from '../../src/games';
import { playOut } from '../support/client';
import { useServer } from '../support/server';

const server = useServer();

describe.each(games.map(({ id }) => id))('%s', (game) => {
  test.each(['bot:random', 'bot:casual', 'bot:expert'])(
    'can be played to its end against %s',
    async (bot) => {
      const ada = await server.signUp();
      const { id } = await ada.create({ game, seats: [{ player: 'me' }, { player: bot }] });
      const match = await playOut(id, ada);
      expect(match).toMatchObject({
        status: 'finished',
        awaiting: [],
        result: { reason: 'played-out', rated: true },
      });
      expect(await server.guest.read(`/v1/matches/${id}/result`)).toEqual(match.result);
    },
  );

  test('two people can play it, and it is still there after a restart', async () => {
    const [ada, grace] = [await server.signUp(), await server.signUp()];
    const { id, legalMoves } = await ada.start({ game }, grace);
    const { match } = await ada.move(id, legalMoves[0]);
    await server.restart();
    expect(await ada.read(`/v1/matches/${id}`)).toEqual(match);
    expect((await playOut(id, ada, grace)).status).toBe('finished');
  });
});

test('a stream carries a move and the reply to it', async () => {
  const ada = await server.signUp();
  const { id } = await ada.create({ game: 'tic-tac-toe' });
  const stream = await ada.events(id);
  expect((await stream.next()).update.moves).toEqual([]);
  const update = await ada.move(id, 'b2');
  expect((await stream.next()).update).toEqual(update);
  stream.close();
});
