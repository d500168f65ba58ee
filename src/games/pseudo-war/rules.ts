import { at } from '../../engine/at';
import type { Played, Terms } from '../../engine/game';
import type { Random } from '../../engine/random';
import type { ContinueMove } from '../../engine/shapes';
import { emptyTally, seatWithMore, tallied, type Tally } from '../tally';
import type { PseudoWarRound, PseudoWarTypes, PseudoWarView } from './types';

export const HIGHEST_NUMBER = 52;

export interface State {
  tally: Tally;
  lastRound: PseudoWarRound | null;
}

export function start({ options }: Terms<PseudoWarTypes>): State {
  return { tally: emptyTally(options.rounds), lastRound: null };
}

export function drawNumber(random: Random): number {
  return 1 + random.below(HIGHEST_NUMBER);
}

export function play(
  state: State,
  _seat: number,
  _move: ContinueMove,
  { labels }: Terms<PseudoWarTypes>,
  random: Random,
): Played<PseudoWarTypes, State> {
  const numbers = [drawNumber(random), drawNumber(random)];
  const winner = seatWithMore(numbers);
  const draws = labels.map((label, seat) => `${label} gets ${at(numbers, seat)}`).join(', ');
  const text = `${draws}: ${winner === null ? 'a tie' : `${at(labels, winner)} wins the round`}`;
  return {
    state: { tally: tallied(state.tally, winner), lastRound: { numbers, winner } },
    events: [{ type: 'round-played', text, numbers, winner }],
    roundWinner: winner,
  };
}

export function view({ tally, lastRound }: State): PseudoWarView {
  return { scores: tally.scores, ties: tally.ties, lastRound };
}
