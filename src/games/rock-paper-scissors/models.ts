import {
  type Past,
  stepBetween,
  type Throw,
  type Trait,
  TRAIT_VALUES,
  type Traits,
  traitsOf,
} from './traits';

/** The throw advised for each past round, knowing only the rounds before it, and last for the coming round. */
export type Advice = Int8Array;

export const NO_OPINION = -1;

/** One theory of how the opponent plays. */
type Model = (traits: Traits) => Advice;

interface Counting {
  /** Throws are counted apart for each value of this trait, and of `and`. */
  after?: Trait;
  and?: Trait;
  /** Throws are counted as steps from this throw, which learns a habit three times as fast. */
  from?: Trait;
  /** What is left of a count each time that its situation comes up again. */
  retention?: number;
}

/** Counts what the opponent threw in situations like this one, and advises the best reply to that mix. */
function counting({
  after = 'nothing',
  and = 'nothing',
  from = 'nothing',
  retention = 0.95,
}: Counting): Model {
  return ({ [after]: major, [and]: minor, [from]: origins, theirThrow }) => {
    const counts = new Float32Array(3 * TRAIT_VALUES ** 2);
    const advice = new Int8Array(theirThrow.length);
    for (let round = 0; round < advice.length; round++) {
      const first = 3 * (TRAIT_VALUES * (major[round] ?? 0) + (minor[round] ?? 0));
      const origin = origins[round] ?? 0;
      const reply = bestReply(counts[first] ?? 0, counts[first + 1] ?? 0, counts[first + 2] ?? 0);
      advice[round] = reply === NO_OPINION ? reply : (reply + origin) % 3;
      if (round === advice.length - 1) break;

      const seen = stepBetween(origin, theirThrow[round + 1] ?? 0);
      for (let step = 0; step < 3; step++) {
        counts[first + step] = (counts[first + step] ?? 0) * retention + (step === seen ? 1 : 0);
      }
    }
    return advice;
  };
}

function bestReply(rocks: number, papers: number, scissors: number): Throw {
  const withRock = scissors - papers;
  const withPaper = rocks - scissors;
  const withScissors = papers - rocks;
  if (withRock > withPaper && withRock >= withScissors) return 0;
  if (withPaper > withScissors) return 1;
  return withScissors > 0 ? 2 : NO_OPINION;
}

/** Finds the longest earlier stretch that matches the latest rounds, and expects the same sequel. */
function repeating(trait: Trait): Model {
  return ({ [trait]: values, theirThrow }) => {
    // For each distance, how many rounds in a row have matched the round that far back.
    const runs = new Uint16Array(values.length);
    const advice = new Int8Array(values.length).fill(NO_OPINION);
    for (let round = 1; round < values.length; round++) {
      let longest = 0;
      for (let distance = 1; distance < round; distance++) {
        // A product in place of a branch, which random throws would make unpredictable and slow.
        const run = ((runs[distance] ?? 0) + 1) * +(values[round] === values[round - distance]);
        runs[distance] = run;
        if (run <= longest) continue;
        longest = run;
        advice[round] = ((theirThrow[round + 1 - distance] ?? 0) + 1) % 3;
      }
    }
    return advice;
  };
}

/** The ways of reading a player that an opponent may well be using too. */
const WELL_KNOWN: readonly Model[] = [
  counting({ retention: 1 }),
  counting({ retention: 0.85 }),
  counting({ after: 'theirThrow', retention: 1 }),
  counting({ after: 'theirThrow', and: 'theirEarlierThrow' }),
  counting({ after: 'bothThrows' }),
  repeating('theirThrow'),
  repeating('bothThrows'),
];

const MODELS: readonly Model[] = [
  ...WELL_KNOWN,
  counting({ from: 'theirThrow', retention: 0.98 }),
  counting({ from: 'myThrow', retention: 0.98 }),
  counting({ from: 'theirEarlierThrow' }),
  counting({ from: 'myEarlierThrow' }),
  counting({ from: 'theirThrow', after: 'outcome' }),
  counting({ from: 'theirThrow', after: 'theirStep' }),
  counting({ from: 'theirThrow', after: 'outcome', and: 'earlierOutcome' }),
  counting({ after: 'myThrow' }),
  counting({ after: 'myThrow', and: 'myEarlierThrow' }),
  repeating('myThrow'),
];

/** Each model's advice to me, and then what the well-known ones would advise the opponent. */
export function adviceOn(past: Past): Advice[] {
  const fromMySeat = traitsOf(past);
  const fromTheirs = traitsOf({ mine: past.theirs, theirs: past.mine });
  return [...MODELS.map((model) => model(fromMySeat)), ...WELL_KNOWN.map((model) => model(fromTheirs))];
}
