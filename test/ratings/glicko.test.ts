import { afterMatch, afterPeriod, isProvisional, NEWCOMER } from '../../src/ratings/glicko';

const rated = (rating, deviation) => ({ ...NEWCOMER, rating, deviation });
const against = (player, ...games) =>
  afterPeriod(
    player,
    games.map(([opponent, score]) => ({ opponent, score })),
  );

test("Glickman's worked example gives 1464.05 and 151.52", () => {
  const after = against(rated(1500, 200), [rated(1400, 30), 1], [rated(1550, 100), 0], [rated(1700, 300), 0]);
  expect(after.rating).toBeCloseTo(1464.05, 2);
  expect(after.deviation).toBeCloseTo(151.52, 2);
  expect(after.volatility).toBeCloseTo(0.059996, 6);
});

describe('among three seats', () => {
  const [a, b, c] = [rated(1400, 80), rated(1600, 120), rated(1750, 300)];

  test('the winner beats each of the others in one period, and the losers have not met', () => {
    expect(afterMatch([a, b, c], ['loss', 'win', 'loss'])).toMatchObject([
      { ...against(a, [b, 0]), played: 1, losses: 1 },
      { ...against(b, [a, 1], [c, 1]), played: 1, wins: 1 },
      { ...against(c, [b, 0]), played: 1, losses: 1 },
    ]);
  });

  test('those who draw have beaten one who resigned', () => {
    expect(afterMatch([a, b, c], ['draw', 'draw', 'loss'])).toMatchObject([
      { ...against(a, [b, 0.5], [c, 1]), draws: 1 },
      { ...against(b, [a, 0.5], [c, 1]), draws: 1 },
      { ...against(c, [a, 0], [b, 0]), losses: 1 },
    ]);
  });
});

test('a rating is provisional while its deviation is over 110', () => {
  expect([110.01, 110].map((deviation) => isProvisional({ deviation }))).toEqual([true, false]);
});

test('ratings stay sane through thousands of wins and then thousands of losses', () => {
  let standings = [NEWCOMER, NEWCOMER];
  for (let match = 0; match < 10_000; match++) {
    standings = afterMatch(standings, match < 5000 ? ['win', 'loss'] : ['loss', 'win']);
  }
  const [first, second] = standings.map(({ rating }) => rating);
  expect(first + second).toBeCloseTo(3000, 3);
  expect(second - first).toBeGreaterThan(0);
  expect(second - first).toBeLessThan(5000);
});
