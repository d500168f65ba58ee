import type { Throw } from './throws';

/** Weighs many forecasts into one. `forecasts` has three chances for each, and its owner keeps it up to date. */
export abstract class Judge {
  /** How far the chance of each shape is above a third. */
  readonly leanings = new Float64Array(3);
  protected readonly weights: Float64Array;

  constructor(protected readonly forecasts: Float64Array) {
    this.weights = new Float64Array(forecasts.length / 3);
  }

  /** Takes in the opponent's throw, before the forecasts change. */
  abstract learn(thrown: Throw): void;

  /** Judges the coming round, once the forecasts are updated. */
  update(): void {
    const { weights, forecasts, leanings } = this;
    let rock = 0;
    let paper = 0;
    for (let index = 0; index < weights.length; index++) {
      const weight = weights[index] ?? 0;
      rock += weight * ((forecasts[3 * index] ?? 0) - 1 / 3);
      paper += weight * ((forecasts[3 * index + 1] ?? 0) - 1 / 3);
    }
    leanings[0] = rock;
    leanings[1] = paper;
    leanings[2] = -rock - paper;
  }
}

/** Takes one forecast to be right, and finds which by Bayes' rule. `change` is the chance in each round of its becoming another. */
export class Bayesian extends Judge {
  constructor(
    forecasts: Float64Array,
    private readonly change: number,
  ) {
    super(forecasts);
    this.weights.fill(1 / this.weights.length);
  }

  learn(thrown: Throw): void {
    const { weights, forecasts, change } = this;
    let total = 0;
    for (let index = 0; index < weights.length; index++)
      total += weights[index] = (weights[index] ?? 0) * (forecasts[3 * index + thrown] ?? 0);
    const scale = (1 - change) / total;
    const floor = change / weights.length;
    for (let index = 0; index < weights.length; index++)
      weights[index] = (weights[index] ?? 0) * scale + floor;
  }
}

const LEARNING_RATE = 0.05;
const RETENTION = 0.999;

/** Takes many forecasts to be partly right, and adds them up: normalised least mean squares, with no weight below 0. */
export class Regression extends Judge {
  learn(thrown: Throw): void {
    const { weights, forecasts, leanings } = this;
    let energy = 1;
    for (let place = 0; place < forecasts.length; place++) {
      const leaning = (forecasts[place] ?? 0) - 1 / 3;
      energy += leaning * leaning;
    }
    const rate = LEARNING_RATE / energy;
    const rock = rate * (+(thrown === 0) - 1 / 3 - (leanings[0] ?? 0));
    const paper = rate * (+(thrown === 1) - 1 / 3 - (leanings[1] ?? 0));
    const scissors = -rock - paper;
    for (let index = 0; index < weights.length; index++) {
      const weight =
        (weights[index] ?? 0) * RETENTION +
        rock * (forecasts[3 * index] ?? 0) +
        paper * (forecasts[3 * index + 1] ?? 0) +
        scissors * (forecasts[3 * index + 2] ?? 0);
      weights[index] = weight > 0 ? weight : 0;
    }
  }
}
