import { BOARDS } from '../../src/games/tic-tac-toe/board';
import { Solver } from '../../src/games/tic-tac-toe/solver';

const WIN = 100;
const squares = Array.from({ length: 16 }, (_, index) => 1 << index);
const lines = BOARDS.advanced.lines.map(([a, b, c]) => squares[a] | squares[b] | squares[c]);
const hasLine = Array.from({ length: 2 ** 16 }, (_, marks) => lines.some((line) => (marks & line) === line));
const emptyOf = (mover, other) => squares.filter((square) => !((mover | other) & square));
const values = new Map();

/** By trying every move: above 0 if the mover wins and below if it loses, the sooner the larger. */
function valueOf(mover, other) {
  if (hasLine[other]) return -WIN;
  const empty = emptyOf(mover, other);
  if (empty.length === 0) return 0;
  if (empty.some((square) => hasLine[mover | square])) return WIN - 1;
  const key = (mover << 16) | other;
  if (!values.has(key)) {
    const best = Math.max(...empty.map((square) => -valueOf(other, mover | square)));
    values.set(key, best - Math.sign(best));
  }
  return values.get(key);
}

test('going second on the large board the solver punishes every mistake, over every line of play', () => {
  const solver = new Solver(BOARDS.advanced);
  const met = new Set();
  const wrong = [];
  let punished = 0;

  function afterEachMoveOf(theirs, mine) {
    for (const square of emptyOf(theirs, mine)) reply(mine, theirs | square);
  }

  function reply(mine, theirs) {
    if (hasLine[theirs] || met.has((mine << 16) | theirs)) return;
    met.add((mine << 16) | theirs);
    const empty = emptyOf(mine, theirs);
    const worths = empty.map((square) => -valueOf(theirs, mine | square));
    const best = empty.filter((_, index) => worths[index] === Math.max(...worths));
    if (solver.bestMoves(mine, theirs) !== best.reduce((set, square) => set | square))
      wrong.push({ mine, theirs });
    if (Math.max(...worths) > 0) punished++;
    for (const square of best) if (!hasLine[mine | square]) afterEachMoveOf(theirs, mine | square);
  }

  afterEachMoveOf(0, 0);
  expect(wrong).toEqual([]);
  expect(punished).toBeGreaterThan(1000);
});
