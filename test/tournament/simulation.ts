import { FastRandom, Random } from '../../src/engine/random';
import { type DealCount, fitElo, type Meeting } from '../../src/tournament/elo';
import { sprtOf } from '../../src/tournament/sprt';

// Contests between players whose true Elo is known.

export type Uniform = () => number;

/** Plays one deal from every seat, between players of these true Elos. Gives each one's points. */
export type Deal = (elos: number[], uniform: Uniform) => number[];

export function uniformFrom(seed: string): Uniform {
  const random = new FastRandom(new Random(new Uint8Array(), seed));
  return () => (random.word() + 0.5) / 2 ** 32;
}

const scoreAt = (elo: number): number => 1 / (1 + 10 ** (-elo / 400));

/** Two matches, in each of which the first player's expected score is exactly what the Elos say. */
function pairOf(pointsAt: (score: number, uniform: Uniform) => number): Deal {
  return ([one = 0, other = 0], uniform) => {
    const points = pointsAt(scoreAt(one - other), uniform);
    return [points, 2 - points];
  };
}

export const DEALS = {
  independent: pairOf((score, uniform) => Number(uniform() < score) + Number(uniform() < score)),
  /** Between equals, 60% of the matches are drawn. */
  drawn: pairOf((score, uniform) => {
    const draws = 1.2 * Math.min(score, 1 - score);
    const match = (luck: number): number => (luck < draws ? 0.5 : Number(luck < score + draws / 2));
    return match(uniform()) + match(uniform());
  }),
  /** In 80% of the deals the cards decide, so that what helps in one match hurts in the other. */
  lucky: pairOf((score, uniform) => {
    const luck = uniform();
    return Number(luck < score) + Number((uniform() < 0.8 ? 1 - luck : uniform()) < score);
  }),
  /** A deal suits one of the two players, who wins it from both seats. */
  repeated: pairOf((score, uniform) => 2 * Number(uniform() < score)),
  /** Any number of seats. With Gumbel noise, each two finish in the order that their Elos give the chance of. */
  table: (elos, uniform) => {
    const points = elos.map(() => 0);
    for (let match = 0; match < elos.length; match++) {
      const shown = elos.map((elo) => (elo * Math.LN10) / 400 - Math.log(-Math.log(uniform())));
      shown.forEach((mine, seat) => {
        points[seat]! += shown.filter((other) => other < mine).length / (elos.length - 1);
      });
    }
    return points;
  },
} satisfies Record<string, Deal>;

export function allPairs(count: number): number[][] {
  const all = [...Array(count).keys()];
  return all.flatMap((one) => all.slice(one + 1).map((other) => [one, other]));
}

export interface Contest {
  elos: number[];
  deal: Deal;
  /** For each table. */
  deals: number;
  /** By default, every two players. */
  tables?: readonly (readonly number[])[];
}

/** The players' ids are their indexes. */
export function meetingsOf({ elos, deal, deals, tables }: Contest, uniform: Uniform): Meeting[] {
  return (tables ?? allPairs(elos.length)).map((table) => {
    const theirs = table.map((player) => elos[player]!);
    const played = Array.from({ length: deals }, () => deal(theirs, uniform));
    return {
      players: table.map(String),
      deals: played.map((points) => ({ matches: table.length, points, count: 1 })),
    };
  });
}

/** The share of the intervals that hold the true Elo. */
export function coverageOf(contest: Contest, runs: number): number {
  const { elos } = contest;
  const uniform = uniformFrom('coverage');
  const mean = elos.reduce((sum, elo) => sum + elo) / elos.length;
  let held = 0;
  for (let run = 0; run < runs; run++) {
    const fit = fitElo(meetingsOf(contest, uniform));
    held += elos.filter((elo, player) => {
      const { eloLow, eloHigh } = fit.of(String(player))!;
      return eloLow <= elo - mean && elo - mean <= eloHigh;
    }).length;
  }
  return held / runs / elos.length;
}

/** `counts` are the pairs in which the first player scored 0, ½, 1, 1½ and 2. */
export function pentanomial(counts: readonly number[]): DealCount[] {
  return counts.map((count, halves) => ({ matches: 2, points: [halves / 2, 2 - halves / 2], count }));
}

/** The shares of wrong verdicts when the truth is `low` and when it is `high`, with a look after every pair. */
export function errorRatesOf(deal: Deal, low: number, high: number, runs: number): number[] {
  const uniform = uniformFrom('errors');
  const verdictAt = (elo: number): string => {
    const deals = pentanomial([0, 0, 0, 0, 0]);
    for (;;) {
      deals[2 * deal([elo, 0], uniform)[0]!]!.count++;
      const { verdict } = sprtOf(deals, { low, high });
      if (verdict !== 'undecided') return verdict;
    }
  };
  const shareOf = (elo: number, wrong: string): number =>
    Array.from({ length: runs }, () => verdictAt(elo)).filter((verdict) => verdict === wrong).length / runs;
  return [shareOf(low, 'better'), shareOf(high, 'not-better')];
}
