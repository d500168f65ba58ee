import { at } from '../engine/at';
import { chanceAt, type DealCount, ELO_PER_LOG_ODDS, sharedPoints } from './elo';

// A generalised sequential probability ratio test over pairs of matches. A pair gives the first player 0, ¼, ½, ¾ or
// all of its points. For each of two Elo differences, the test finds the chances of those five outcomes that explain
// the pairs best, and it compares the two likelihoods.

export interface Sprt {
  verdict: 'better' | 'not-better' | 'undecided';
  /** The log-likelihood ratio. The verdict is `better` from `upper` up, and `not-better` from `lower` down. */
  llr: number;
  lower: number;
  upper: number;
}

/** The chance of each of the two wrong verdicts. */
const ERROR = 0.05;
const UPPER = Math.log((1 - ERROR) / ERROR);

/** Imagined pairs of 2-0 and 0-2, half way between the bounds. Without them, a run of 1-1 at the start errs too often. */
const GUARD_PAIRS = 1;

interface Outcome {
  score: number;
  count: number;
}

/**
 * Whether the first of two players is `high` Elo better than the second, or only `low`. A deal counts only if both of
 * its matches did, since one match alone favours a seat.
 */
export function sprtOf(deals: readonly DealCount[], bounds: { low: number; high: number }): Sprt {
  const outcomes = deals
    .filter(({ matches, count }) => matches === 2 && count > 0)
    .map((deal) => ({ score: at(sharedPoints(deal), 0) / 2, count: deal.count }));
  const [low, high] = [scoreAt(bounds.low), scoreAt(bounds.high)];
  const middle = (low + high) / 2;
  outcomes.push({ score: 1, count: GUARD_PAIRS * middle }, { score: 0, count: GUARD_PAIRS * (1 - middle) });
  const llr = misfitOf(outcomes, low) - misfitOf(outcomes, high);
  const verdict = llr >= UPPER ? 'better' : llr <= -UPPER ? 'not-better' : 'undecided';
  return { verdict, llr, lower: -UPPER, upper: UPPER };
}

/** The expected score at an Elo difference. It is never quite 0 or 1. */
function scoreAt(elo: number): number {
  return Math.min(1 - 1e-9, Math.max(1e-9, chanceAt(elo / ELO_PER_LOG_ODDS)));
}

/**
 * The log-likelihood that is lost by requiring this mean score. The best chances are the observed shares, each divided
 * by `1 + tilt * (score - mean)`. The tilt is found by bisection.
 */
function misfitOf(outcomes: readonly Outcome[], mean: number): number {
  let [least, most] = [-1 / (1 - mean), 1 / mean];
  let tilt = 0;
  while (most - least > 1e-10 * (1 + Math.abs(tilt))) {
    tilt = (least + most) / 2;
    let slope = 0;
    for (const { score, count } of outcomes) slope += (count * (score - mean)) / (1 + tilt * (score - mean));
    if (slope > 0) least = tilt;
    else most = tilt;
  }
  return outcomes.reduce((sum, { score, count }) => sum + count * Math.log1p(tilt * (score - mean)), 0);
}
