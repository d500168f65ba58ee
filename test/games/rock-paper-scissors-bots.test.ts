import { predictedThrow } from '../../src/games/rock-paper-scissors/predictor';
import { Match } from './match';
import { OPPONENTS } from './rock-paper-scissors-opponents';
import { netAgainst } from './trials';

test.each([
  ['always rock', 980],
  ['rotating', 970],
  ['beats the last throw', 970],
  ['never repeats', 400],
])('over 1,000 rounds against "%s" the expert nets at least %i', (name, least) => {
  expect(netAgainst(OPPONENTS[name], 'bot:expert', 'strength')).toBeGreaterThanOrEqual(least);
});

test('against random play the expert nets about nothing', () => {
  // Three standard deviations of 300 fair rounds.
  expect(Math.abs(netAgainst(OPPONENTS.random, 'bot:expert', 'strength', 300))).toBeLessThan(43);
});

test.each([
  ['a pattern of 23', 150],
  ['win-stay, lose-shift, 30% noise', 90],
  ['beats the commonest of the last 10', 80],
  ['Markov, order 2', 50],
  ['a new style every 50 rounds', 140],
])('over 200 rounds against "%s" the expert nets at least %i', (name, least) => {
  expect(netAgainst(OPPONENTS[name], 'bot:expert', 'strength', 200)).toBeGreaterThanOrEqual(least);
});

test('the expert throws at random while it is losing, however plain the pattern', () => {
  const theirs = Array(10).fill(0);
  expect(predictedThrow({ mine: Array(10).fill(0), theirs })).toBe(1);
  expect(predictedThrow({ mine: Array(10).fill(2), theirs })).toBeNull();
});

test('an opponent who runs the same predictor gains little', () => {
  const mindReader = (own, bots, random) => {
    const foreseen = predictedThrow({ mine: bots.slice(-128), theirs: own.slice(-128) });
    return foreseen === null ? random.below(3) : (foreseen + 1) % 3;
  };
  expect(netAgainst(mindReader, 'bot:expert', 'strength', 400)).toBeGreaterThan(-100);
});

test('the expert reads its opponent from seat 0 as well', () => {
  const match = new Match('rock-paper-scissors', { options: { rounds: 30 } });
  while (!match.ending) {
    match.play('scissors', 1);
    match.play(match.choice('bot:expert', 0), 0);
  }
  expect(match.scores[0]).toBeGreaterThanOrEqual(25);
});

test.each(['always rock', 'rotating', 'beats the last throw'])(
  'against "%s" the casual bot lies between the other two',
  (name) => {
    const net = netAgainst(OPPONENTS[name], 'bot:casual', 'strength');
    expect(net).toBeGreaterThan(150);
    expect(net).toBeLessThan(500);
  },
);
