import type { Sight } from '../../engine/game';
import { colorAfter, matching, penaltyOf, playsOf, skips } from './cards';
import type { Lead } from './marks';
import { type UnoExpressCard as Card, type UnoExpressMove as Move, type UnoExpressTypes } from './types';

/** Runs of cards multiply quickly, so only a hand this small is followed to its end. */
export const SMALL_HAND = 5;
const LARGE_HAND_RUN = 2;

/** One way to play until another seat moves, and where that leaves things. */
export interface Plan extends Lead {
  first: Move;
  hand: Card[];
  /** The cards that other seats must draw on the way. */
  penalty: number;
  /** Whether the plan ends on a card that skips the next seat. */
  skipping: boolean;
  /** Whether the turn has come back with nothing to play. */
  stranded: boolean;
}

/** Every plan. Between two seats a skipping card brings the turn straight back, so a plan may be a run of cards. */
export function plansOf({ view, legalMoves }: Sight<UnoExpressTypes>): Plan[] {
  const { top, color } = view;
  const hand = view.hand ?? [];
  const headToHead = view.handSizes.length - view.withdrawn.length === 2;
  const longestRun = hand.length <= SMALL_HAND ? hand.length : LARGE_HAND_RUN;

  function after(before: Plan, move: Move, run: number): Plan[] {
    if (move.type !== 'play') return [before];
    const plan: Plan = {
      first: before.first,
      hand: before.hand.toSpliced(before.hand.indexOf(move.card), 1),
      top: move.card,
      color: colorAfter(move),
      penalty: before.penalty + penaltyOf(move.card),
      skipping: skips(move.card),
      stranded: false,
    };
    if (!headToHead || !plan.skipping) return [plan];
    const next = playsOf(matching(plan.hand, plan.top, plan.color));
    if (next.length === 0) return [{ ...plan, stranded: true }];
    return run === longestRun ? [plan] : next.flatMap((followUp) => after(plan, followUp, run + 1));
  }

  return legalMoves.flatMap((first) =>
    after({ first, hand, top, color, penalty: 0, skipping: false, stranded: false }, first, 1),
  );
}
