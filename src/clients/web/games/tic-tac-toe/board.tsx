import type { TargetedKeyboardEvent, VNode } from 'preact';
import { listed, squareName } from '../../../sdk/wording';
import { labelOf, seatName } from '../../match/seats';
import { Picture } from '../../ui/picture';
import { HintButton } from '../buttons';
import type { BoardProps } from '../screen';

const STROKES: Record<string, string> = { X: 'M28 28l44 44m0-44L28 72', O: 'M50 25a25 25 0 1 0 .1 0z' };

export function TicTacToeBoard({ match, view, controls }: BoardProps<'tic-tac-toe'>): VNode {
  const { size, board, symbols, line } = view;
  const hinted = controls?.hint?.type === 'place' && squareName(controls.hint);
  const sent = controls?.sent?.type === 'place' && squareName(controls.sent);
  const mine = symbols[match.you ?? -1];
  const winning = line?.map(squareName) ?? [];
  return (
    <>
      <div
        class="grid"
        style={{ '--size': size }}
        role="group"
        aria-label="Board"
        onKeyDown={(event) => moveFocus(event, size)}
      >
        {board.flatMap((marks, row) =>
          marks.map((seat, column) => {
            const name = squareName({ row, column });
            const symbol = seat === null ? undefined : symbols[seat];
            const move = controls && match.legalMoves.find((legal) => squareName(legal) === name);
            // A square is never `disabled`, as that would drop the focus and hide the square from the Tab key.
            return (
              <button
                class={`seat-${seat} ${winning.includes(name) ? 'winning' : ''} ${name === hinted ? 'hinted' : ''}`}
                aria-label={`${name}, ${symbol ? `${symbol}, locked` : 'empty'}`}
                aria-disabled={!move}
                onClick={() => move && controls.play(move)}
              >
                <small aria-hidden>{name}</small>
                {symbol && <Mark symbol={symbol} />}
                {name === sent && mine && (
                  <span class={`sent seat-${match.you}`}>
                    <Mark symbol={mine} />
                  </span>
                )}
              </button>
            );
          }),
        )}
        {line && (
          <Picture box={`-0.5 -0.5 ${size} ${size}`} class="line" label={`Winning line: ${listed(winning)}`}>
            <polyline points={line.map(({ row, column }) => `${column},${row}`).join(' ')} pathLength={1} />
          </Picture>
        )}
      </div>
      <ul class="symbols" aria-label="Symbols">
        {symbols.map((symbol, seat) => (
          <li class={`seat-${seat}`}>
            <Mark symbol={symbol} named />{' '}
            {[seatName(match, seat), labelOf(match, seat)].filter(Boolean).join(': ')}
          </li>
        ))}
      </ul>
      {size > 3 && !match.result && <p class="centered">Three in a row still win.</p>}
      <HintButton match={match} controls={controls} advice={hinted} />
    </>
  );
}

function Mark({ symbol, named }: { symbol: string; named?: boolean }): VNode {
  const strokes = STROKES[symbol];
  return (
    <Picture box="0 0 100 100" class="mark dealt" label={named ? symbol : undefined}>
      {strokes ? (
        <path d={strokes} />
      ) : (
        <text x="50" y="72" font-size="62">
          {symbol}
        </text>
      )}
    </Picture>
  );
}

function moveFocus(event: TargetedKeyboardEvent<HTMLDivElement>, size: number): void {
  const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size };
  const step = steps[event.key];
  if (!step) return;
  event.preventDefault();
  const squares = [...event.currentTarget.querySelectorAll('button')];
  squares[squares.findIndex((square) => square === event.target) + step]?.focus();
}
