import { GRADES, type Model, NO_OPINION } from './models';
import { shifted, stepBetween, type Throw } from './throws';

/** What is left of a tally each time that it is added to. */
const LASTING = 0.99;
const FLEETING = 0.85;
/** Each step starts with this count, so that one throw does not make a certainty. */
const DOUBT = 0.45;
/** A grade's own tally starts as this many throws, spread like those of all the grades. */
const BORROWED = 4;

/** Where each of a model's tallies of three begins: one for each grade, and then these. */
const ALL_GRADES = 3 * GRADES;
const LATELY = ALL_GRADES + 3;
const PER_MODEL = LATELY + 3;

/**
 * Learns what each model's pointing means, by tallying the step from its shape to the opponent's next throw. The
 * opponent may follow that shape, shun it, or expect it of the bot and throw what beats it: all are learnt alike.
 */
export class Forecasts {
  /** The chances of rock, paper and scissors, twice for each model: by its grade's long record, and by its latest. */
  readonly chances: Float64Array;
  private readonly tallies: Float32Array;

  constructor(private readonly models: readonly Model[]) {
    this.chances = new Float64Array(6 * models.length).fill(1 / 3);
    this.tallies = new Float32Array(PER_MODEL * models.length);
  }

  /** Takes in the opponent's throw, before the models do. */
  learn(thrown: Throw): void {
    let first = 0;
    for (const { shape, grade } of this.models) {
      if (grade !== NO_OPINION) {
        const step = stepBetween(shape, thrown);
        this.count(first + 3 * grade, step, LASTING);
        this.count(first + ALL_GRADES, step, LASTING);
        this.count(first + LATELY, step, FLEETING);
      }
      first += PER_MODEL;
    }
  }

  /** Forecasts the coming round, once the models are updated. */
  update(): void {
    let index = 0;
    for (const model of this.models) {
      if (model.grade === NO_OPINION) this.chances.fill(1 / 3, 6 * index, 6 * index + 6);
      else this.forecast(model, PER_MODEL * index, 6 * index);
      index++;
    }
  }

  private forecast({ shape, grade }: Model, first: number, into: number): void {
    const { tallies, chances } = this;
    const graded = first + 3 * grade;
    const borrowing = BORROWED / (this.total(first + ALL_GRADES) + 3 * DOUBT);
    const gradedShare = 1 / (this.total(graded) + BORROWED);
    const latelyShare = 1 / (this.total(first + LATELY) + 3 * DOUBT);
    for (let step = 0; step < 3; step++) {
      const place = into + shifted(shape, step);
      const borrowed = borrowing * ((tallies[first + ALL_GRADES + step] ?? 0) + DOUBT);
      chances[place] = ((tallies[graded + step] ?? 0) + borrowed) * gradedShare;
      chances[place + 3] = ((tallies[first + LATELY + step] ?? 0) + DOUBT) * latelyShare;
    }
  }

  private count(place: number, seen: number, retention: number): void {
    const { tallies } = this;
    for (let step = 0; step < 3; step++)
      tallies[place + step] = (tallies[place + step] ?? 0) * retention + +(step === seen);
  }

  private total(place: number): number {
    const { tallies } = this;
    return (tallies[place] ?? 0) + (tallies[place + 1] ?? 0) + (tallies[place + 2] ?? 0);
  }
}
