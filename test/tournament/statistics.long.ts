import { tableRounds } from '../../src/tournament/tables';
import { type Contest, coverageOf, DEALS, errorRatesOf } from './simulation';

const PAIRED = ['independent', 'drawn', 'lucky', 'repeated'] as const;
const spaced = (players: number, gap: number): number[] => Array.from({ length: players }, (_, i) => i * gap);

/** The measured shares, which `SHOW_RATES=1` prints. */
const measured: string[] = [];
afterAll(() => process.env.SHOW_RATES && console.log(measured.join('\n')));

function noted(share: number): number {
  measured.push(`${(100 * share).toFixed(1)}% ${expect.getState().currentTestName}`);
  return share;
}

/** With few deals the intervals may be too wide, as they are guarded against a run of luck. */
function expectCoverage(contest: Contest, intervals: number, most: number): void {
  const coverage = noted(coverageOf(contest, Math.ceil(intervals / contest.elos.length)));
  expect(coverage).toBeGreaterThan(0.93);
  expect(coverage).toBeLessThanOrEqual(most);
}

describe.each(PAIRED)('with %s deals', (kind) => {
  const deal = DEALS[kind];

  test.each([
    [2, 2, 1],
    [2, 10, 0.995],
    [2, 100, 0.965],
    [4, 5, 0.99],
    [4, 50, 0.97],
    [24, 1, 0.985],
    [24, 10, 0.965],
  ])('the intervals of %i players hold the truth after %i deals a pairing', (players, deals, most) => {
    expectCoverage({ elos: spaced(players, players === 24 ? 20 : 80), deal, deals }, 2000, most);
  });

  test.each([
    [0, 60],
    [0, 100],
    [0, 300],
  ])('the test between %i and %i Elo errs at most about 5 times in 100 each way', (low, high) => {
    expect(Math.max(...errorRatesOf(deal, low, high, 1000).map(noted))).toBeLessThan(0.065);
  });
});

test.each([
  [3, 3, 5, 0.995],
  [4, 3, 50, 0.965],
  [8, 4, 1, 0.99],
  [8, 4, 20, 0.965],
  [16, 16, 20, 0.98],
])(
  'the intervals of %i players at tables of %i hold the truth after %i deals',
  (players, seats, deals, most) => {
    const tables = tableRounds(players, seats).flat();
    expectCoverage({ elos: spaced(players, 40), deal: DEALS.table, deals, tables }, 2000, most);
  },
);

test('the intervals of a knockout hold the truth', () => {
  const tables = spaced(16, 1)
    .slice(1)
    .map((player) => [player & (player - 1), player]);
  expectCoverage({ elos: spaced(16, -10), deal: DEALS.independent, deals: 10, tables }, 3000, 0.99);
});
