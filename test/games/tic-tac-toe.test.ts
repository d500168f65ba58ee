import { BOARDS } from '../../src/games/tic-tac-toe/board';
import { Match } from './match';

const basic = (terms = {}) => new Match('tic-tac-toe', terms);
const advanced = () => basic({ options: { level: 'advanced' } });
const { setups } = basic().game;

/** Walks the tree of moves layer by layer. Each position is expanded once, and carries its number of ways there. */
function census({ game, state: empty, context }, depth) {
  const counts = { sequences: [], endings: [], winners: { 0: 0, 1: 0, null: 0 }, positions: 1 };
  let layer = [{ state: empty, ways: 1 }];
  for (let length = 0; length < depth; length++) {
    const next = new Map();
    for (const { state, ways } of layer) {
      for (const move of game.legalMoves(state)) {
        const after = game.play(state, length % 2, move, context.terms).state;
        const key = after.marks.join();
        next.set(key, { state: after, ways: ways + (next.get(key)?.ways ?? 0) });
      }
    }
    const total = (nodes) => nodes.reduce((sum, { ways }) => sum + ways, 0);
    const nodes = [...next.values()].map((node) => ({ ...node, ...game.progress(node.state) }));
    const ended = nodes.filter((node) => !node.awaiting);
    for (const { winner, ways } of ended) counts.winners[winner] += ways;
    counts.sequences.push(total(nodes));
    counts.endings.push(total(ended));
    counts.positions += nodes.length;
    layer = nodes.filter((node) => node.awaiting);
  }
  return { ...counts, open: layer };
}

describe('the known counts', () => {
  test('of the small board', () => {
    expect(BOARDS.basic.lines).toHaveLength(8);
    expect(census(basic(), 9)).toMatchObject({
      sequences: [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872],
      winners: { 0: 131184, 1: 77904, null: 46080 },
      positions: 5478,
    });
  });

  test('of the large board', () => {
    const match = advanced();
    const { sequences, endings, open } = census(match, 5);
    const sixth = open.reduce((sum, { state, ways }) => sum + ways * match.game.legalMoves(state).length, 0);
    expect(BOARDS.advanced.lines).toHaveLength(24);
    expect([...sequences, sixth]).toEqual([16, 240, 3360, 43680, 524160, 5518656]);
    expect(endings).toEqual([0, 0, 0, 0, 22464]);
  });

  test('of full large boards without a line', () => {
    const ownerOf = (board, square) => (board >> square) & 1;
    const isLine = (board, [a, b, c]) =>
      (ownerOf(board, a) + ownerOf(board, b) + ownerOf(board, c)) % 3 === 0;
    const drawn = [...Array(2 ** 16).keys()]
      .filter((board) => !BOARDS.advanced.lines.some((line) => isLine(board, line)))
      .filter((board) => board.toString(2).replaceAll('0', '').length === 8);
    expect(drawn).toHaveLength(18);
  });
});

describe('on the large board', () => {
  test.each([
    ['with a gap in a row', 'a1 a3 b1 c4 d1'],
    ['with a gap in a diagonal', 'a1 a3 b2 c1 d4'],
    ['wrapped round an edge', 'c1 a4 d1 c4 a2'],
    ['on a diagonal wrapped round an edge', 'c1 a1 d2 c4 a4'],
    ['on the other diagonal wrapped round an edge', 'b1 a4 a2 c4 d2'],
  ])('three marks %s do not win', (_, moves) => {
    expect(advanced().playAll(...moves.split(' ')).ending).toBeNull();
  });

  test('a short diagonal wins, and scores 1', () => {
    const match = advanced().playAll('a1', 'd2', 'a2', 'c3', 'd4', 'b4');
    expect(match.ending.winner).toBe(1);
    expect(match.scores).toEqual([0, 1]);
    expect(match.view().line).toEqual([1, 2, 3].map((row) => ({ row, column: 4 - row })));
  });

  test('a full board with no line is a draw', () => {
    const match = advanced().playAll(...'b1 a1 d1 c1 a2 c2 b2 d2 c3 a3 d3 b3 a4 c4 b4 d4'.split(' '));
    expect(match.ending).toEqual({ winner: null, reason: 'played-out', winners: [], places: [1, 1] });
    expect(match.scores).toEqual([0, 0]);
  });
});

describe('a move', () => {
  test('is typed as its column and then its row', () => {
    expect(basic().play('b1').move).toEqual({ type: 'place', row: 0, column: 1 });
  });

  test.each(['z9', 'd1', 'a4', 'a0', 'a10', { type: 'place', row: -1, column: 0 }])(
    'to %j is off the board',
    (move) => {
      expect(basic().attempt(move)).toEqual({
        reason: 'off-board',
        detail: expect.stringContaining('a1 to c3'),
      });
    },
  );

  test('to a marked square is refused, with the empty ones listed row by row', () => {
    expect(basic().playAll('b2', 'a1').attempt('b2')).toEqual({
      reason: 'square-taken',
      detail: 'b2 is taken. Choose an empty square: b1, c1, a2, c2, a3, b3, c3.',
    });
  });
});

describe('a symbol', () => {
  const scotland = '\u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}';
  const wales = '\u{1F3F4}\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}';
  const pair = (...symbols) => symbols.map((symbol) => symbol && { symbol });

  test.each(['x', '✓', '7', '#', '漢', 'e\u0301', '❤️', '👍🏽', '👨‍👩‍👧‍👦', '🇳🇴', '1️⃣', scotland])(
    'may be %s',
    (symbol) => {
      expect(setups.check({ symbol })).toBeNull();
    },
  );

  test.each([
    '',
    'XO',
    'X ',
    '🙂🙂',
    ' ',
    '\n',
    '\0',
    '\u00a0',
    '\u200b',
    '\u3164',
    '\u2800',
    '\u0301',
    '\ud83d',
  ])('may not be %j', (symbol) => {
    expect(setups.check({ symbol })).toMatchObject({ field: 'symbol' });
  });

  test.each([
    ['x', 'X', true],
    ['\u00e9', 'E\u0301', true],
    ['X', 'X\u200d', true],
    ['O', '0', false],
    ['X', null, false],
    [scotland, wales, false],
  ])('%j against %j clashes: %p', (first, second, clashes) => {
    expect(setups.clash(pair(first, second)) !== null).toBe(clashes);
  });

  test.each([
    { given: [null, null], completed: ['X', 'O'] },
    { given: [null, 'x'], completed: ['O', 'x'] },
    { given: ['O', null], completed: ['O', 'X'] },
    { given: ['✓', null], completed: ['✓', 'X'] },
  ])('left out is the first free one of X and O: $given', ({ given, completed }) => {
    expect(setups.complete(pair(...given))).toEqual(pair(...completed));
    expect(setups.complete(pair(...completed))).toEqual(pair(...completed));
  });

  test('that is wide keeps the grid square', () => {
    const match = basic({ setups: pair('🙂', null) }).playAll('a1', 'b1', 'b2', 'a3', 'c3');
    expect(match.positionText().split('\n')).toEqual([
      '   a    b    c',
      '1  🙂 | X  |',
      '  ----+----+----',
      '2     | 🙂 |',
      '  ----+----+----',
      '3  X  |    | 🙂',
      '',
      'Player 1 (🙂): Ada',
      'Player 2 (X): Grace',
      'Three in a row: a1 b2 c3',
    ]);
  });
});
