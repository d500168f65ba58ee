import stringWidth from 'string-width';
import type { Schemas } from '../../sdk/types';
import { squareName } from '../../sdk/wording';
import { type Span, styled } from '../ansi';
import { askFor, choose } from '../questions';
import { labelOf, type Screen } from './screen';

const COLUMNS = 'abcdefgh';

function grid({ size, board, symbols, line }: Schemas['TicTacToeView']): Span[][] {
  const width = Math.max(1, ...symbols.map((symbol) => stringWidth(symbol)));
  const cell = (mark: string): string => ` ${mark}${' '.repeat(width - stringWidth(mark))} `;
  const square = (seat: number | null, row: number, column: number): Span => {
    if (seat === null) return cell('');
    const won = line?.some((place) => place.row === row && place.column === column);
    const text = cell(symbols[seat] ?? '?');
    return won ? styled('inverse', `[${text.slice(1, -1)}]`) : styled(seat === 0 ? 'cyan' : 'magenta', text);
  };
  const letters = [...COLUMNS.slice(0, size)];
  const rule = `  ${letters.map(() => '-'.repeat(width + 2)).join('+')}`;
  return board.flatMap((seats, row) => [
    [row === 0 ? `  ${letters.map(cell).join(' ')}` : rule],
    seats.flatMap((seat, column) => [column === 0 ? `${row + 1} ` : '|', square(seat, row, column)]),
  ]);
}

export const ticTacToe: Screen<Schemas['TicTacToeMatch']> = {
  askOptions: async (terminal) => ({
    level: await choose(terminal, 'Which level?', [
      ['Basic: 3 x 3', 'basic'],
      ['Advanced: 4 x 4, and three in a row still win', 'advanced'],
    ] as const),
  }),
  async askSetup(terminal) {
    const asked = { question: 'Your symbol, or Enter for X or O:', advice: 'Type one character or emoji.' };
    const symbol = await askFor(terminal, asked, (answer) => (answer.length <= 32 ? answer : undefined));
    return symbol ? { symbol } : undefined;
  },
  draw: (match) => [
    ...grid(match.view),
    match.view.symbols
      .map((symbol, seat) => `Player ${seat + 1} (${symbol}): ${labelOf(match, seat)}`)
      .join('   '),
  ],
  notationOf: squareName,
  prompt({ legalMoves: [move] }) {
    return `Type a square${move ? `, such as ${squareName(move)}` : ''}`;
  },
};
