/** A shape by its place in `SHAPES`, so that `n + 1` beats `n`, modulo 3. */
export type Throw = number;

/** The throws of the rounds that a bot remembers, oldest first. */
export interface Past {
  mine: readonly Throw[];
  theirs: readonly Throw[];
}

/**
 * One theory of how the opponent plays. It returns the throw that it would have advised in each past round,
 * knowing only the rounds before, and last its advice for the coming round. `null` is no opinion.
 */
export type Model = (past: Past) => (Throw | null)[];

/** What a model notices about a round: a whole number below 9. */
type Trait = (past: Past, round: number) => number;

const TRAIT_VALUES = 9;

/** 1 if the first throw wins, -1 if it loses, and 0 for a tie. */
export function payoff(mine: Throw, theirs: Throw): number {
  return ((mine - theirs + 4) % 3) - 1;
}

// Rounds before the first read as rock, which spares every model a special case.
const nothing: Trait = () => 0;
const theirThrow: Trait = ({ theirs }, round) => (round < 0 ? 0 : (theirs[round] ?? 0));
const myThrow: Trait = ({ mine }, round) => (round < 0 ? 0 : (mine[round] ?? 0));
const bothThrows: Trait = (past, round) => 3 * myThrow(past, round) + theirThrow(past, round);
const outcome: Trait = (past, round) => 1 + payoff(myThrow(past, round), theirThrow(past, round));
const theirStep: Trait = (past, round) => (3 + theirThrow(past, round) - theirThrow(past, round - 1)) % 3;

function earlier(trait: Trait): Trait {
  return (past, round) => trait(past, round - 1);
}

interface Counting {
  /** Throws are counted apart for each value that these had in the round before. */
  after?: readonly Trait[];
  /** Throws are counted as steps from this throw of the round before, which learns a habit three times as fast. */
  from?: Trait;
  /** What is left of a count each time that its situation comes up again. */
  retention?: number;
}

/** Counts what the opponent threw in situations like this one, and advises the best reply to that mix. */
function counting({ after = [], from = nothing, retention = 0.95 }: Counting): Model {
  return (past) => {
    const counts = new Float32Array(3 * TRAIT_VALUES ** after.length);
    const advice: (Throw | null)[] = [];
    for (let round = 0; round <= past.theirs.length; round++) {
      let situation = 0;
      for (const trait of after) situation = situation * TRAIT_VALUES + trait(past, round - 1);
      const first = 3 * situation;
      const origin = from(past, round - 1);
      const reply = bestReply(counts[first] ?? 0, counts[first + 1] ?? 0, counts[first + 2] ?? 0);
      advice.push(reply === null ? null : (reply + origin) % 3);

      const seen = (3 + theirThrow(past, round) - origin) % 3;
      for (let step = 0; step < 3; step++) {
        counts[first + step] = (counts[first + step] ?? 0) * retention + (step === seen ? 1 : 0);
      }
    }
    return advice;
  };
}

function bestReply(rocks: number, papers: number, scissors: number): Throw | null {
  const withRock = scissors - papers;
  const withPaper = rocks - scissors;
  const withScissors = papers - rocks;
  if (withRock > withPaper && withRock >= withScissors) return 0;
  if (withPaper > withScissors) return 1;
  return withScissors > 0 ? 2 : null;
}

/** Finds the longest earlier stretch that matches the latest rounds, and expects what followed it to follow again. */
function repeating(trait: Trait): Model {
  return (past) => {
    const traits = Uint8Array.from(past.theirs, (_, round) => trait(past, round));
    // For each distance, how many rounds in a row have matched the round that far back.
    const runs = new Uint16Array(traits.length);
    const advice: (Throw | null)[] = [null];
    for (let round = 0; round < traits.length; round++) {
      let longest = 0;
      let period = 0;
      for (let distance = 1; distance <= round; distance++) {
        const run = traits[round] === traits[round - distance] ? (runs[distance] ?? 0) + 1 : 0;
        runs[distance] = run;
        if (run <= longest) continue;
        longest = run;
        period = distance;
      }
      advice.push(period === 0 ? null : (theirThrow(past, round + 1 - period) + 1) % 3);
    }
    return advice;
  };
}

/** Supposes that the opponent uses this model on me, and advises what beats the throw that it would get. */
function mirrored(model: Model): Model {
  return ({ mine, theirs }) =>
    model({ mine: theirs, theirs: mine }).map((advised) => (advised === null ? null : (advised + 1) % 3));
}

/** The ways of reading a player that an opponent may well be using too. */
const WELL_KNOWN: readonly Model[] = [
  counting({ retention: 1 }),
  counting({ retention: 0.85 }),
  counting({ after: [theirThrow], retention: 1 }),
  counting({ after: [theirThrow, earlier(theirThrow)] }),
  counting({ after: [bothThrows] }),
  repeating(theirThrow),
  repeating(bothThrows),
];

/** Where models have done equally well, the earlier one is believed. */
export const MODELS: readonly Model[] = [
  ...WELL_KNOWN,
  counting({ from: theirThrow, retention: 0.98 }),
  counting({ from: myThrow, retention: 0.98 }),
  counting({ from: earlier(theirThrow) }),
  counting({ from: earlier(myThrow) }),
  counting({ from: theirThrow, after: [outcome] }),
  counting({ from: theirThrow, after: [theirStep] }),
  counting({ from: theirThrow, after: [outcome, earlier(outcome)] }),
  counting({ after: [myThrow] }),
  counting({ after: [myThrow, earlier(myThrow)] }),
  repeating(myThrow),
  ...WELL_KNOWN.map(mirrored),
];
