import { type Advice, adviceOn, NO_OPINION } from './models';
import { type Past, stepBetween, type Throw } from './traits';

/**
 * Ways to judge the models. `retention` is what is left of a score after each round. A short memory follows a
 * change sooner, but also chases luck, so it is believed only when it leads by more than its `handicap`.
 */
const JUDGES = [
  { retention: 0.99, handicap: 0 },
  { retention: 0.93, handicap: 2 },
  { retention: 0.75, handicap: 3 },
];
const OVERALL_RETENTION = 0.97;

/** With recent results worse than this, the opponent is reading the predictor, so only chance is safe. */
const LOSING = -3;

/** A round's worth to me, by the step from the opponent's throw to mine. */
const PAYOFFS = Int8Array.of(0, 1, -1);

// Looked up once: in a sandbox such as jest's, each read of a global costs more than a whole turn of the loop.
const { max } = Math;

/** The throw that has the best prospects after this past, or `null` if a random one is the best there is. */
export function predictedThrow(past: Past): Throw | null {
  if (recentScore(Int8Array.from(past.mine), past.theirs) < LOSING) return null;

  const advisers = adviceOn(past);
  let bestScore = 0;
  let advised = NO_OPINION;
  for (const { retention, handicap } of JUDGES) {
    const advice = followingTheLeader(advisers, past.theirs, retention);
    const score = recentScore(advice, past.theirs) - handicap;
    if (score <= bestScore) continue;
    bestScore = score;
    advised = advice.at(-1) ?? NO_OPINION;
  }
  return advised === NO_OPINION ? null : advised;
}

function payoff(mine: Throw, theirs: Throw): number {
  return mine === NO_OPINION ? 0 : (PAYOFFS[stepBetween(theirs, mine)] ?? 0);
}

/** Wins less losses, had this advice been played, with old rounds counting for less. */
function recentScore(advice: Advice, theirs: readonly Throw[]): number {
  return theirs.reduce(
    (score, thrown, round) => score * OVERALL_RETENTION + payoff(advice[round] ?? NO_OPINION, thrown),
    0,
  );
}

/**
 * Round by round, the advice of whichever adviser had scored best until then, the earliest among equals.
 * Each competes three times: as it is, and shifted by one or two shapes to outguess an opponent who sees
 * that advice coming, or is following it.
 */
function followingTheLeader(
  advisers: readonly Advice[],
  theirs: readonly Throw[],
  retention: number,
): Advice {
  const followed = new Int8Array(theirs.length + 1).fill(NO_OPINION);
  const leadingScores = new Float64Array(followed.length);
  for (const advice of advisers) {
    let plain = 0;
    let shiftedOnce = 0;
    for (let round = 0; round < followed.length; round++) {
      const advised = advice[round] ?? NO_OPINION;
      if (advised === NO_OPINION) continue;

      // In every round one of the three wins, one loses and one ties, so their scores add up to 0.
      const score = max(plain, shiftedOnce, -plain - shiftedOnce);
      if (score > (leadingScores[round] ?? 0)) {
        leadingScores[round] = score;
        followed[round] = (advised + [plain, shiftedOnce, score].indexOf(score)) % 3;
      }
      if (round === theirs.length) break;
      plain = plain * retention + payoff(advised, theirs[round] ?? 0);
      shiftedOnce = shiftedOnce * retention + payoff((advised + 1) % 3, theirs[round] ?? 0);
    }
  }
  return followed;
}
