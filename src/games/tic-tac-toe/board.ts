import type { TicTacToeLevel, TicTacToeSquare } from './types';

/** Squares are numbered row by row from 0. */
export interface Board {
  size: number;
  /** Every three adjacent squares in a row, a column or a diagonal. */
  lines: readonly (readonly number[])[];
}

const DIRECTIONS = [
  { down: 0, right: 1 },
  { down: 1, right: 0 },
  { down: 1, right: 1 },
  { down: 1, right: -1 },
];

export const BOARDS: Record<TicTacToeLevel, Board> = { basic: boardOf(3), advanced: boardOf(4) };

function boardOf(size: number): Board {
  const squares = Array.from({ length: size * size }, (_, index) => squareAt(index, size));
  const lines = squares
    .flatMap(({ row, column }) =>
      DIRECTIONS.map(({ down, right }) =>
        [0, 1, 2].map((step) => ({ row: row + step * down, column: column + step * right })),
      ),
    )
    .filter((line) => line.every((square) => isOnBoard(square, size)))
    .map((line) => line.map((square) => indexOf(square, size)));
  return { size, lines };
}

export function isOnBoard({ row, column }: TicTacToeSquare, size: number): boolean {
  return row >= 0 && row < size && column >= 0 && column < size;
}

export function indexOf({ row, column }: TicTacToeSquare, size: number): number {
  return row * size + column;
}

export function squareAt(index: number, size: number): TicTacToeSquare {
  return { row: Math.floor(index / size), column: index % size };
}
