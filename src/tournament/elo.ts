import { at } from '../engine/at';
import { addTo, dot, Laplacian } from './laplacian';

// A Bradley-Terry fit. Each player has a strength, in log-odds, and the fit finds the strengths at which everyone's
// expected points are the points that they scored. The intervals come from how much the deals differ from what was
// expected (a cluster-robust variance), so they need no model of draws, seats or luck.

/**
 * Deals of one pairing that ended alike. A deal is played once from every seat (the last one may be incomplete).
 * `matches` is how many of its matches counted (aborted ones do not), `points` the sum for each of the pairing's
 * players. A match is worth the share of rivals finished ahead of, half for a tie (so 1 / 0.5 / 0 with two seats).
 */
export interface DealCount {
  matches: number;
  points: readonly number[];
  count: number;
}

/** The deals of 2 to 16 players. Deals of different meetings are taken to be independent. */
export interface Meeting {
  players: readonly string[];
  deals: readonly DealCount[];
}

export interface EloFit {
  /** With a 95% interval, against a mean of 0 for the field. `null` for one who has played nothing. */
  of(playerId: string): { elo: number; eloLow: number; eloHigh: number } | null;
  /** Whether the 95% interval of the difference between the two excludes 0. */
  differ(a: string, b: string): boolean;
}

export const ELO_PER_LOG_ODDS = 400 / Math.LN10;

/** 95% of a normal distribution lies within this many standard deviations. */
const Z = 1.959964;

/** A faint prior, of 2,000 Elo either way. It only matters between groups of players that no match connects. */
const RIDGE = (ELO_PER_LOG_ODDS / 2000) ** 2;

/** A few deals may all end alike by chance. So each strength's variance also counts this many of ordinary luck. */
const GUARD_DEALS = 3;

/** Two players who have met, by their numbers. */
interface Pair {
  one: number;
  other: number;
  /** A match at a table counts for each pair as one over the number of rivals. */
  matches: number;
  /** Imagined draws, which keep a perfect score finite. */
  draws: number;
  /** That `one` finishes ahead, at the strengths so far. */
  chance: number;
}

/** A meeting, with its players numbered and only the deals that counted. */
interface Table {
  players: number[];
  deals: DealCount[];
  matches: number;
  /** `first` and `second` are the places of the pair's `one` and `other` in `players`. */
  pairs: { pair: Pair; first: number; second: number }[];
}

interface Field {
  numbers: Map<string, number>;
  tables: Table[];
  pairs: Pair[];
}

export function chanceAt(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Points that nobody got, as when no player of a match made a move, are shared equally. */
export function sharedPoints({ matches, points }: DealCount): number[] {
  const missing = matches / 2 - sumOf(points, (scored) => scored) / points.length;
  return points.map((scored) => scored + missing);
}

export function fitElo(meetings: readonly Meeting[]): EloFit {
  const field = fieldOf(meetings);
  const { numbers } = field;
  const strengths = strengthsOf(field);
  const information = informationOf(field);
  // For each player: how far one more point for each of the players would move their distance from the mean.
  const influences = Array.from(strengths, (_, player) =>
    information.solve(strengths.map((_, other) => Number(other === player) - 1 / numbers.size)),
  );
  const noise = noiseOf(field, influences);
  const marginOf = (influence: Float64Array): number =>
    Z * Math.sqrt(Math.max(0, dot(influence, noise.times(influence))));

  return {
    of(playerId) {
      const player = numbers.get(playerId);
      if (player === undefined) return null;
      const elo = ELO_PER_LOG_ODDS * (strengths[player] ?? 0);
      const margin = ELO_PER_LOG_ODDS * marginOf(at(influences, player));
      return { elo, eloLow: elo - margin, eloHigh: elo + margin };
    },
    differ(a, b) {
      const [one, other] = [numbers.get(a), numbers.get(b)];
      if (one === undefined || other === undefined) return false;
      const influence = at(influences, one).map((value, i) => value - (at(influences, other)[i] ?? 0));
      return Math.abs((strengths[one] ?? 0) - (strengths[other] ?? 0)) > marginOf(influence);
    },
  };
}

function fieldOf(meetings: readonly Meeting[]): Field {
  const numbers = new Map<string, number>();
  const pairs = new Map<number, Pair>();
  const tables: Table[] = [];
  for (const meeting of meetings) {
    const deals = meeting.deals
      .filter(({ matches, count }) => matches > 0 && count > 0)
      .map((deal) => ({ matches: deal.matches, points: sharedPoints(deal), count: deal.count }));
    if (deals.length === 0) continue;
    const players = meeting.players.map((id) => ensured(numbers, id, numbers.size));
    const matches = sumOf(deals, (deal) => deal.matches * deal.count);
    const table: Table = { players, deals, matches, pairs: [] };
    players.forEach((one, first) =>
      players.forEach((other, second) => {
        if (one >= other) return;
        const pair = ensured(pairs, other * other + one, { one, other, matches: 0, draws: 0, chance: 0.5 });
        pair.matches += matches / (players.length - 1);
        table.pairs.push({ pair, first, second });
      }),
    );
    tables.push(table);
  }

  // Each player spreads half a draw over their rivals. Two players alone thus get the usual half point each.
  const played = new Float64Array(numbers.size);
  for (const { players, matches } of tables) for (const player of players) addTo(played, player, matches);
  for (const pair of pairs.values())
    pair.draws = sumOf([pair.one, pair.other], (player) => pair.matches / (played[player] ?? 1) / 2);
  return { numbers, tables, pairs: [...pairs.values()] };
}

/** Newton's method. It leaves each pair's `chance` at the strengths that it returns, whose mean is 0. */
function strengthsOf(field: Field): Float64Array {
  const strengths = new Float64Array(field.numbers.size);
  const scored = new Float64Array(strengths.length);
  for (const { players, deals } of field.tables)
    for (const { points, count } of deals)
      players.forEach((player, place) => addTo(scored, player, count * at(points, place)));

  for (let steps = 0, longest = Infinity; longest > 1e-7 && steps < 200; steps++) {
    const surplus = scored.map((points, player) => points - RIDGE * (strengths[player] ?? 0));
    for (const { one, other, matches, draws, chance } of field.pairs) {
      addTo(surplus, one, draws / 2 - (matches + draws) * chance);
      addTo(surplus, other, draws / 2 - (matches + draws) * (1 - chance));
    }
    const step = informationOf(field).solve(surplus);
    longest = Math.max(...step.map(Math.abs));
    // A long step may overshoot, so it is cut short.
    step.forEach((change, player) => addTo(strengths, player, change / Math.max(1, longest)));
    for (const pair of field.pairs)
      pair.chance = chanceAt((strengths[pair.one] ?? 0) - (strengths[pair.other] ?? 0));
  }
  return strengths;
}

/** How the expected points change with the strengths. */
function informationOf({ numbers, pairs }: Field): Laplacian {
  const edges = pairs.map(({ one, other, matches, draws, chance }) => ({
    one,
    other,
    weight: (matches + draws) * chance * (1 - chance),
  }));
  return new Laplacian(numbers.size, edges, RIDGE);
}

/** The covariance of the players' points. A deal's points have a fixed sum, so this is a Laplacian too. */
function noiseOf({ numbers, tables, pairs }: Field, influences: readonly Float64Array[]): Laplacian {
  // An imagined draw varies as half a win and half a loss do, which keeps the interval of a perfect score wide.
  const weights = new Map(pairs.map((pair) => [pair, pair.draws * (0.5 - pair.chance * (1 - pair.chance))]));
  const influence = (on: number, of: number): number => influences[on]?.[of] ?? 0;
  const gapVariance = ({ one, other }: Pair): number =>
    influence(one, one) + influence(other, other) - influence(one, other) - influence(other, one);

  for (const table of tables) {
    const rivals = table.players.length - 1;
    const ordinary = ({ chance }: Pair): number => (table.matches / rivals) * chance * (1 - chance);
    const deals = sumOf(table.deals, ({ count }) => count);
    // From 0 to 1: how far the fit follows this table alone, and so hides its luck.
    const leverage = sumOf(table.pairs, ({ pair }) => ordinary(pair) * gapVariance(pair)) / rivals;
    const surprises = surprisesOf(table);
    for (const { pair, first, second } of table.pairs) {
      const seen = -sumOf(surprises, ({ points, count }) => count * at(points, first) * at(points, second));
      const guard = (GUARD_DEALS * leverage * ordinary(pair)) / deals;
      weights.set(pair, (weights.get(pair) ?? 0) + ((seen + guard) * deals) / (deals + leverage));
    }
  }
  const edges = [...weights].map(([{ one, other }, weight]) => ({ one, other, weight }));
  return new Laplacian(numbers.size, edges, RIDGE);
}

/** A table's deals, with the expected points taken off. */
function surprisesOf({ players, deals, pairs }: Table): DealCount[] {
  const expected = new Float64Array(players.length);
  for (const { pair, first, second } of pairs) {
    addTo(expected, first, pair.chance / (players.length - 1));
    addTo(expected, second, (1 - pair.chance) / (players.length - 1));
  }
  return deals.map(({ matches, points, count }) => ({
    matches,
    points: points.map((scored, place) => scored - matches * (expected[place] ?? 0)),
    count,
  }));
}

function sumOf<T>(items: readonly T[], valueOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

/** The map's value for a key, which is set to `fresh` if it had none. */
function ensured<K, V>(map: Map<K, V>, key: K, fresh: V): V {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key) ?? fresh;
}
