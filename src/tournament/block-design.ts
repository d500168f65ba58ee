import { at } from '../engine/at';
import type { Random } from '../engine/random';

// Chooses who sits with whom: a block design, found by search. Only whole numbers are used, so every machine finds
// the same one.

/** A field so small that this many tables are fine, even if it has fewer pairs. */
const FEW_TABLES = 60;

/** How much one search may do, in moves times seats. */
const EFFORT = 40_000;

/** The higher, the fewer moves for the worse are kept. This value found the most even tables over all sizes. */
const COLDNESS = 2500;

/**
 * One design to look for. The entrants stand in circles of `cycle`, and one may be left over. Only a few base tables
 * are searched for. The others come from turning all circles a step at a time, which makes the search far smaller.
 */
interface Plan {
  entrants: number;
  seats: number;
  tables: number;
  cycle: number;
}

/** Tables at which everyone sits equally often, and every two meet, as evenly as the search can make it. */
export function blockDesign(entrants: number, seats: number, random: Random): number[][] {
  if (entrants - seats <= 2) return combinations(entrants, seats);
  const failed: Search[] = [];
  for (const plan of plansFor(entrants, seats)) {
    const search = new Search(plan, random);
    if (search.run()) return search.tables();
    if (Number.isFinite(search.spread())) failed.push(search);
  }
  const [best] = failed.sort((a, b) => a.spread() - b.spread() || a.plan.tables - b.plan.tables);
  if (!best) throw new RangeError(`No tables of ${seats} were found for ${entrants} entrants.`);
  return best.tables();
}

function combinations(entrants: number, seats: number): number[][] {
  if (seats === 0) return [[]];
  if (seats > entrants) return [];
  const withLast = combinations(entrants - 1, seats - 1).map((table) => [...table, entrants - 1]);
  return [...combinations(entrants - 1, seats), ...withLast];
}

function upTo(count: number): number[] {
  return [...Array(count).keys()];
}

function pairsOf(count: number): number {
  return (count * (count - 1)) / 2;
}

/** How often two entrants meet, on average. */
function meetingsOf({ entrants, seats, tables }: Omit<Plan, 'cycle'>): number {
  return (tables * pairsOf(seats)) / pairsOf(entrants);
}

function isExact(plan: Omit<Plan, 'cycle'>): boolean {
  return Number.isInteger(meetingsOf(plan));
}

/** First the smallest sizes at which all could meet equally often, then the smallest at which all could meet. */
function plansFor(entrants: number, seats: number): Plan[] {
  // With fewer tables than entrants, no design is exact (Fisher's inequality).
  const sizes = upTo(Math.max(FEW_TABLES, pairsOf(entrants)) + 1)
    .map((tables) => ({ entrants, seats, tables }))
    .filter((size) => size.tables >= entrants && (size.tables * seats) % entrants === 0);
  const exact = sizes.filter(isExact).flatMap((size) =>
    upTo(entrants)
      .map((less) => entrants - less)
      .filter((cycle) => size.tables % cycle === 0 && entrants % cycle <= 1)
      // Two who stand opposite each other in a circle always meet an even number of times.
      .filter((cycle) => cycle % 2 === 1 || meetingsOf(size) % 2 === 0)
      .slice(0, 2)
      .map((cycle) => ({ ...size, cycle })),
  );
  const near = sizes
    .filter((size) => size.tables % entrants === 0 && meetingsOf(size) > 1)
    .map((size) => ({ ...size, cycle: entrants }));
  return [...exact.slice(0, 6), ...near.slice(0, 6)];
}

/** Simulated annealing on the sum of the squares of how often each two meet. It is least when they meet evenly. */
class Search {
  /** The base tables, one after the other. */
  private readonly seated: number[];
  /** For each two entrants, the number of their kind. Pairs that turn into each other are of one kind. */
  private readonly kinds: Int16Array;
  /** By kind: how often such a pair meets, and how much one base table adds to that. */
  private readonly met: number[] = [];
  private readonly gains: number[] = [];
  /** The sum of squares, divided by `cycle`. */
  private cost = 0;

  constructor(
    readonly plan: Plan,
    private readonly random: Random,
  ) {
    const { entrants, seats, tables, cycle } = plan;
    this.kinds = new Int16Array(entrants * entrants).fill(-1);
    for (let one = 0; one < entrants; one += cycle)
      for (let other = one + 1; other < entrants; other++) this.addKind(one, other);

    // Every circle gets its share of the places, and keeps it, so everyone sits at the same number of tables.
    const bases = tables / cycle;
    const share = (tables * seats) / entrants;
    const dealt = upTo(bases * seats).map((place) => Math.floor((place * cycle) / share));
    this.seated = dealt.map(() => -1);
    dealt.forEach((wanted, index) => {
      const place = (index % bases) * seats + Math.floor(index / bases);
      let entrant = this.turned(wanted - (wanted % cycle), random.below(cycle));
      while (this.isAtTable(entrant, place)) entrant = this.turned(entrant, 1);
      this.seat(place, entrant);
    });
  }

  /** Whether it has found tables at which the counts of meetings differ by at most 1. */
  run(): boolean {
    const { entrants, seats, cycle } = this.plan;
    const fewest = Math.floor(meetingsOf(this.plan));
    const extra = this.plan.tables * pairsOf(seats) - fewest * pairsOf(entrants);
    const ideal = pairsOf(entrants) * fewest * fewest + extra * (2 * fewest + 1);
    for (let work = 0; this.cost * cycle > ideal && work < EFFORT; work += seats) this.tryMove();
    return this.cost * cycle === ideal;
  }

  /** Between the pairs that meet most and least. It is infinite if two never meet. */
  spread(): number {
    const least = Math.min(...this.met);
    return least === 0 ? Infinity : Math.max(...this.met) - least;
  }

  tables(): number[][] {
    const { seats, tables, cycle } = this.plan;
    return upTo(tables).map((table) => {
      const first = Math.floor(table / cycle) * seats;
      return this.seated.slice(first, first + seats).map((entrant) => this.turned(entrant, table % cycle));
    });
  }

  private addKind(one: number, other: number): void {
    const { entrants, cycle } = this.plan;
    if (this.kinds[one * entrants + other] !== -1) return;
    for (let step = 0; step < cycle; step++) {
      const [a, b] = [this.turned(one, step), this.turned(other, step)];
      this.kinds[a * entrants + b] = this.kinds[b * entrants + a] = this.met.length;
    }
    this.met.push(0);
    this.gains.push(2 * (other - one) === cycle ? 2 : 1);
  }

  /** The entrant who is left over stays put. */
  private turned(entrant: number, steps: number): number {
    const { entrants, cycle } = this.plan;
    const first = entrant - (entrant % cycle);
    return first + cycle > entrants ? entrant : first + ((entrant + steps) % cycle);
  }

  /** Replaces an entrant by another of the same circle, or swaps two of different circles. */
  private tryMove(): void {
    const { random, seated, cost } = this;
    const { cycle } = this.plan;
    const place = random.below(seated.length);
    const partner = random.below(2) === 0 ? place : random.below(seated.length);
    const [leaving, coming] = [at(seated, place), at(seated, partner)];
    const swaps = Math.floor(leaving / cycle) !== Math.floor(coming / cycle);
    const here = this.turned(coming, random.below(cycle));
    if (this.isAtTable(here, place)) return;
    const there = this.turned(leaving, random.below(cycle));
    if (swaps && (there === here || this.isAtTable(there, partner))) return;
    this.seat(place, here);
    if (swaps) this.seat(partner, there);
    if (this.accepts(this.cost - cost)) return;
    if (swaps) this.seat(partner, coming);
    this.seat(place, leaving);
  }

  /** A move for the worse is sometimes kept, to get out of a dead end. Larger tables make larger steps. */
  private accepts(worsening: number): boolean {
    const odds = Math.floor(COLDNESS / this.plan.seats ** 2);
    for (let left = worsening; left > 0; left -= 2) if (this.random.below(odds) > 0) return false;
    return true;
  }

  private isAtTable(entrant: number, place: number): boolean {
    const { seats } = this.plan;
    const first = place - (place % seats);
    for (let other = first; other < first + seats; other++) if (this.seated[other] === entrant) return true;
    return false;
  }

  /** Puts an entrant in a place of a base table, and keeps the counts and the cost up to date. */
  private seat(place: number, entrant: number): void {
    const { seats } = this.plan;
    const leaving = at(this.seated, place);
    const first = place - (place % seats);
    for (let other = first; other < first + seats; other++) {
      const rival = this.seated[other] ?? -1;
      if (other === place || rival === -1) continue;
      if (leaving !== -1) this.count(leaving, rival, -1);
      this.count(entrant, rival, 1);
    }
    this.seated[place] = entrant;
  }

  private count(one: number, other: number, sign: 1 | -1): void {
    const kind = this.kinds[one * this.plan.entrants + other] ?? 0;
    const before = this.met[kind] ?? 0;
    const after = before + sign * (this.gains[kind] ?? 1);
    this.met[kind] = after;
    this.cost += sign * (before + after);
  }
}
