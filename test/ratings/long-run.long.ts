import rate from 'glicko2-lite';
import { afterMatch, NEWCOMER } from '../../src/ratings/glicko';

const WIN = ['win', 'loss'];
const LOSS = ['loss', 'win'];
const DRAW = ['draw', 'draw'];
const { abs, floor, max } = Math;

/** Numbers from 0 up to 1, far cheaper than those of the games' random stream. */
function seeded(seed) {
  let state = seed * 1_000_003;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Each gives a match's players, as numbers, and their outcomes. One who is not yet known is a newcomer. */
const SHAPES = [
  [
    'a bot at even odds, with a new opponent every ten matches',
    300_000,
    1000,
    (match, chance) => [[0, 1 + floor(match / 10)], chance() < 0.5 ? WIN : LOSS],
  ],
  ['two who win in turn', 200_000, 500, (match) => [[0, 1], match % 2 ? WIN : LOSS]],
  [
    'one who always wins, and at last always loses',
    100_000,
    2500,
    (match) => [[0, 1], match < 90_000 ? WIN : LOSS],
  ],
  ['a bot that beats every newcomer', 100_000, 4000, (match) => [[0, 1 + match], WIN]],
  [
    'a bot that mostly draws, and never loses',
    100_000,
    1500,
    (match, chance) => [[0, 1 + floor(match / 10)], chance() < 0.7 ? DRAW : WIN],
  ],
  [
    'a club of fifty, in which the stronger mostly wins',
    100_000,
    1500,
    (_match, chance) => {
      const weaker = floor(chance() * 49);
      const stronger = weaker + 1 + floor(chance() * (49 - weaker));
      return [[stronger, weaker], chance() < 0.5 + (stronger - weaker) / 110 ? WIN : LOSS];
    },
  ],
  [
    'three bots and a passer-by at one table',
    100_000,
    1500,
    (match, chance) => {
      const winner = floor(chance() * 4);
      return [
        [0, 1, 2, 3 + floor(match / 10)],
        [0, 1, 2, 3].map((seat) => (seat === winner ? 'win' : 'loss')),
      ];
    },
  ],
];

test.each(SHAPES)('%s: over %d matches, ratings stay within %d of 1500', (_, matches, reach, next) => {
  const chance = seeded(1);
  const players = [];
  const most = { distance: 0, deviation: 0, volatility: 0 };
  for (let match = 0; match < matches; match++) {
    const [seats, outcomes] = next(match, chance);
    const before = seats.map((player) => players[player] ?? NEWCOMER);
    afterMatch(before, outcomes).forEach((standing, seat) => {
      players[seats[seat]] = standing;
      // One NaN would stay in its maximum to the end.
      most.distance = max(most.distance, abs(standing.rating - 1500));
      most.deviation = max(most.deviation, standing.deviation);
      most.volatility = max(most.volatility, standing.volatility);
    });
  }
  expect(most.distance).toBeLessThan(reach);
  expect(most.deviation).toBeLessThanOrEqual(350);
  expect(most.volatility).toBeLessThanOrEqual(0.1);
});

test('however far apart two ratings are, a match ends and moves neither by more than 710', () => {
  const chance = seeded(2);
  const anyone = () => ({
    ...NEWCOMER,
    rating: 1500 + (chance() - 0.5) * 10 ** (2 + chance() * 4),
    deviation: chance() < 0.3 ? 350 : 1 + chance() * 349,
    volatility: chance() < 0.3 ? 0.1 : 0.001 + chance() * 0.099,
  });
  let step = 0;
  let unsound = 0;
  for (let match = 0; match < 30_000; match++) {
    const before = [anyone(), anyone()];
    afterMatch(before, [WIN, LOSS, DRAW][match % 3]).forEach(({ rating, deviation, volatility }, seat) => {
      step = max(step, abs(rating - before[seat].rating));
      if (!(deviation > 0 && volatility > 0)) unsound++;
    });
  }
  expect(step).toBeLessThan(710);
  expect(unsound).toBe(0);
});

test('an ordinary history gives exactly the ratings of Glicko-2 without caps', () => {
  const chance = seeded(3);
  const plain = ([rating, deviation, volatility], [theirs, theirDeviation], score) => {
    const after = rate(rating, deviation, volatility, [[theirs, theirDeviation, score]], { tau: 0.5 });
    return [after.rating, after.rd, after.vol];
  };
  const ours = Array(20).fill(NEWCOMER);
  const theirs = Array(20).fill([1500, 350, 0.06]);
  for (let match = 0; match < 10_000; match++) {
    const a = floor(chance() * 20);
    const b = (a + 1 + floor(chance() * 19)) % 20;
    const score = floor(chance() * 3) / 2;
    [ours[a], ours[b]] = afterMatch([ours[a], ours[b]], [LOSS, DRAW, WIN][score * 2]);
    [theirs[a], theirs[b]] = [plain(theirs[a], theirs[b], score), plain(theirs[b], theirs[a], 1 - score)];
  }
  expect(ours.map(({ rating, deviation, volatility }) => [rating, deviation, volatility])).toEqual(theirs);
});
