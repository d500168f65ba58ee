import vectors from '../../data/vectors.json';
import { useServer } from '../../support/server';
import { ME, pathOf } from './requests';

const server = useServer();

test.each(vectors.matches)(
  'the reference match of $game with seed $seed plays out over HTTP',
  async (vector) => {
    const { game, options, seed, seats, deal } = vector;
    const ada = await server.signUp();
    const match = await ada.create({ game, options, seed, seats: seats.map((seat) => ({ ...ME, ...seat })) });
    for (const [seat, hand] of (deal?.hands ?? []).entries()) {
      expect((await ada.read(pathOf(match, `?seat=${seat}`))).view).toMatchObject({ hand, top: deal.top });
    }

    for (const { seat, move, numbers, winner, lines } of vector.moves) {
      const [{ events }] = (await ada.move(match.id, move, `?seat=${seat}`)).moves;
      if (numbers) expect(events).toMatchObject([{ numbers, winner }]);
      if (lines) expect(events.flatMap(({ type, text }) => (type === 'attack' ? text : []))).toEqual(lines);
    }

    expect(await server.guest.read(pathOf(match, '/result'))).toMatchObject({
      winner: vector.winner,
      seats: vector.scores.map((score) => ({ score })),
      roundCount: vector.rounds,
      moveCount: vector.moves.length,
    });
    expect(await server.guest.readAll(pathOf(match, '/rounds'))).toHaveLength(vector.rounds);
  },
);
