import { memoryOf } from '../../src/engine/bots';
import { keyOf, Random } from '../../src/engine/random';
import { Reader } from '../../src/games/rock-paper-scissors/reader';
import { readerOf } from '../../src/games/rock-paper-scissors/readers';
import { Match } from './match';
import { OPPONENTS } from './rock-paper-scissors-opponents';
import { netAgainst } from './trials';

test.each([
  ['always rock', 980],
  ['rotating', 970],
  ['beats the last throw', 970],
  ['never repeats', 400],
  ['every second throw is the last plus the round', 375],
  ['its own least used shape', 440],
  ['a random pattern of 200', 700],
  ['the rarest sequel of its last 3', 350],
  ['the letters of a text', 50],
  ['bets on the commonest change', 400],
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
  ['recalls the longest match', 120],
])('over 200 rounds against "%s" the expert nets at least %i', (name, least) => {
  expect(netAgainst(OPPONENTS[name], 'bot:expert', 'strength', 200)).toBeGreaterThanOrEqual(least);
});

test('an opponent who foresees the expert by running its code gains little', () => {
  const foreseeing = OPPONENTS['foresees the expert by running its code'];
  // Without the turn to random throws it would win every round.
  expect(netAgainst(foreseeing, 'bot:expert', 'strength', 400)).toBeGreaterThan(-70);
});

test('against itself the expert nets about nothing', () => {
  expect(Math.abs(netAgainst(OPPONENTS['the expert itself'], 'bot:expert', 'strength', 300))).toBeLessThan(
    43,
  );
});

test('a reader that is far behind still takes up a plain habit', () => {
  const past = { own: Array(100).fill(2), other: Array(100).fill(0) };
  expect(new Reader().readOn(past).advice).toBe(1);
});

test('a reader that has seen no habit leaves the throw to chance', () => {
  expect(new Reader().advice).toBeNull();
  expect(new Reader().readOn({ own: [0], other: [1] }).advice).toBeNull();
});

test('a kept reader is just what a new one would be, as matches branch, go back and crowd it out', () => {
  const random = new Random(keyOf('kept', []), 'test');
  const pasts = [{ own: [], other: [] }];
  for (let count = 0; count < 150; count++) {
    const { own, other } = random.pick(random.below(2) ? pasts : pasts.slice(-2));
    const added = () => Array.from({ length: count % 8 }, () => random.below(3));
    const past = { own: [...own, ...added()], other: [...other, ...added()] };
    pasts.push(past);
    const [kept, fresh] = [readerOf(past), new Reader().readOn(past)];
    expect(kept.advice).toBe(fresh.advice);
    if (count % 15 === 0) expect(JSON.stringify(kept)).toBe(JSON.stringify(fresh));
  }
});

test('the next round of a match is read by the same reader, with other matches in between', () => {
  const past = { own: Array(300).fill(1), other: Array(300).fill(2) };
  const reader = readerOf(past);
  readerOf({ own: Array(200).fill(2), other: Array(200).fill(2) });
  for (let number = 243; number < 486; number++) {
    const throws = [...number.toString(3)].map(Number);
    readerOf({ own: throws, other: throws });
  }
  expect(readerOf({ own: [...past.own, 0], other: [...past.other, 0] }) === reader).toBe(true);
});

test('the expert is shown the whole of the longest match, and the casual bot a little', () => {
  const { game } = new Match('rock-paper-scissors');
  expect(memoryOf(game, 'bot:expert')).toBe(2 * 1000);
  expect(memoryOf(game, 'bot:casual')).toBe(2 * 12);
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
