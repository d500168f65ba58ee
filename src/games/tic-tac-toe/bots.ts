import type { Bots, Sight } from '../../engine/game';
import type { Random } from '../../engine/random';
import { BOARDS, indexOf } from './board';
import { Solver, type Squares } from './solver';
import type { TicTacToeMove, TicTacToeTypes } from './types';

const SOLVERS = { basic: new Solver(BOARDS.basic), advanced: new Solver(BOARDS.advanced) };

/** The casual bot overlooks one threat in this many. */
const OVERSIGHT_ODDS = 4;

function marksOf({ view }: Sight<TicTacToeTypes>, seat: number): Squares {
  return view.board
    .flat()
    .reduce<Squares>((set, mark, index) => (mark === seat ? set | (1 << index) : set), 0);
}

/** Any of these squares, or any legal move if there are none. */
function pickAmong(
  squares: Squares,
  { legalMoves, view }: Sight<TicTacToeTypes>,
  random: Random,
): TicTacToeMove {
  const preferred = legalMoves.filter((move) => squares & (1 << indexOf(move, view.size)));
  return random.pick(preferred.length > 0 ? preferred : legalMoves);
}

export const bots: Bots<TicTacToeTypes> = {
  memory: 0,

  casual(sight, random) {
    const solver = SOLVERS[sight.options.level];
    const [mine, theirs] = [marksOf(sight, sight.seat), marksOf(sight, 1 - sight.seat)];
    const blocks = random.below(OVERSIGHT_ODDS) === 0 ? 0 : solver.threats(theirs, mine);
    return pickAmong(solver.threats(mine, theirs) || blocks, sight, random);
  },

  expert(sight, random) {
    const solver = SOLVERS[sight.options.level];
    return pickAmong(
      solver.bestMoves(marksOf(sight, sight.seat), marksOf(sight, 1 - sight.seat)),
      sight,
      random,
    );
  },
};
