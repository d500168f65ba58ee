// A game whose picture has every kind of cell, and fails at the third move.
const COLORS = ['red', 'yellow', 'green', 'blue', 'purple', 'black', 'grey', 'white'];
const MARKUP = '<img src=x>';

export default {
  id: 'sampler',
  name: 'Sampler',
  rulesVersion: 1,
  summary: 'Tap or pass.',
  help: 'The fourth move ends the match.',
  notation: 'Type tap or pass.',
  seats: { min: 2, max: 2 },
  ranking: 'wins',
  defaultOptions: {},
  schemas: {
    options: { type: 'object' },
    move: { type: 'object', properties: { type: { enum: ['tap', 'pass'] } }, required: ['type'] },
    view: { type: 'object' },
    event: { type: 'object' },
  },
  start: () => ({ moves: 0 }),
  legalMoves: () => [{ type: 'tap' }, { type: 'pass' }],
  play: ({ moves }) => ({ state: { moves: moves + 1 }, events: [] }),
  progress: ({ moves }) => (moves < 4 ? { awaiting: [moves % 2], round: 1 } : { winner: null }),
  scores: () => [0, 0],
  view: (state) => state,
  parse: (type) => ({ type }),
  text: { position: ({ view }) => `${view.moves} moves so far` },
  picture({ view }) {
    if (view.moves === 2) return { grids: 'none' };
    const each = (cell) => COLORS.map((color) => ({ color, ...cell }));
    const chequered = COLORS.map((_, x) => ({
      shape: 'disc',
      color: 'white',
      background: x % 2 ? 'grey' : 'green',
    }));
    const odd = [
      { text: 'Tap', move: { type: 'tap' } },
      null,
      {},
      { text: 'X', marked: true },
      { text: 2048 },
    ];
    return {
      grids: [
        { title: MARKUP, rows: [each({ shape: 'disc' }), each({ text: '7' }), chequered, odd] },
        {
          title: 'Cards',
          rows: [[...each({ shape: 'card', text: '+2' }), { shape: 'card', color: 'blue' }]],
        },
        { title: 'Wide', background: 'yellow', rows: [Array(19).fill({ shape: 'disc', color: 'black' })] },
      ],
      caption: MARKUP,
    };
  },
};
