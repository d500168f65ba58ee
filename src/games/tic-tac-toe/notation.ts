import type { TicTacToeMove, TicTacToeSquare } from './types';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

export const notation = 'Type a column letter and a row number, such as b1. The top left square is a1.';

export function columnName(column: number): string {
  return LETTERS.charAt(column);
}

export function squareName({ row, column }: TicTacToeSquare): string {
  return `${columnName(column)}${row + 1}`;
}

/** Reads squares that are off the board too, so that the rules can say where the board ends. */
export function parse(typed: string): TicTacToeMove | null {
  if (!/^[a-z]\d{1,9}$/.test(typed)) return null;
  return { type: 'place', row: Number(typed.slice(1)) - 1, column: LETTERS.indexOf(typed.charAt(0)) };
}
