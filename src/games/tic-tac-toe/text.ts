import { at } from '../../engine/at';
import type { GameText, Scene } from '../../engine/game';
import { padded, widthOf } from '../../engine/prose';
import type { TicTacToeMove, TicTacToeSquare, TicTacToeTypes } from './types';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

export const notation = 'Type a column letter and a row number, such as b1. The top left square is a1.';

function columnName(column: number): string {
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

function position({ view: { size, board, symbols, line }, labels }: Scene<TicTacToeTypes>): string {
  const width = Math.max(1, ...symbols.map(widthOf));
  const cells = (contents: readonly string[], between: string): string =>
    contents.map((content) => ` ${padded(content, width)} `).join(between);

  const letters = Array.from({ length: size }, (_, column) => columnName(column));
  const rule = `  ${letters.map(() => '-'.repeat(width + 2)).join('+')}`;
  const rows = board.map((marks, row) => {
    const contents = marks.map((seat) => (seat === null ? '' : at(symbols, seat)));
    return `${row + 1} ${cells(contents, '|')}`.trimEnd();
  });

  return [
    `  ${cells(letters, ' ')}`.trimEnd(),
    rows.join(`\n${rule}\n`),
    '',
    ...labels.map((label, seat) => `Player ${seat + 1} (${at(symbols, seat)}): ${label}`),
    ...(line ? [`Three in a row: ${line.map(squareName).join(' ')}`] : []),
  ].join('\n');
}

export const text: GameText<TicTacToeTypes> = { position };
