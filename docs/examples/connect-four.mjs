// Connect Four, as a game of your own. Its one-line `disguise` is all that gives it a real opponent.
const [COLUMNS, ROWS] = [7, 6];
const MARKS = ['X', 'O'];
const COLORS = ['red', 'yellow'];
const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });
const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
const list = (items) => ({ type: 'array', items });
const DROPS = Array.from({ length: COLUMNS }, (_, index) => ({ type: 'drop', column: index + 1 }));

/** How many of this seat's discs follow the one at x, y in one direction. */
function run(columns, seat, x, y, dx, dy) {
  let count = 0;
  while (columns[(x += dx)]?.[(y += dy)] === seat) count++;
  return count;
}

function makesFour(columns, seat, x, y) {
  const line = (dx, dy) => 1 + run(columns, seat, x, y, dx, dy) + run(columns, seat, x, y, -dx, -dy);
  return line(1, 0) >= 4 || line(0, 1) >= 4 || line(1, 1) >= 4 || line(1, -1) >= 4;
}

/** The board as it stands on the table, top row first: a seat or `null` for each cell. */
const rowsOf = (columns) =>
  Array.from({ length: ROWS }, (_, row) => columns.map((discs) => discs[ROWS - 1 - row] ?? null));

export default {
  id: 'connect-four',
  name: 'Connect Four',
  rulesVersion: 1,
  summary: 'Drop discs into seven columns, and be the first with four in a line.',
  help: 'Take turns to drop a disc into a column. Four in a line win: across, up or slanting. A full board is a draw.',
  notation: 'Type a column, from 1 to 7.',
  seats: { min: 2, max: 2 },
  ranking: 'rating',
  defaultOptions: {},
  schemas: {
    options: object({}),
    move: object({ type: { const: 'drop' }, column: integer(1, COLUMNS) }),
    view: object({ columns: list(list(integer(0, 1))) }),
    event: object({ type: { const: 'dropped' }, text: { type: 'string' } }),
  },

  // Each column lists the seats whose discs are in it, from the bottom up.
  start: () => ({ columns: DROPS.map(() => []), moves: 0, winner: null }),

  legalMoves: ({ columns }) => DROPS.filter(({ column }) => columns[column - 1].length < ROWS),

  play(state, seat, { column }, { labels }) {
    const [x, y] = [column - 1, state.columns[column - 1].length];
    if (y === ROWS) return { reason: 'column-full', detail: `Column ${column} is full. Choose another.` };
    const columns = state.columns.with(x, [...state.columns[x], seat]);
    return {
      state: { columns, moves: state.moves + 1, winner: makesFour(columns, seat, x, y) ? seat : null },
      events: [{ type: 'dropped', text: `${labels[seat]} drops a disc into column ${column}` }],
    };
  },

  progress: ({ moves, winner }) =>
    winner === null && moves < COLUMNS * ROWS
      ? { awaiting: [moves % 2], round: Math.floor(moves / 2) + 1 }
      : { winner },
  scores: ({ winner }) => [0, 1].map((seat) => (seat === winner ? 1 : 0)),
  view: ({ columns }) => ({ columns }),
  // Nothing is hidden, so there is nothing to draw anew.
  disguise: (state) => state,

  // A click anywhere in a column drops a disc there. Parlor leaves out the moves that the viewer may not make.
  picture({ view: { columns }, labels }) {
    const cell = (seat, x, y) => ({
      shape: 'disc',
      color: COLORS[seat],
      marked: seat !== null && makesFour(columns, seat, x, y),
      move: DROPS[x],
    });
    const rows = rowsOf(columns).map((seats, row) => seats.map((seat, x) => cell(seat, x, ROWS - 1 - row)));
    return {
      grids: [{ background: 'blue', rows }],
      caption: `${labels[0]} has the red crosses, and ${labels[1]} the yellow rings.`,
      open: true,
    };
  },

  parse: (notation) => (/^\d+$/.test(notation) ? { type: 'drop', column: Number(notation) } : null),
  format: ({ column }) => `${column}`,
  text: {
    position: ({ view }) =>
      [
        ...rowsOf(view.columns).map((row) => row.map((seat) => MARKS[seat] ?? '.').join(' ')),
        DROPS.map(({ column }) => column).join(' '),
      ].join('\n'),
  },
};
