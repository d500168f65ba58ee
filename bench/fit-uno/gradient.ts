// Natural policy gradient. A learner draws its plans with odds that grow with their worth. After each batch of
// matches, least squares finds which departures from its usual choice raised its chance of winning, and the weights
// move that way. That chance is estimated by a second regression, the critic, which takes out most of the cards' luck.
import { at } from '../../src/engine/at';
import type { Random } from '../../src/engine/random';
import { plansOf } from '../../src/games/uno-express/plans';
import { MEASURES, outlookOf, prospectsOf } from '../../src/games/uno-express/prospects';
import { pressuresOf, ratesOf, type Seats, type Weights, worthOf } from '../../src/games/uno-express/worth';
import { LeastSquares } from './least-squares';
import { mixWith, type Player, RIVALS, wins } from './matches';

const BATCHES = 40;
/** How far the weights move for a gain of one whole match. */
const STEP = 10;
/** What is left of the weights after each batch. It forgets the clumsy early play, and keeps the learner trying things. */
const RETENTION = 0.96;
/** These hold back the coefficients that the matches say little about. */
const RIDGE = 2e-4;
const CRITIC_RIDGE = 1e-4;
/** A choice is credited with each later change in the chance of winning, by this much less for each choice between. */
const CREDIT = 0.7;

const PRESSURES = 5;
const WEIGHT_COUNT = MEASURES.length * PRESSURES;
/** The critic tells hands apart up to this size. */
const SIZES = 7;
const CRITIC_COUNT = WEIGHT_COUNT + SIZES * SIZES + RIVALS;

/** One choice of the learner's. */
interface Choice {
  /** For each weight, how the chosen plan differed from the mean of the plans, by their odds. */
  departure: Float64Array;
  /** What the critic goes by: that mean, the sizes of the hands, and the kind of rival. */
  standing: Float64Array;
}

/** Weights fitted from nothing, so that they follow from the arguments alone. */
export function fit(seats: Seats, matches: number, seed: string, batches = BATCHES): Weights {
  let values = new Float64Array(WEIGHT_COUNT);
  const outcomes = new LeastSquares(CRITIC_COUNT);
  let number = 0;
  for (let batch = 1; batch <= batches; batch++) {
    const weights = weightsOf(values);
    const rivals = mixWith(weights);
    const kinds = rivals.flatMap(({ tenths }, kind) => new Array<number>(tenths).fill(kind));
    const critic = outcomes.solve(CRITIC_RIDGE);
    const gains = new LeastSquares(WEIGHT_COUNT);
    for (; number < (matches * batch) / batches; number++) {
      const kind = at(kinds, Math.floor(number / seats) % kinds.length);
      const choices: Choice[] = [];
      const won = Number(wins(learner(weights, kind, choices), at(rivals, kind), seats, seed, number));
      // Where the match stood after the choice in hand: a blend of the later estimates and the result.
      let sequel = won;
      for (const { departure, standing } of choices.reverse()) {
        const estimate = dot(critic, standing);
        gains.add(departure, sequel - estimate);
        outcomes.add(standing, won);
        sequel = CREDIT * sequel + (1 - CREDIT) * estimate;
      }
    }
    const gain = gains.solve(RIDGE);
    // The first batch has no critic, and only teaches it.
    if (batch > 1) values = values.map((value, index) => RETENTION * value + STEP * (gain[index] ?? 0));
  }
  return weightsOf(values);
}

function dot(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += (first[index] ?? 0) * (second[index] ?? 0);
  return sum;
}

function weightsOf(values: Float64Array): Weights {
  const rounded = Array.from(values, (value) => Math.round(100 * value) / 100 || 0);
  const rows = MEASURES.map((measure, row) => [
    measure,
    rounded.slice(row * PRESSURES, (row + 1) * PRESSURES),
  ]);
  return Object.fromEntries(rows);
}

/** Plays as the expert does, but for drawing its plan by lot. It adds each choice to `choices`. */
function learner(weights: Weights, kind: number, choices: Choice[]): Player {
  return (sight, random) => {
    const plans = plansOf(sight);
    const winning = plans.find(({ hand }) => hand.length === 0);
    if (winning) return winning.first;

    const outlook = outlookOf(sight);
    const pressures = pressuresOf(sight);
    const rates = ratesOf(weights, pressures);
    const prospects = plans.map((plan) => prospectsOf(plan, outlook));
    const odds = softmax(prospects.map((each) => worthOf(each, rates)));
    const chosen = drawn(odds, random);

    const departure = new Float64Array(WEIGHT_COUNT);
    const standing = new Float64Array(CRITIC_COUNT);
    MEASURES.forEach((measure, row) => {
      const mean = prospects.reduce((sum, each, index) => sum + (odds[index] ?? 0) * each[measure], 0);
      const gap = at(prospects, chosen)[measure] - mean;
      for (let column = 0; column < PRESSURES; column++) {
        departure[row * PRESSURES + column] = gap * (pressures[column] ?? 0);
        standing[row * PRESSURES + column] = mean * (pressures[column] ?? 0);
      }
    });
    const { handSizes } = sight.view;
    const mine = Math.min(SIZES, at(handSizes, sight.seat));
    const fewest = Math.min(SIZES, ...handSizes.toSpliced(sight.seat, 1));
    standing[WEIGHT_COUNT + SIZES * (mine - 1) + fewest - 1] = 1;
    standing[CRITIC_COUNT - RIVALS + kind] = 1;
    choices.push({ departure, standing });
    return at(plans, chosen).first;
  };
}

function softmax(worths: readonly number[]): number[] {
  const best = Math.max(...worths);
  const odds = worths.map((worth) => Math.exp(worth - best));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

function drawn(odds: readonly number[], random: Random): number {
  let rest = random.word() / 2 ** 32;
  const index = odds.findIndex((each) => (rest -= each) < 0);
  return index < 0 ? odds.length - 1 : index;
}
