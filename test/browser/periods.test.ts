import { periodsOf, zoneWithOffset } from '../../src/clients/web/statistics/periods';

const of = (counts, from) =>
  periodsOf(
    Object.entries(counts).map(([key, matches]) => ({ key, matches })),
    from,
  );

test('days without a match have their place in a chart of two weeks at least', () => {
  const { unit, periods } = of({ '2026-03-30': 2, '2026-03-28': 1 });
  expect([unit, periods.length, periods[0].start]).toEqual(['day', 14, '2026-03-17']);
  expect(periods.slice(-3).map(({ matches }) => matches)).toEqual([1, 0, 2]);
});

test('more than a quarter is gathered into weeks that begin on Mondays', () => {
  const { unit, periods } = of({ '2026-06-08': 4, '2026-06-07': 2, '2026-06-01': 1, '2026-01-01': 1 });
  expect(unit).toBe('week');
  expect(periods.slice(-2)).toEqual([
    { start: '2026-06-01', matches: 3 },
    { start: '2026-06-08', matches: 4 },
  ]);
});

test('more than two years are gathered into months', () => {
  const { unit, periods } = of({ '2026-02-28': 2, '2026-02-01': 1, '2023-01-31': 1 });
  expect([unit, periods.length, periods.at(-1)]).toEqual(['month', 38, { start: '2026-02-01', matches: 3 }]);
});

test('no period begins before From', () => {
  const starts = (counts, from) => of(counts, from).periods.map(({ start }) => start);
  expect(starts({ '2026-03-30': 2 }, '2026-03-29')).toEqual(['2026-03-29', '2026-03-30']);
  expect(starts({ '2026-06-08': 4, '2026-01-01': 1 }, '2026-01-01').slice(0, 2)).toEqual([
    '2026-01-01',
    '2026-01-05',
  ]);
});

test('an offset of whole hours has a time zone, and any other is taken as UTC', () => {
  expect([0, -120, 300, -330].map(zoneWithOffset)).toEqual(['UTC', 'Etc/GMT-2', 'Etc/GMT+5', 'UTC']);
});
