import { ago, type Past, shifted, stepBetween, type Throw } from './throws';

/** Every grade is a whole number below this. */
export const GRADES = 19;
export const NO_OPINION = GRADES - 1;
/** Matching stretches are graded by half their length, up to this. */
const LONGEST_GRADE = 7;
/** How many of a cycle's latest turns vote on its next throw. */
const VOTING_TURNS = 12;

/**
 * One way of looking at a player's throws. It points at a shape and grades its grounds. What that says of the
 * opponent's next throw, if anything, is for `Forecasts` to learn.
 */
export abstract class Model {
  shape: Throw = 0;
  grade = NO_OPINION;

  /** Takes in the round that was just added to its `Past`. */
  abstract update(): void;

  /** Points at the largest of three counts, which are of steps from `origin`. The grade tells how the rest lie. */
  protected rank(first: number, second: number, third: number, origin: Throw): void {
    if (first > second && first >= third) this.describe(first, second, third, origin);
    else if (second > third) this.describe(second, third, first, shifted(origin, 1));
    else if (third > first) this.describe(third, first, second, shifted(origin, 2));
    else this.grade = NO_OPINION;
  }

  /**
   * The grade is one of six orders, each in three strengths. The orders: the other two are equal; the previous
   * shape is level with this one; or either is second, and nearer to the bottom or to the top.
   */
  private describe(most: number, next: number, previous: number, shape: Throw): void {
    const least = next < previous ? next : previous;
    const middle = next + previous - least;
    const lead = (most - least) / (most + next + previous + 1);
    const strength = lead > 0.6 ? 2 : lead > 0.3 ? 1 : 0;
    let order = (next > previous ? 2 : 4) + (most - middle > middle - least ? 0 : 1);
    if (next === previous) order = 0;
    if (most === previous) order = 1;
    this.shape = shape;
    this.grade = 3 * order + strength;
  }
}

/** Which throws a `Counter` counts together. */
export interface Situation {
  /** Those that follow the same so many throws of the player's own, and so many of the other's. */
  own?: number;
  other?: number;
  /** Those in rounds that are a multiple of this apart. */
  period?: number;
  /** Throws are read as steps from this one, which learns a habit three times as fast. `sum` adds both players'. */
  from?: 'own' | 'other' | 'sum';
  /** How many rounds ago the throws above end. */
  lag?: number;
  /** What is left of a count each time that its situation comes up again. */
  retention?: number;
}

/** Counts what a player threw in situations like this one. */
export class Counter extends Model {
  private readonly situation: Required<Omit<Situation, 'from'>> & { from: Situation['from'] };
  private readonly counts: Float32Array;
  /** Where the present situation's three counts begin. */
  private place = 0;
  private origin: Throw = 0;

  constructor(
    private readonly past: Past,
    { own = 0, other = 0, period = 1, from, lag = 1, retention = 1 }: Situation,
  ) {
    super();
    this.situation = { own, other, period, from, lag, retention };
    this.counts = new Float32Array(3 ** (own + other + 1) * period);
  }

  update(): void {
    const { counts, past } = this;
    const { own, other, period, from, lag, retention } = this.situation;
    const seen = stepBetween(this.origin, ago(past.own, 1));
    for (let step = 0; step < 3; step++)
      counts[this.place + step] = (counts[this.place + step] ?? 0) * retention + +(step === seen);

    let origin = from === 'own' || from === 'sum' ? ago(past.own, lag) : 0;
    if (from === 'other' || from === 'sum') origin = shifted(origin, ago(past.other, lag));
    let key = past.own.length % period;
    for (let back = 0; back < own; back++) key = 3 * key + stepBetween(origin, ago(past.own, lag + back));
    for (let back = 0; back < other; back++) key = 3 * key + stepBetween(origin, ago(past.other, lag + back));
    const place = 3 * key;
    this.place = place;
    this.origin = origin;
    this.rank(counts[place] ?? 0, counts[place + 1] ?? 0, counts[place + 2] ?? 0, origin);
  }

  /** How often the shape was thrown in the present situation. */
  countOf(shape: Throw): number {
    return this.counts[this.place + stepBetween(this.origin, shape)] ?? 0;
  }
}

/** Adds up several counters, which are updated before it. Each weighs `growth` times as much as the one before. */
export class Blend extends Model {
  constructor(
    private readonly counters: readonly Counter[],
    private readonly growth: number,
  ) {
    super();
  }

  update(): void {
    let rocks = 0;
    let papers = 0;
    let scissors = 0;
    let weight = 1;
    for (const counter of this.counters) {
      rocks += weight * counter.countOf(0);
      papers += weight * counter.countOf(1);
      scissors += weight * counter.countOf(2);
      weight *= this.growth;
    }
    this.rank(rocks, papers, scissors, 0);
  }
}

/** Finds the longest earlier stretch that matches the end of a sequence, the latest among equals. */
export class Repetition {
  /** How far back that stretch is, or 0 if there is none. */
  distance = 0;
  length = 0;
  /** For each symbol, the places where it came. */
  private readonly places: number[][] = [];
  private readonly symbols: number[] = [];
  /** For each distance, how many symbols in a row had matched the one that far back, when one last did. */
  private readonly runs: number[] = [];

  add(symbol: number): void {
    const { symbols, runs } = this;
    const now = symbols.length;
    const before = symbols[now - 1];
    const places = (this.places[symbol] ??= []);
    let longest = 0;
    let nearest = 0;
    runs.push(0);
    for (const place of places) {
      // A product in place of a branch, which random throws would make unpredictable and slow.
      const run = 1 + (runs[now - place] ?? 0) * +(place > 0 && symbols[place - 1] === before);
      runs[now - place] = run;
      if (run < longest) continue;
      longest = run;
      nearest = now - place;
    }
    this.length = longest;
    this.distance = nearest;
    places.push(now);
    symbols.push(symbol);
  }
}

/** Points at what a player threw after the stretch that a `Repetition` has found. A longer one has a higher grade. */
export class Sequel extends Model {
  constructor(
    private readonly throws: readonly Throw[],
    private readonly repetition: Repetition,
  ) {
    super();
  }

  update(): void {
    const { distance, length } = this.repetition;
    this.shape = distance === 0 ? 0 : ago(this.throws, distance);
    this.grade = distance === 0 ? NO_OPINION : Math.min(LONGEST_GRADE, length >> 1);
  }
}

/** Finds the distance at which a player's throws have most often agreed, and so a cycle with slips in it. */
export class Cycle extends Model {
  private readonly places: number[][] = [[], [], []];
  private readonly agreements: number[] = [];
  private readonly votes = new Float64Array(3);
  private period = 1;

  constructor(private readonly throws: readonly Throw[]) {
    super();
  }

  update(): void {
    const { throws, agreements, votes } = this;
    const now = throws.length - 1;
    const places = this.places[ago(throws, 1)] ?? [];
    agreements.push(0);
    let best = now > 0 ? this.surplus(this.period) : 0;
    for (const place of places) {
      const distance = now - place;
      agreements[distance] = (agreements[distance] ?? 0) + 1;
      if (this.surplus(distance) <= best) continue;
      best = this.surplus(distance);
      this.period = distance;
    }
    places.push(now);

    votes.fill(0);
    for (let turns = 1; turns <= VOTING_TURNS && turns * this.period <= throws.length; turns++) {
      const thrown = ago(throws, turns * this.period);
      votes[thrown] = (votes[thrown] ?? 0) + 1;
    }
    this.rank(votes[0] ?? 0, votes[1] ?? 0, votes[2] ?? 0, 0);
  }

  /** How far the agreements at a distance exceed the third of its comparisons that chance would give. */
  private surplus(distance: number): number {
    return 3 * (this.agreements[distance] ?? 0) - (this.throws.length - distance);
  }
}
