import fc from 'fast-check';
import { Refusal } from '../../src/contract/problems';
import { joined } from '../../src/tournament/entry';
import { hasWork } from '../../src/tournament/progress';
import { standingsOf } from '../../src/tournament/standings';
import { swissDraw } from '../../src/tournament/swiss';
import {
  advanced,
  begun,
  BOTH_LATE,
  DRAW,
  ended,
  FIRST_WINS,
  idsUpTo,
  inPlay,
  left,
  SECOND_WINS,
} from './play';

const NO_SHOW = { points: [0, 1], attendance: ['missed', 'idle'] };
const ENDINGS = [FIRST_WINS, FIRST_WINS, SECOND_WINS, SECOND_WINS, DRAW, DRAW, BOTH_LATE, NO_SHOW];
const expectDistinct = (list) => expect(new Set(list).size).toBe(list.length);

function unlessRefused(tournament, change) {
  try {
    return change();
  } catch (error) {
    if (error instanceof Refusal) return tournament;
    throw error;
  }
}

/** Matches end in any order and in any way, while people leave and arrive, also between two steps of the server. */
async function course(format, count, terms, chance) {
  const below = (bound) => chance.next().value % bound;
  let tournament = await begun(format, count, terms);
  for (let steps = 0; tournament.status === 'running'; steps++) {
    if (steps > 20_000) throw new Error('It is stuck.');
    const [before, boards, roll] = [tournament, inPlay(tournament), below(40)];
    const busy = boards.flatMap(([, players]) => players);
    if (new Set(busy).size < busy.length) throw new Error('Somebody has two matches at once.');
    if (boards.length === 0 && !hasWork(tournament)) throw new Error('Nothing would ever move it on.');

    if (roll === 0) tournament = unlessRefused(before, () => left(before, String(1 + below(count))));
    else if (roll === 1) tournament = unlessRefused(before, () => joined(before, `late ${below(3)}`));
    else if (roll < 16 || boards.length === 0) tournament = await advanced(before);
    else {
      const [board] = boards[below(boards.length)];
      tournament = ended(before, board, ENDINGS[below(ENDINGS.length)]);
      if (ended(tournament, board, FIRST_WINS) !== tournament) throw new Error('A match was scored twice.');
    }
  }
  return tournament;
}

const RULES = {
  'round-robin'({ pairings, entrants: { length } }) {
    expect(pairings.filter(({ players }) => players.length === 2)).toHaveLength((length * (length - 1)) / 2);
  },
  swiss({ round, rounds, endReason }) {
    expect(endReason === 'nobody-left' || (endReason !== null) === round < rounds).toBe(true);
  },
  knockout(tournament) {
    const { pairings, round: last } = tournament;
    for (const { round, players, winnerId } of pairings) {
      const later = pairings.filter((one) => one.round === round + 1).flatMap((one) => one.players);
      expect(players.filter((id) => later.includes(id))).toEqual(winnerId && round < last ? [winnerId] : []);
    }
    const { winnerId } = pairings.at(-1);
    if (winnerId)
      expect(standingsOf(tournament).filter(({ rank }) => rank === 1)).toMatchObject([
        { playerId: winnerId },
      ]);
  },
};

test.each(Object.keys(RULES))('whatever happens, a %s ends, and by its rules', async (format) => {
  const terms = fc.record({
    matchesPerPairing: fc.integer({ min: 1, max: 3 }),
    rounds:
      format === 'swiss'
        ? fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined })
        : fc.constant(undefined),
  });
  const chance = fc.infiniteStream(fc.noBias(fc.nat(1e6)));
  const holds = fc.asyncProperty(
    fc.integer({ min: 2, max: 11 }),
    terms,
    chance,
    async (count, given, stream) => {
      const tournament = await course(format, count, given, stream);
      const { pairings } = tournament;
      expect(
        pairings.filter(({ decidedBy, legs }) => !decidedBy || legs.some(({ points }) => !points)),
      ).toEqual([]);
      expectDistinct(pairings.flatMap(({ round, players }) => players.map((id) => `${round} ${id}`)));
      expectDistinct(pairings.flatMap(({ legs }) => legs.flatMap(({ matchId }) => matchId ?? [])));
      if (format !== 'knockout') {
        // No two meet twice, and nobody has two byes.
        expectDistinct(pairings.map(({ players }) => players.toSorted().join()));
        expect(
          pairings.filter(
            ({ players, legs }) => players.length === 2 && legs.length !== given.matchesPerPairing,
          ),
        ).toEqual([]);
      }
      expect(
        standingsOf(tournament).filter(({ points, wins, draws }) => points !== wins + draws / 2),
      ).toEqual([]);
      RULES[format](tournament);
    },
  );
  await fc.assert(holds, { seed: 1, numRuns: 150, endOnFailure: true });
});

/** The least sum of squared differences in points over all ways to pair these, by trying each. */
function closest([first, ...rest]) {
  if (!first) return 0;
  const sums = rest
    .filter(({ id }) => !first.opponents.includes(id))
    .map((other) => (first.points - other.points) ** 2 + closest(rest.filter((one) => one !== other)));
  return Math.min(...sums);
}

test('a Swiss round is found whenever there is one, and none is closer in points', () => {
  const field = fc.tuple(fc.constantFrom(2, 4, 6, 8, 10), fc.infiniteStream(fc.noBias(fc.nat(99))));
  const holds = fc.property(field, ([count, chance]) => {
    const contenders = idsUpTo(count)
      .map((id) => ({
        id,
        points: (chance.next().value % 9) / 2,
        opponents: [],
        hadBye: false,
        claim: (chance.next().value % 3) - 1,
      }))
      .sort((a, b) => b.points - a.points);
    const density = chance.next().value;
    for (const one of contenders)
      for (const other of contenders) {
        if (one.id >= other.id || chance.next().value >= density) continue;
        one.opponents.push(other.id);
        other.opponents.push(one.id);
      }
    const pointsOf = (id) => contenders.find((one) => one.id === id).points;
    const cost = swissDraw({ contenders, roundsAfter: 0 })?.reduce(
      (sum, { players: [a, b] }) => sum + (pointsOf(a) - pointsOf(b)) ** 2,
      0,
    );
    expect(cost ?? Infinity).toBe(closest(contenders));
  });
  fc.assert(holds, { seed: 1, numRuns: 400, endOnFailure: true });
});
