import { at } from '../../src/engine/at';
import { playListed, sightOf } from '../../src/engine/bots';
import type { Sight } from '../../src/engine/game';
import { Random } from '../../src/engine/random';
import { begin, type Step } from '../../src/engine/referee';
import { unoExpress } from '../../src/games/uno-express';
import { bestMove, bots } from '../../src/games/uno-express/bots';
import type { UnoExpressMove, UnoExpressTypes } from '../../src/games/uno-express/types';
import type { Seats, Weights } from '../../src/games/uno-express/worth';
import { contextOf } from '../../test/games/trials';

export type Player = (sight: Sight<UnoExpressTypes>, random: Random) => UnoExpressMove;

export const expertWith =
  (weights: Weights): Player =>
  (sight, random) =>
    bestMove(weights, sight, random);

export interface Rival {
  name: string;
  /** Its share of the matches, in tenths. */
  tenths: number;
  /** `null` plays at random, and needs no sight. */
  player: Player | null;
}

/** How many kinds `mixWith` has. */
export const RIVALS = 3;

/** The opponents that weights are fitted and judged against. */
export function mixWith(expert: Weights): Rival[] {
  return [
    { name: 'random', tenths: 7, player: null },
    { name: 'casual', tenths: 2, player: bots.casual },
    { name: 'expert', tenths: 1, player: expertWith(expert) },
  ];
}

/** Whether `player` wins match `number` of a series. It takes each seat in turn, and `rival` has the others. */
export function wins(player: Player, rival: Rival, seats: Seats, seed: string, number: number): boolean {
  const context = contextOf(unoExpress, { seed: `${seed}-${number}`, seats });
  const own = number % seats;
  // A stream for each side, so that two players meet the same luck for as long as they play alike.
  const [mine, theirs] = [new Random(context.key, 'player'), new Random(context.key, 'rivals')];
  const steps: Step[] = [];
  let position = begin(context);
  while (!position.ending) {
    const seat = at(position.awaiting, 0);
    const [mover, random] = seat === own ? [player, mine] : [rival.player, theirs];
    const legal = context.game.legalMoves(position.state, seat);
    let move = at(legal, 0);
    // The engine knows no game's types, and this context is UNO's.
    if (legal.length > 1 && mover)
      move = mover(sightOf(context, position, seat, 'bot:expert', steps) as Sight<UnoExpressTypes>, random);
    else if (legal.length > 1) move = random.pick(legal);
    const played = playListed(context, position, seat, move, 'bot');
    position = played.position;
    steps.push(played.step);
  }
  return position.ending.winner === own;
}
