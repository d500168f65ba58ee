import { at } from '../../engine/at';
import type { Bots, Sight } from '../../engine/game';
import type { Random } from '../../engine/random';
import { predictedThrow } from './predictor';
import type { Throw } from './traits';
import { type RockPaperScissorsMove, type RockPaperScissorsTypes, SHAPES } from './types';

const EXPERT_ROUNDS = 128;
const CASUAL_ROUNDS = 12;
/** The casual bot thinks about one throw in this many. */
const CASUAL_ODDS = 3;

function throwAfter(
  rounds: number,
  sight: Sight<RockPaperScissorsTypes>,
  random: Random,
): RockPaperScissorsMove {
  const mine: Throw[] = [];
  const theirs: Throw[] = [];
  for (const { events } of sight.history.slice(-2 * rounds)) {
    for (const event of events) {
      if (event.type !== 'round-played') continue;
      mine.push(SHAPES.indexOf(at(event.shapes, sight.seat)));
      theirs.push(SHAPES.indexOf(at(event.shapes, 1 - sight.seat)));
    }
  }
  const predicted = predictedThrow({ mine, theirs });
  return predicted === null ? random.pick(sight.legalMoves) : { type: 'throw', shape: at(SHAPES, predicted) };
}

export const bots: Bots<RockPaperScissorsTypes> = {
  memory: 2 * EXPERT_ROUNDS,
  casual: (sight, random) =>
    random.below(CASUAL_ODDS) === 0
      ? throwAfter(CASUAL_ROUNDS, sight, random)
      : random.pick(sight.legalMoves),
  expert: (sight, random) => throwAfter(EXPERT_ROUNDS, sight, random),
};
