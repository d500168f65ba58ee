import vectors from '../data/vectors.json';
import { Match } from './match';

describe.each(vectors.matches)('the reference match of $game with seed $seed and $options', (vector) => {
  const begun = () =>
    new Match(vector.game, {
      seed: vector.seed,
      options: vector.options,
      seats: vector.seats.length,
      setups: vector.seats.map((seat) => seat.setup ?? null),
    });

  test('is recomputed move for move', () => {
    const match = begun();
    if (vector.deal) expect({ hands: match.state.hands, top: match.view().top }).toEqual(vector.deal);

    for (const { seat, move, numbers, winner, lines } of vector.moves) {
      expect(match.position.awaiting).toContain(seat);
      const { events } = match.play(move, seat);
      if (numbers) expect(events).toMatchObject([{ numbers, winner }]);
      if (lines)
        expect(events.filter(({ type }) => type === 'attack').map(({ text }) => text)).toEqual(lines);
    }

    const events = match.steps.flatMap((step) => step.events);
    expect(match.ending).toMatchObject({ winner: vector.winner, reason: 'played-out' });
    expect(match.scores).toEqual(vector.scores);
    expect(match.position.round).toBe(vector.rounds);
    expect(events.filter(({ type }) => type === 'pile-reshuffled')).toHaveLength(vector.reshuffles ?? 0);
  });
});
