import { fitElo, type Meeting } from '../../src/tournament/elo';
import { allPairs, coverageOf, DEALS, meetingsOf, pentanomial, uniformFrom } from './simulation';

/** Matches that are each a deal of their own. */
function score(one: string, other: string, wins: number, losses: number): Meeting {
  return {
    players: [one, other],
    deals: [
      { matches: 1, points: [1, 0], count: wins },
      { matches: 1, points: [0, 1], count: losses },
    ],
  };
}

const paired = (counts: number[]): Meeting => ({ players: ['a', 'b'], deals: pentanomial(counts) });

function widthOf(...meetings: Meeting[]): number {
  const { eloLow, eloHigh } = fitElo(meetings).of('a')!;
  return eloHigh - eloLow;
}

// Stigler's citations between four journals, as fitted in Turner and Firth (2012), "Bradley-Terry Models in R: The
// BradleyTerry2 Package". Its values are log-odds against Biometrika.
test('the fit gives the published strengths, within 1 Elo', () => {
  const fit = fitElo([
    score('Biometrika', 'Comm Statist', 730, 33),
    score('Biometrika', 'JASA', 498, 320),
    score('Biometrika', 'JRSS-B', 221, 284),
    score('Comm Statist', 'JASA', 68, 813),
    score('Comm Statist', 'JRSS-B', 17, 276),
    score('JASA', 'JRSS-B', 142, 325),
  ]);
  for (const [journal, logOdds] of Object.entries({
    'Comm Statist': -2.9491,
    JASA: -0.4796,
    'JRSS-B': 0.269,
  })) {
    const gap = fit.of(journal)!.elo - fit.of('Biometrika')!.elo;
    expect(Math.abs(gap - (logOdds * 400) / Math.LN10)).toBeLessThan(1);
  }
});

test('75% is 191 Elo, shared around 0, with the textbook interval of a log-odds', () => {
  const meeting = score('a', 'b', 7500, 2500);
  expect(fitElo([meeting]).of('a')!.elo).toBeCloseTo(190.85 / 2, 1);
  expect(fitElo([meeting]).of('b')!.elo).toBeCloseTo(-190.85 / 2, 1);
  expect(widthOf(meeting)).toBeCloseTo(((1.96 * 400) / Math.LN10) * Math.sqrt(1 / 7500 + 1 / 2500), 1);
});

test.each([10, 100, 5000])(
  'a perfect score in %i deals is finite, clear, and has a wide interval',
  (deals) => {
    const meeting = paired([0, 0, 0, 0, deals]);
    expect(fitElo([meeting]).of('a')!.eloHigh).toBeLessThan(1200);
    expect(fitElo([meeting]).differ('a', 'b')).toBe(true);
    expect(widthOf(meeting)).toBeGreaterThan(400);
  },
);

test('one or two deals prove nothing, however they end', () => {
  for (const counts of [
    [0, 0, 0, 0, 1],
    [0, 0, 1, 0, 0],
    [0, 0, 2, 0, 0],
    [0, 0, 0, 0, 2],
  ]) {
    expect(fitElo([paired(counts)]).differ('a', 'b')).toBe(false);
    expect(widthOf(paired(counts))).toBeGreaterThan(250);
  }
});

test('deals that split 1-1 narrow the interval, but never to nothing', () => {
  expect(widthOf(paired([0, 0, 100, 0, 0]))).toBeGreaterThan(8);
  expect(widthOf(paired([5, 0, 90, 0, 5]))).toBeLessThan(widthOf(score('a', 'b', 100, 100)) / 1.9);
  expect(widthOf(paired([50, 0, 0, 0, 50]))).toBeGreaterThan(widthOf(score('a', 'b', 100, 100)) * 1.3);
});

test('a player with no match that counted has no Elo', () => {
  const aborted = { players: ['a', 'c'], deals: [{ matches: 0, points: [0, 0], count: 3 }] };
  const fit = fitElo([score('a', 'b', 30, 1), aborted]);
  expect([fit.of('c'), fit.differ('a', 'c'), fitElo([]).of('a')]).toEqual([null, false, null]);
});

test('a match in which nobody scored counts as a draw', () => {
  const eloWith = (points: number[]) =>
    fitElo([score('a', 'b', 3, 1), { players: ['b', 'c'], deals: [{ matches: 2, points, count: 4 }] }]).of(
      'c',
    );
  expect(eloWith([0, 0])).toEqual(eloWith([1, 1]));
});

test('groups that never met are not told apart, though players within one are', () => {
  const fit = fitElo([score('a', 'b', 900, 100), score('c', 'd', 500, 500)]);
  expect([fit.differ('a', 'b'), fit.differ('a', 'd')]).toEqual([true, false]);
  expect(fit.of('a')!.eloHigh).toBeLessThan(5000);
});

test('a knockout of clean sweeps is finite, has a mean of 0, and puts its winner first', () => {
  const players = [...Array(64).keys()];
  const fit = fitElo(
    players.slice(1).map((loser) => score(String(loser & (loser - 1)), String(loser), 200, 0)),
  );
  const rows = players.map((player) => fit.of(String(player))!);
  expect(rows.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  expect(rows.reduce((sum, { elo }) => sum + elo, 0) / 64).toBeCloseTo(0, 2);
  expect(Math.max(...rows.map(({ elo }) => elo))).toBe(rows[0]!.elo);
});

test('two of four equal players are told apart at most 5 times in 100', () => {
  const uniform = uniformFrom('equals');
  const told = Array.from({ length: 300 }, () => {
    const fit = fitElo(meetingsOf({ elos: [0, 0, 0, 0], deal: DEALS.independent, deals: 5 }, uniform));
    return allPairs(4).filter(([one, other]) => fit.differ(String(one), String(other)));
  });
  expect(told.flat().length / (300 * 6)).toBeLessThan(0.05);
});

test.each([
  ['lucky', undefined],
  ['repeated', undefined],
  [
    'table',
    [
      [0, 1, 2],
      [3, 1, 0],
      [0, 2, 3],
      [3, 2, 1],
    ],
  ],
] as const)('with %s deals, about 95 intervals in 100 hold the truth', (kind, tables) => {
  const coverage = coverageOf({ elos: [0, 50, 100, 250], deal: DEALS[kind], deals: 25, tables }, 250);
  expect(coverage).toBeGreaterThan(0.93);
  expect(coverage).toBeLessThan(0.975);
});
