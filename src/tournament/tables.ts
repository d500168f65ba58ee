import { at } from '../engine/at';
import { FastRandom, Random } from '../engine/random';
import { blockDesign } from './block-design';

// A round robin for three or more seats. A tournament asks for its tables again at each round, perhaps after an
// upgrade, so what this gives for a size must never change.

type Rounds = readonly (readonly (readonly number[])[])[];

/** How many orders of a table are compared. */
const ORDERS_TRIED = 12;

/** Having the same partner again weighs this much more than following the same player again. */
const PARTNER_WEIGHT = 4;

/** The size that was asked for last, as it is mostly asked for again. */
let latest: { entrants: number; seats: number; rounds: Rounds } | undefined;

/**
 * Rounds of tables of entrant indexes, for 3 to 16 seats and up to 64 entrants. Everyone sits at the same number of
 * tables, and at most at one in a round. Every two meet, as evenly as `blockDesign` can make it.
 */
export function tableRounds(entrants: number, seats: number): Rounds {
  if (
    ![entrants, seats].every(Number.isInteger) ||
    seats < 3 ||
    seats > 16 ||
    entrants < seats ||
    entrants > 64
  )
    throw new RangeError(`There is no round robin of ${entrants} entrants at tables of ${seats}.`);
  if (latest?.entrants !== entrants || latest.seats !== seats) {
    const random = new FastRandom(new Random(new Uint8Array(), 'tables'));
    const tables = inVariedOrders(blockDesign(entrants, seats, random), entrants, random);
    latest = { entrants, seats, rounds: inRounds(tables, entrants) };
  }
  return latest.rounds;
}

/** Rotating a table does not change who follows whom, or who sits opposite as a partner. So the tables vary that. */
function inVariedOrders(tables: readonly number[][], entrants: number, random: Random): number[][] {
  const followed = new Int32Array(entrants * entrants);
  const faced = new Int32Array(entrants * entrants);
  const link = (order: readonly number[], seat: number, steps: number): number =>
    at(order, seat) * entrants + at(order, (seat + steps) % order.length);
  return tables.map((table) => {
    const across = table.length >> 1;
    const repeatsIn = (order: readonly number[]): number =>
      order.reduce(
        (sum, _, seat) =>
          sum +
          (followed[link(order, seat, 1)] ?? 0) +
          PARTNER_WEIGHT * (faced[link(order, seat, across)] ?? 0),
        0,
      );
    let [best, fewest] = [table, repeatsIn(table)];
    for (let tried = 1; tried < ORDERS_TRIED && fewest > 0; tried++) {
      const order = random.shuffle(table);
      const repeats = repeatsIn(order);
      if (repeats < fewest) [best, fewest] = [order, repeats];
    }
    for (const seat of best.keys()) {
      const [next, opposite] = [link(best, seat, 1), link(best, seat, across)];
      followed[next] = (followed[next] ?? 0) + 1;
      faced[opposite] = (faced[opposite] ?? 0) + 1;
    }
    return best;
  });
}

/** Each table goes into the first round in which all its players are free. */
function inRounds(tables: readonly number[][], entrants: number): number[][][] {
  const rounds: { busy: Uint8Array; tables: number[][] }[] = [];
  for (const table of tables) {
    let round = rounds.find(({ busy }) => !table.some((entrant) => busy[entrant]));
    if (!round) rounds.push((round = { busy: new Uint8Array(entrants), tables: [] }));
    round.tables.push(table);
    for (const entrant of table) round.busy[entrant] = 1;
  }
  return rounds.map((round) => round.tables);
}
