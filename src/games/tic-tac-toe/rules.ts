import { at } from '../../engine/at';
import type { Illegal, Played, Progress, Terms } from '../../engine/game';
import { BOARDS, indexOf, isOnBoard, squareAt } from './board';
import { symbolsOf } from './symbols';
import { squareName } from './text';
import type { TicTacToeLevel, TicTacToeMove, TicTacToeTypes, TicTacToeView } from './types';

export interface State {
  level: TicTacToeLevel;
  /** Row by row, the seat that marked each square. */
  marks: (number | null)[];
  symbols: string[];
  win: { seat: number; line: readonly number[] } | null;
}

export function start({ options: { level }, setups }: Terms<TicTacToeTypes>): State {
  const marks = Array.from({ length: BOARDS[level].size ** 2 }, () => null);
  return { level, marks, symbols: symbolsOf(setups), win: null };
}

export function legalMoves({ level, marks }: State): TicTacToeMove[] {
  const empty = [...marks.keys()].filter((index) => marks[index] === null);
  return empty.map((index) => ({ type: 'place', ...squareAt(index, BOARDS[level].size) }));
}

export function play(
  state: State,
  seat: number,
  move: TicTacToeMove,
  { labels }: Terms<TicTacToeTypes>,
): Played<TicTacToeTypes, State> | Illegal {
  const { size, lines } = BOARDS[state.level];
  if (!isOnBoard(move, size)) {
    const range = `a1 to ${squareName({ row: size - 1, column: size - 1 })} (row and column 0 to ${size - 1})`;
    return { reason: 'off-board', detail: `That square is off the board. Choose one from ${range}.` };
  }
  const index = indexOf(move, size);
  if (state.marks[index] !== null) {
    const free = legalMoves(state).map(squareName).join(', ');
    return {
      reason: 'square-taken',
      detail: `${squareName(move)} is taken. Choose an empty square: ${free}.`,
    };
  }

  const marks = state.marks.with(index, seat);
  const line = lines.find((squares) => squares.every((square) => marks[square] === seat));
  const symbol = at(state.symbols, seat);
  const text = `${at(labels, seat)} places ${symbol} on ${squareName(move)}`;
  return {
    state: { ...state, marks, win: line ? { seat, line } : null },
    events: [{ type: 'mark-placed', text, seat, row: move.row, column: move.column, symbol }],
  };
}

export function progress({ marks, win }: State): Progress {
  if (win) return { winner: win.seat };
  const placed = marks.filter((mark) => mark !== null).length;
  if (placed === marks.length) return { winner: null };
  return { awaiting: [placed % 2], round: Math.floor(placed / 2) + 1 };
}

export function scores({ win }: State): number[] {
  return [0, 1].map((seat) => (seat === win?.seat ? 1 : 0));
}

export function view({ level, marks, symbols, win }: State): TicTacToeView {
  const { size } = BOARDS[level];
  const board = marks.slice(0, size).map((_, row) => marks.slice(row * size, (row + 1) * size));
  return { size, board, symbols, line: win ? win.line.map((index) => squareAt(index, size)) : null };
}
