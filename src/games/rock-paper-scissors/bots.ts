import { at } from '../../engine/at';
import type { Bots, Sight } from '../../engine/game';
import type { Random } from '../../engine/random';
import { Reader } from './reader';
import { readerOf } from './readers';
import type { Past, Throw } from './throws';
import { type RockPaperScissorsMove, type RockPaperScissorsTypes, SHAPES } from './types';

/** The longest match, so that the expert always reads from the first round. */
const EXPERT_ROUNDS = 1000;
const CASUAL_ROUNDS = 12;
/** The casual bot thinks about one throw in this many. */
const CASUAL_ODDS = 3;

function pastOf({ history, seat }: Sight<RockPaperScissorsTypes>): Past {
  const own: Throw[] = [];
  const other: Throw[] = [];
  for (const { events } of history) {
    for (const event of events) {
      if (event.type !== 'round-played') continue;
      own.push(SHAPES.indexOf(at(event.shapes, seat)));
      other.push(SHAPES.indexOf(at(event.shapes, 1 - seat)));
    }
  }
  return { own, other };
}

function moveOf(advice: Throw | null, random: Random): RockPaperScissorsMove {
  return { type: 'throw', shape: advice === null ? random.pick(SHAPES) : at(SHAPES, advice) };
}

export const bots: Bots<RockPaperScissorsTypes> = {
  memory: 2 * EXPERT_ROUNDS,
  casualMemory: 2 * CASUAL_ROUNDS,
  casual: (sight, random) =>
    moveOf(random.below(CASUAL_ODDS) === 0 ? new Reader().readOn(pastOf(sight)).advice : null, random),
  expert: (sight, random) => moveOf(readerOf(pastOf(sight)).advice, random),
};
