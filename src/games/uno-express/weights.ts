import type { Prospects } from './prospects';

/**
 * What each measure of a plan is worth: a constant, a part that is divided by the size of the bot's hand, and
 * a part that is divided by the size of its rival's, so that priorities shift as either nears its last card.
 * Fitted by policy gradient on two-seat matches against random play. The measures overlap, so a weight means
 * little alone: judge a change with `npm run bench:strength`.
 */
export const WEIGHTS: Record<keyof Prospects, readonly [number, number, number]> = {
  cards: [-0.73, 0.25, 4.36],
  wilds: [7.74, -0.54, -5.17],
  wildDrawTwos: [4.79, 1.26, -1.1],
  skips: [4.16, 2.1, -5.38],
  drawOnes: [2.6, 0.48, -6.83],
  backedActions: [3.1, 5.06, -1.47],
  colors: [-7.63, -8.99, 2.98],
  faces: [-5.05, -14.24, 2.42],
  inColor: [0.69, 4.92, -3.17],
  coverage: [1.04, 0.32, 2.06],
  holdsWild: [4.2, 0.45, -7.15],
  onlyWilds: [1.38, 0.34, 0.64],
  penalty: [-4.19, -3, 9.04],
  endsSkipping: [6.26, 0.79, -1.16],
  stranded: [4.86, 2.01, 10.04],
  rivalStuck: [11.34, -1.21, 18.94],
  rivalAttacks: [3.38, 1.26, -2.72],
  playsNextTurn: [10.94, 11.21, -2.24],
  mustDrawNextTurn: [3.25, -8.71, 1.91],
};
