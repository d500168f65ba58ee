import fc from 'fast-check';
import { keyOf, Random } from '../../src/engine/random';
import { joined } from '../../src/tournament/entry';
import { disjointMatchings } from '../../src/tournament/matching';
import { roundRobinRounds } from '../../src/tournament/round-robin';
import { swissDraw } from '../../src/tournament/swiss';
import {
  advanced,
  begun,
  DRAW,
  ended,
  FIRST_WINS,
  idsUpTo,
  inPlay,
  left,
  playedOut,
  SECOND_WINS,
} from './play';

const ONE = { matchesPerPairing: 1 };
const chanceOf = (seed) => new Random(keyOf(String(seed), []), 'results');
const anyEnding = (random) => () => random.pick([FIRST_WINS, SECOND_WINS, DRAW]);

/** Plays until this round has been drawn. */
async function upTo(round, given, endingOf) {
  let tournament = await advanced(await given);
  while (tournament.round < round) {
    for (const [board] of inPlay(tournament)) tournament = ended(tournament, board, endingOf());
    tournament = await advanced(tournament);
  }
  return tournament;
}

function expectInFull({ round, rounds, endReason, pairings }) {
  expect([round, endReason]).toEqual([rounds, null]);
  expect(new Set(pairings.map(({ players }) => players.toSorted().join())).size).toBe(pairings.length);
}

/** The most rounds that these can still play, by trying every way. */
function mostRounds(ids, met) {
  const field = ids.length % 2 === 0 ? ids : [...ids, ''];
  const keyFor = (pair) => pair.filter(Boolean).sort().join();
  const roundsOf = ([first, ...rest]) =>
    first === undefined
      ? [[]]
      : rest
          .filter((other) => !met.includes(keyFor([first, other])))
          .flatMap((other) =>
            roundsOf(rest.filter((one) => one !== other)).map((round) => [keyFor([first, other]), ...round]),
          );
  const most = (rounds) =>
    Math.max(
      0,
      ...rounds.map(
        (round, index) =>
          1 + most(rounds.slice(index + 1).filter((later) => !later.some((pair) => round.includes(pair)))),
      ),
    );
  return most(roundsOf(field));
}

function expectAsManyAsCanBe(changed, { round }) {
  const ids = changed.entrants.filter((one) => !one.withdrawn).map(({ playerId }) => playerId);
  const met = changed.pairings.map(({ players }) => players.toSorted().join());
  expect(round).toBe(Math.min(changed.rounds, changed.round + mostRounds(ids, met)));
}

describe('with nobody leaving', () => {
  test('any number of rounds that a round robin could fill is played in full', async () => {
    const size = fc.integer({ min: 2, max: 16 });
    const holds = fc.asyncProperty(fc.noBias(size), fc.nat(3), fc.nat(), async (count, fewer, seed) => {
      const rounds = Math.max(1, roundRobinRounds(count) - fewer);
      const terms = { rounds, matchesPerPairing: 1 + (seed % 2) };
      expectInFull(await playedOut(begun('swiss', count, terms), anyEnding(chanceOf(seed))));
    });
    await fc.assert(holds, { seed: 1, numRuns: 60, endOnFailure: true });
  });

  test('so are the 27 rounds of 27', async () => {
    expectInFull(await playedOut(begun('swiss', 27, { ...ONE, rounds: 27 }), anyEnding(chanceOf(1))));
  });

  test('more rounds than that end when everyone has met', async () => {
    for (let seed = 0; seed < 15; seed++)
      expect(await playedOut(begun('swiss', 6, { rounds: 9 }), anyEnding(chanceOf(seed)))).toMatchObject({
        round: 5,
        endReason: 'no-pairing',
      });
  });

  test('the first seats stay balanced to the last round', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const start = begun('swiss', 8, { ...ONE, rounds: 7 });
      const { pairings } = await playedOut(start, anyEnding(chanceOf(seed)));
      const firsts = idsUpTo(8).map((id) => pairings.filter(({ players }) => players[0] === id).length);
      expect(firsts.filter((count) => count < 2 || count > 5)).toEqual([]);
    }
  });
});

describe('when the field changes, as many rounds are played as can be', () => {
  test.each([
    ['joins', (tournament) => joined(tournament, 'late')],
    ['withdraws', (tournament) => left(tournament, '2')],
  ])('after somebody %s', async (_, change) => {
    for (let seed = 0; seed < 24; seed++) {
      const [count, endingOf] = [5 + (seed % 3), anyEnding(chanceOf(seed))];
      const start = begun('swiss', count, { ...ONE, rounds: roundRobinRounds(count) });
      const changed = change(await upTo(2 + (seed % 2), start, endingOf));
      expectAsManyAsCanBe(changed, await playedOut(changed, endingOf));
    }
  });

  test('and after rounds that were drawn with no thought of the later ones', async () => {
    for (let seed = 0; seed < 24; seed++) {
      const endingOf = anyEnding(chanceOf(seed));
      // Three rounds of eight need no looking ahead, and neither does a last round.
      const longer = { ...(await upTo(4, begun('swiss', 8, { ...ONE, rounds: 4 }), endingOf)), rounds: 7 };
      expectAsManyAsCanBe(longer, await playedOut(longer, endingOf));
    }
  });
});

test('the rounds that are found ahead are found again once the first has been played', () => {
  const all = idsUpTo(20).flatMap((_, one, ids) => ids.slice(one + 1).map((id) => [one, Number(id) - 1]));
  const [first, ...rest] = disjointMatchings(20, all, 19);
  const left = all.filter((edge) => !first.includes(edge));
  expect([rest.length, disjointMatchings(20, left, 18)]).toEqual([18, rest]);
});

describe('a large field', () => {
  const fieldOf = (count, own = () => ({})) =>
    idsUpTo(count).map((id) => ({
      id,
      points: 0,
      opponents: [],
      hadBye: false,
      claim: 0,
      ...own(Number(id)),
    }));
  const pairsOf = (contenders) =>
    swissDraw({ contenders, roundsAfter: 0 }).map(({ players }) => players.map(Number));

  test('has its upper half against its lower, and gives the bye to the last who has had none', () => {
    const pairs = pairsOf(fieldOf(201));
    expect(pairs).toEqual([...idsUpTo(100).map((id) => [Number(id), Number(id) + 100]), [201]]);
    expect(pairsOf(fieldOf(201, (place) => ({ hadBye: place > 150 }))).at(-1)).toEqual([150]);
  });

  test('is offered more than its neighbours when they cannot all be paired', () => {
    // The last 45 have all met one another, so some of them must meet somebody near the top.
    const contenders = fieldOf(100, (place) => ({
      points: 100 - place,
      opponents: place > 55 ? idsUpTo(100).slice(55) : [],
    }));
    const pairs = pairsOf(contenders);
    expect([pairs.length, pairs.filter(([upper]) => upper > 55)]).toEqual([50, []]);
  });

  test('and when they are all due the same seat', () => {
    const contenders = fieldOf(100, (place) => ({ points: 100 - place, claim: place <= 50 ? 3000 : -3000 }));
    expect(pairsOf(contenders).filter(([first, second]) => first > 50 || second <= 50)).toEqual([]);
  });
});
