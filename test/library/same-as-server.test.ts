import { BOT_NAMES } from '../../src/engine/bots';
import { games, startMatch, unoExpress } from '../../src/library/rules';
import { useServer } from '../support/server';

const server = useServer();
const OPTIONS = { 'rock-paper-scissors': { rounds: 15 } };

async function expectSameHistory(client, id, match, viewer) {
  const served = await client.readAll(`/v1/matches/${id}/moves`);
  const moves = served.map(({ number, round, seat, move, events }) => ({
    number,
    round,
    seat,
    move,
    events,
  }));
  expect(match.history(viewer)).toEqual(moves);
}

describe.each(games)('$id', (game) => {
  const terms = { seed: `same-${game.id}`, options: OPTIONS[game.id] };

  test.each(BOT_NAMES)('a match of %s against itself is the same as on a server', async (bot) => {
    const ada = await server.signUp();
    const seats = Array(game.seats.max).fill(bot);
    const { id, view, result } = await ada.create({
      ...terms,
      game: game.id,
      seats: seats.map((player) => ({ player })),
    });

    let match = startMatch(game, { ...terms, seats: seats.map((label) => ({ label })) });
    while (!match.ending) match = match.play(match.botMove(bot));
    expect(match.view(null)).toEqual(view);
    const [{ winner, reason }, places] = [match.ending, match.places];
    expect(result).toMatchObject({ winner, reason, seats: places.map((place) => ({ place })) });
    await expectSameHistory(ada, id, match, null);
  });

  test.each(BOT_NAMES)('a person in the second seat sees the same against %s', async (bot) => {
    const ada = await server.signUp();
    const players = Array.from({ length: game.seats.min }, (_, seat) => (seat === 1 ? 'me' : bot));
    let served = await ada.create({
      ...terms,
      game: game.id,
      seats: players.map((player) => ({ player, label: player })),
    });
    let match = startMatch(game, { ...terms, seats: players.map((label) => ({ label })) });
    for (;;) {
      // On a server, bots wait for the people who are awaited with them.
      while (!match.ending && !match.awaiting.includes(1)) match = match.play(match.botMove(bot));
      const { turn, round, awaiting } = match;
      expect(served).toMatchObject({
        turn,
        round,
        awaiting,
        view: match.view(1),
        legalMoves: match.legalMoves(1),
      });
      if (match.ending) break;
      const move = match.legalMoves(1).at(-1);
      match = match.play(game.format?.(move) ?? move, 1);
      ({ match: served } = await ada.move(served.id, move));
    }
    await expectSameHistory(ada, served.id, match, 1);
  });
});

test("a seat's entropy changes the deal as it does on a server", async () => {
  const [ada, grace] = [await server.signUp(), await server.signUp()];
  const { id } = await ada.create({ game: 'uno-express', seats: [{ player: 'me' }, {}] });
  const { view } = await grace.join(id, { entropy: 'salt' });
  await ada.resign(id);
  const { seed } = (await ada.read(`/v1/matches/${id}/transcript`)).fairness;
  expect(startMatch(unoExpress, { seed, seats: [{}, { entropy: 'salt' }] }).view(1)).toEqual(view);
  expect(startMatch(unoExpress, { seed }).view(1)).not.toEqual(view);
});
