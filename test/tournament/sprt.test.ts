import { sprtOf } from '../../src/tournament/sprt';
import { DEALS, errorRatesOf, pentanomial } from './simulation';

// The two logistic pentanomial cases in the tests of fastchess (app/tests/sprt_test.cpp).
test.each([
  [[223, 9863, 21_279, 10_037, 246], 0.5, 2.5, -3.07],
  [[871, 26_175, 55_983, 26_678, 821], 0, 2, -4.98],
])('the pairs %j between %d and %d Elo give the published ratio %d', (counts, low, high, llr) => {
  expect(sprtOf(pentanomial(counts), { low, high })).toEqual({
    verdict: 'not-better',
    llr: expect.closeTo(llr, 1),
    lower: expect.closeTo(-2.944, 3),
    upper: expect.closeTo(2.944, 3),
  });
});

test.each([
  ['2-0', 4, 'better'],
  ['1-1', 2, 'not-better'],
  ['0-2', 0, 'not-better'],
])('pairs that all end %s decide the test, but not at once', (_, outcome, verdict) => {
  const after = (pairs: number) =>
    sprtOf(pentanomial([0, 0, 0, 0, 0].with(outcome, pairs)), { low: 0, high: 50 }).verdict;
  expect([after(0), after(15), after(30)]).toEqual(['undecided', 'undecided', verdict]);
});

test('half a pair does not count', () => {
  const pairs = pentanomial([1, 2, 3, 4, 5]);
  const bounds = { low: 0, high: 20 };
  expect(sprtOf([...pairs, { matches: 1, points: [1, 0], count: 500 }], bounds)).toEqual(
    sprtOf(pairs, bounds),
  );
});

test('the ratio is finite for any bounds', () => {
  expect(Number.isFinite(sprtOf(pentanomial([3, 0, 1, 0, 3]), { low: -1e6, high: 1e6 }).llr)).toBe(true);
});

test('a short test errs at most about 5 times in 100 each way', () => {
  expect(Math.max(...errorRatesOf(DEALS.independent, 0, 100, 500))).toBeLessThan(0.06);
});
