import { at } from '../../engine/at';
import type { GameText, Scene } from '../../engine/game';
import { padded, widthOf } from '../../engine/prose';
import { columnName, squareName } from './notation';
import type { TicTacToeTypes } from './types';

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
