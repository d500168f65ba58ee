import { sharesOf } from '../../src/engine/places';
import { legOf, seedFor } from '../../src/tournament/legs';
import { byPlayer, bySeat } from '../../src/tournament/record';
import { standingsWithElo as standingsOf, winnersOf } from '../../src/tournament/standings';
import { legCount, tallyOf } from '../../src/tournament/tally';
import { advanced, begun, betterSeedWins, DRAW, FIRST_WINS, idsUpTo, left, playedOut } from './play';

const contest = { seconds: 1 };
const byPlaces = (places) =>
  legOf(
    {
      seats: places.map((place) => ({ place, outcome: place === 1 ? 'win' : 'loss' })),
      abort: null,
      moved: [...places.keys()],
      resigned: [],
      timedOut: [],
    },
    places.length,
  );
const endingBy = (placesOf) => (players, board) => ({ ...byPlaces(placesOf(players)), ...board });
const tableOf = (tournament) =>
  standingsOf(tournament).map(({ playerId, rank, points }) => [playerId, rank, points]);

/** Whoever of `broken` sits first fails at once in this way, and so does one who sits second after a move. */
const failing = (broken, how) => (players) => {
  if (broken.includes(players[0])) return { points: [0, 1], attendance: [how, 'idle'] };
  return broken.includes(players[1]) ? { points: [1, 0], attendance: ['played', how] } : FIRST_WINS;
};

test.each([
  [
    [1, 2],
    [1, 0],
  ],
  [
    [1, 1],
    [0.5, 0.5],
  ],
  [
    [2, 3, 1],
    [0.5, 0, 1],
  ],
  [
    [1, 2, 2],
    [1, 0.25, 0.25],
  ],
  [
    [1, 3, 1, 3],
    [5 / 6, 1 / 6, 5 / 6, 1 / 6],
  ],
])('the places %j are worth the share of rivals finished ahead of', (places, shares) =>
  expect(sharesOf(places)).toEqual(shares),
);

test('each leg moves everyone on by one seat', () => {
  expect([1, 2, 3, 4].map((leg) => bySeat(leg, [...'abc']).join(''))).toEqual(['abc', 'bca', 'cab', 'abc']);
  for (const leg of [1, 2, 3, 4, 5]) expect(byPlayer(leg, bySeat(leg, [...'abcd']))).toEqual([...'abcd']);
});

describe('tables of three or more', () => {
  test('everyone has every seat equally, and equal sums of thirds share a rank', async () => {
    const seatsHad = {};
    const tournament = await playedOut(
      begun('round-robin', 5, { seats: 4, matchesPerPairing: 8 }),
      endingBy((players) => {
        players.forEach((id, seat) => ((seatsHad[id] ??= [0, 0, 0, 0])[seat] += 1));
        return [1, 2, 3, 4];
      }),
    );
    expect(Object.values(seatsHad)).toEqual(Array(5).fill([8, 8, 8, 8]));
    expect(tableOf(tournament)).toEqual(idsUpTo(5).map((id) => [id, 1, 16]));
    expect(standingsOf(tournament)[0]).toMatchObject({ wins: 8, draws: 0, losses: 24 });
  });

  test('those who stay share the first place in the matches that a leaver owed', async () => {
    const tournament = await advanced(left(await begun('round-robin', 3, { seats: 3 }), '2'));
    expect(tournament.pairings).toMatchObject([{ winnerId: null, decidedBy: 'walkover' }]);
    expect(tableOf(tournament)).toEqual([
      ['1', 1, 2.25],
      ['3', 1, 2.25],
      ['2', 3, 0],
    ]);
  });
});

describe('a long pairing', () => {
  test('keeps only its latest legs, and the sums of all', async () => {
    const tournament = await playedOut(
      begun('round-robin', 2, { contest, matchesPerPairing: 1001 }),
      (players, { leg }) => (leg % 4 === 0 ? DRAW : betterSeedWins(players)),
    );
    const [pairing] = tournament.pairings;
    expect(JSON.stringify(pairing).length).toBeLessThan(2000);
    expect(standingsOf(tournament)).toMatchObject([
      { points: 876, wins: 751, draws: 250, losses: 0 },
      { points: 125, wins: 0, draws: 250, losses: 751 },
    ]);
    expect(tallyOf(pairing).deals).toEqual([
      { matches: 2, points: [2, 0], count: 250 },
      { matches: 2, points: [1.5, 0.5], count: 250 },
      { matches: 1, points: [1, 0], count: 1 },
    ]);
  });

  test('ends at the pair of matches that gives the sequential test its verdict', async () => {
    const terms = { contest: { ...contest, sprt: { low: 0, high: 100 } }, matchesPerPairing: 10_000 };
    const [pairing] = (await playedOut(begun('round-robin', 2, terms), betterSeedWins)).pairings;
    expect(pairing.winnerId).toBe('1');
    expect(legCount(pairing) % 2).toBe(0);
    expect(legCount(pairing)).toBeLessThan(60);
  });
});

describe('a program that never makes a legal move', () => {
  test.each(['round-robin', 'swiss', 'knockout'])(
    'scores nothing against its like in a %s',
    async (format) => {
      const tournament = await playedOut(begun(format, 2, { contest }), failing(['1', '2'], 'resigned'));
      const standings = standingsOf(tournament);
      expect(standings).toMatchObject(Array(2).fill({ points: 0, wins: 0, moved: false, elo: null }));
      expect([tournament.endReason, winnersOf(tournament, standings)]).toEqual(['no-points', []]);
    },
  );

  test("is out after ten time-outs, and changes nobody else's Elo", async () => {
    const terms = { contest, matchesPerPairing: 5000 };
    let timeOuts = 0;
    const short = { contest, matchesPerPairing: 40 };
    const hanging = (players) => {
      timeOuts += Number(players.includes('3'));
      return players.includes('3') ? failing(['3'], 'missed')(players) : betterSeedWins(players);
    };
    const [three, two] = [
      standingsOf(await playedOut(begun('round-robin', 3, short), hanging)),
      standingsOf(await playedOut(begun('round-robin', 2, short), hanging)),
    ];
    expect(timeOuts).toBe(10);
    expect(three).toMatchObject([
      { points: 80, elo: two[0].elo, eloLow: two[0].eloLow, aheadOfNext: true },
      { points: 40, elo: two[1].elo },
      { points: 0, losses: 80, reason: 'absent', elo: expect.any(Number) },
    ]);
    const alone = await playedOut(begun('round-robin', 2, terms), failing(['2'], 'missed'));
    expect(standingsOf(alone)).toMatchObject([{ wins: 5000 }, { losses: 5000 }]);
    expect(alone.pairings[0].legs.length).toBeLessThanOrEqual(16);
  });
});

test('the legs of one deal share a seed, which follows from the seed of the contest', async () => {
  const seedsOf = async (seed) => {
    const tournament = await begun('round-robin', 3, { seats: 3, contest: { ...contest, seed } });
    return [1, 2, 3, 4].map((leg) => seedFor(tournament, { round: 1, pairing: 1, leg }));
  };
  const [seeds, again, other] = await Promise.all(['term-1', 'term-1', 'term-2'].map(seedsOf));
  expect(seeds.map((seed) => seeds.indexOf(seed))).toEqual([0, 0, 0, 3]);
  expect(again).toEqual(seeds);
  expect(other).not.toContain(seeds[0]);
  expect(await seedsOf(undefined)).toEqual(Array(4).fill(undefined));
});
