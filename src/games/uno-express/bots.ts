import { at } from '../../engine/at';
import type { Bots, Sight } from '../../engine/game';
import type { Random } from '../../engine/random';
import { colorOf } from './cards';
import { plansOf } from './plans';
import { outlookOf, prospectsOf } from './prospects';
import type { UnoExpressMove, UnoExpressTypes } from './types';
import { WEIGHTS } from './weights';
import { pressuresOf, ratesOf, seatsInPlay, type Weights, worthOf } from './worth';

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
  return bestMove(WEIGHTS[seatsInPlay(sight.view)], sight, random);
}

/** The first move of the plan that these weights rate highest. */
export function bestMove(weights: Weights, sight: Sight<UnoExpressTypes>, random: Random): UnoExpressMove {
  if (sight.legalMoves.length === 1) return at(sight.legalMoves, 0);
  const plans = plansOf(sight);
  const winning = plans.filter(({ hand }) => hand.length === 0);
  if (winning.length > 0) return random.pick(winning).first;

  const outlook = outlookOf(sight);
  const rates = ratesOf(weights, pressuresOf(sight));
  return pickBest(plans, (plan) => worthOf(prospectsOf(plan, outlook), rates), random).first;
}

function pickBest<T>(choices: readonly T[], worth: (choice: T) => number, random: Random): T {
  const worths = choices.map(worth);
  const best = Math.max(...worths);
  return random.pick(choices.filter((_, index) => worths[index] === best));
}

export const bots: Bots<UnoExpressTypes> = { memory: 40, casual, expert };
