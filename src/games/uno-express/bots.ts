import { at } from '../../engine/at';
import type { Bots, Sight } from '../../engine/game';
import type { Random } from '../../engine/random';
import { colorOf } from './cards';
import { guessHand, unseenCards } from './inference';
import { type Plan, plansOf } from './plans';
import { MEASURES, prospectsOf, type Rival } from './prospects';
import { seatAfter } from './state';
import type { UnoExpressMove, UnoExpressTypes } from './types';
import { WEIGHTS } from './weights';

/** Plays whenever it can and names the colour that it holds most of, but gives no thought to which card. */
function casual({ view, legalMoves }: Sight<UnoExpressTypes>, random: Random): UnoExpressMove {
  const plays = legalMoves.filter((move) => move.type === 'play');
  if (plays.length === 0) return at(legalMoves, 0);
  const { card } = random.pick(plays);
  const held = view.hand?.map(colorOf) ?? [];
  const ways = plays.filter((move) => move.card === card);
  return pickBest(ways, ({ color }) => held.filter((other) => other === color).length, random);
}

function expert(sight: Sight<UnoExpressTypes>, random: Random): UnoExpressMove {
  const { seat, view, legalMoves } = sight;
  if (legalMoves.length === 1) return at(legalMoves, 0);

  const unseen = unseenCards(view);
  const rivalIn = (other: number): Rival => ({ unseen, hand: guessHand(sight, other, unseen) });
  const next = seatAfter(seat, view.handSizes.length, view.withdrawn);
  const afterNext = seatAfter(next, view.handSizes.length, view.withdrawn);
  const usualRival = rivalIn(next);
  const rivalAfterSkip = afterNext === seat ? usualRival : rivalIn(afterNext);

  const worth = (plan: Plan): number => {
    if (plan.hand.length === 0) return Infinity;
    const prospects = prospectsOf(plan, plan.skipping ? rivalAfterSkip : usualRival);
    return MEASURES.reduce((sum, measure) => {
      const [constant, byMine, byTheirs] = WEIGHTS[measure];
      const weight = constant + byMine / at(view.handSizes, seat) + byTheirs / at(view.handSizes, next);
      return sum + weight * prospects[measure];
    }, 0);
  };
  return pickBest(plansOf(sight), worth, random).first;
}

function pickBest<T>(choices: readonly T[], worth: (choice: T) => number, random: Random): T {
  const worths = choices.map(worth);
  const best = Math.max(...worths);
  return random.pick(choices.filter((_, index) => worths[index] === best));
}

export const bots: Bots<UnoExpressTypes> = { memory: 40, casual, expert };
