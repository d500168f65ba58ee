import { MODELS, type Past, payoff, type Throw } from './models';

type Advice = readonly (Throw | null)[];

/** What is left of a score after each round. A short memory follows a change; a long one sees through noise. */
const RETENTIONS = [0.99, 0.93, 0.75];
const OVERALL_RETENTION = 0.97;

/** With recent results worse than this, the opponent is reading the predictor, so only chance is safe. */
const LOSING = -3;

/** The throw that has the best prospects after this past, or `null` if a random one is the best there is. */
export function predictedThrow(past: Past): Throw | null {
  if (recentScore(past.mine, past.theirs) < LOSING) return null;

  const advisers = MODELS.map((model) => model(past));
  let best: { score: number; advised: Throw | null } = { score: 0, advised: null };
  for (const retention of RETENTIONS) {
    const advice = followingTheLeader(advisers, past.theirs, retention);
    const score = recentScore(advice, past.theirs);
    if (score > best.score) best = { score, advised: advice.at(-1) ?? null };
  }
  return best.advised;
}

/** Wins less losses, had this advice been played, with old rounds counting for less. */
function recentScore(advice: Advice, theirs: readonly Throw[]): number {
  return theirs.reduce((score, thrown, round) => {
    const advised = advice[round] ?? null;
    return score * OVERALL_RETENTION + (advised === null ? 0 : payoff(advised, thrown));
  }, 0);
}

/**
 * Round by round, the advice of whichever adviser had scored best until then. Each adviser competes three
 * times: as it is, and shifted by one or two shapes, for an opponent who sees that advice coming.
 */
function followingTheLeader(
  advisers: readonly Advice[],
  theirs: readonly Throw[],
  retention: number,
): Advice {
  const followed = new Array<Throw | null>(theirs.length + 1).fill(null);
  const leadingScores = new Float64Array(followed.length);
  for (let shift = 0; shift < 3; shift++) {
    for (const advice of advisers) {
      let score = 0;
      for (let round = 0; round < followed.length; round++) {
        const advised = advice[round] ?? null;
        if (advised !== null && score > (leadingScores[round] ?? 0)) {
          leadingScores[round] = score;
          followed[round] = (advised + shift) % 3;
        }
        if (round === theirs.length) break;
        score = score * retention + (advised === null ? 0 : payoff(advised + shift, theirs[round] ?? 0));
      }
    }
  }
  return followed;
}
