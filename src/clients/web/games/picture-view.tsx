// Draws the picture that a game gives of itself. It is plain data, and each of its texts is shown as text.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Match, Schemas } from '../../sdk/types';
import { Picture } from '../ui/picture';
import { withBotNames } from '../words';

type Cell = Schemas['Cell'];
type Move = NonNullable<Cell['move']>;

/** Moves are compared as JSON. A cell's move is one of the legal moves, letter for letter. */
export const keyOf = (move: object | undefined): string | undefined => move && JSON.stringify(move);

/** What every grid of a picture is given. Without `onMove`, nothing can be clicked. */
interface Shared {
  seats: Match['seats'];
  onMove?(move: Move): void;
  hint?: object;
  sent?: object;
}

/** Each hue has a sign of its own, for those who cannot tell the hues apart. Black, grey and white need none. */
const SIGNS: Partial<Record<Schemas['Color'], string>> = {
  red: 'M27 27l46 46m0-46L27 73',
  yellow: 'M50 23a27 27 0 1 0 .1 0z',
  green: 'M50 22l28 49H22z',
  blue: 'M27 27h46v46H27z',
  purple: 'M50 18l28 32-28 32-28-32z',
};

const SUITS: Record<string, string> = { '♠': 'spades', '♥': 'hearts', '♦': 'diamonds', '♣': 'clubs' };
const RANKS: Record<string, string> = { J: 'jack', Q: 'queen', K: 'king', A: 'ace' };

export function PictureView({ picture, ...shared }: { picture: Schemas['Picture'] } & Shared): VNode {
  // The cell that had the focus may have gone with the move, as the last card of a hand does.
  const area = useRef<HTMLDivElement>(null);
  const moved = useRef(false);
  useEffect(() => {
    if (!moved.current || document.activeElement !== document.body) return;
    const stops = [...(area.current?.querySelectorAll<HTMLElement>('[tabindex="0"]') ?? [])];
    (stops.find(({ ariaDisabled }) => ariaDisabled === 'false') ?? stops.at(-1))?.focus({
      preventScroll: true,
    });
  }, [picture]);
  return (
    <div ref={area} class="drawing" onClick={() => (moved.current = true)}>
      {picture.grids.map((grid) => (
        <GridView grid={grid} {...shared} />
      ))}
      {picture.caption && <p>{withBotNames(picture.caption, shared.seats)}</p>}
    </div>
  );
}

/** The Tab key stops once in a grid, and the arrow keys move within it. */
function GridView({ grid, seats, onMove, hint, sent }: { grid: Schemas['Grid'] } & Shared): VNode {
  const { background, rows } = grid;
  const worded = (text?: string): string | undefined => text && withBotNames(text, seats);
  const title = worded(grid.title);
  const [focused, setFocused] = useState<string>();
  const [pointedAt, setPointedAt] = useState<string>();
  const cells = rows.flatMap((line, row) =>
    line.flatMap((cell, column) => (cell ? [{ cell, row, column }] : [])),
  );
  const idOf = ({ row, column }: { row: number; column: number }): string => `${row},${column}`;
  const stop = cells.find((one) => idOf(one) === focused) ?? cells.find(({ cell }) => cell.move) ?? cells[0];
  const isHand = rows.length === 1 && cells.every(({ cell }) => cell.shape === 'card');
  const columns = Math.max(1, ...rows.map(({ length }) => length));

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    if (!stop) return;
    const inRow = cells.filter(({ row }) => row === stop.row);
    const inColumn = cells.filter(({ column }) => column === stop.column);
    const targets: Record<string, typeof stop | undefined> = {
      ArrowLeft: inRow[inRow.indexOf(stop) - 1],
      ArrowRight: inRow[inRow.indexOf(stop) + 1],
      ArrowUp: inColumn[inColumn.indexOf(stop) - 1],
      ArrowDown: inColumn[inColumn.indexOf(stop) + 1],
      Home: inRow[0],
      End: inRow.at(-1),
    };
    if (!(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll('button')[cells.indexOf(targets[event.key] ?? stop)]?.focus();
  };

  return (
    <div class="part" role="group" aria-label={title || 'Board'}>
      {title && <h3>{title}</h3>}
      <div
        class={`cells ${isHand ? 'cards' : 'board'} ${background ? `on ${background}` : ''}`}
        style={{ '--columns': columns, '--rows': rows.length }}
        data-per-move={isHand || undefined}
        onKeyDown={onKeyDown}
        onPointerLeave={() => setPointedAt(undefined)}
      >
        {cells.map((one) => {
          const { cell, row, column } = one;
          const named = { ...cell, caption: worded(cell.caption), label: worded(cell.label) };
          const move = onMove && cell.move;
          const key = keyOf(move);
          const states = {
            marked: cell.marked,
            hinted: key && key === keyOf(hint),
            sent: key && key === keyOf(sent),
            // All the cells that make one move light up together, as a column of Connect Four does.
            pointed: key && key === pointedAt,
          };
          const where = rows.length > 1 ? `Row ${row + 1}, column ${column + 1}` : undefined;
          // A cell is never `disabled`, as that would drop the focus and hide the cell from the arrow keys.
          return (
            <button
              key={idOf(one)}
              class={['cell', ...Object.entries(states).flatMap(([name, on]) => (on ? [name] : []))].join(
                ' ',
              )}
              style={{ gridArea: `${row + 1} / ${column + 1}` }}
              aria-disabled={!move}
              tabIndex={one === stop ? 0 : -1}
              onFocus={() => setFocused(idOf(one))}
              onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setPointedAt(keyOf(cell.move))}
              onClick={() => move && onMove(move)}
            >
              <span class="unseen">{nameOf(named, where)}</span>
              <span aria-hidden class={`ground ${cell.background ? `on ${cell.background}` : ''}`}>
                <Piece key={`${cell.color} ${cell.text}`} cell={cell} />
              </span>
              {named.caption && <small aria-hidden>{named.caption}</small>}
            </button>
          );
        })}
      </div>
    </div>
  );
}

function Piece({ cell }: { cell: Cell }): VNode {
  const { shape = 'square', color, text } = cell;
  const card = playingCard(cell);
  if (card) {
    return (
      <span class={`piece is-card suited dealt ${color ?? ''}`}>
        <b>{card.rank}</b>
        <span>{card.suit}</span>
      </span>
    );
  }
  if (shape === 'card' && !text)
    return <span class={`piece is-card ${color ? `back ${color}` : 'vacant'}`} />;
  const sign = color && SIGNS[color];
  return (
    <span
      class={`piece is-${shape} ${color ? `filled dealt ${color}` : text ? '' : 'vacant'}`}
      style={{ '--letters': [...(text ?? '')].length }}
    >
      {text && <b>{text}</b>}
      {sign && (
        <Picture box="0 0 100 100" class={text ? 'sign aside' : 'sign'}>
          <path d={sign} />
        </Picture>
      )}
    </span>
  );
}

/** A card whose text is a rank and a suit, such as `10♥`. */
function playingCard({ shape, text = '' }: Cell): { rank: string; suit: string } | null {
  const [, rank, suit] = /^(\w{1,2}) ?([♠♥♦♣])$/.exec(text) ?? [];
  return shape === 'card' && rank && suit ? { rank, suit } : null;
}

/** What a screen reader says of a cell. */
export function nameOf(cell: Cell, where?: string): string {
  return [
    cell.label ?? [where, cell.caption, contentOf(cell)].filter(Boolean).join(', '),
    cell.marked && 'marked',
  ]
    .filter(Boolean)
    .join(', ');
}

function contentOf(cell: Cell): string {
  const { shape = 'square', color, text } = cell;
  const card = playingCard(cell);
  if (card) return `${RANKS[card.rank] ?? card.rank} of ${SUITS[card.suit]}`;
  if (text) return color ? `${color} ${text}` : text;
  if (!color) return 'empty';
  return shape === 'card' ? 'face-down card' : `${color} ${shape}`;
}
