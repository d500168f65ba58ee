// boardgame.io's MCTSBot, with its defaults, as a player of the example's Connect Four.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Player } from './players';

interface Board {
  columns: number[][];
  moves: number;
  winner: number | null;
}

// boardgame.io is installed in bench/peer alone, and so has no types here.
const fromPeer = createRequire(join(__dirname, '../peer/server.js'));

function makesFour(columns: number[][], seat: number, x: number, y: number): boolean {
  const run = (dx: number, dy: number): number => {
    let count = 0;
    while (columns[x + (count + 1) * dx]?.[y + (count + 1) * dy] === seat) count++;
    return count;
  };
  const line = (dx: number, dy: number): boolean => run(dx, dy) + run(-dx, -dy) >= 3;
  return line(1, 0) || line(0, 1) || line(1, 1) || line(1, -1);
}

/** The example's rules and state, as boardgame.io's tutorial would write them. It starts from the given board. */
function connectFourFrom(board: Board): object {
  return {
    setup: () => structuredClone(board),
    turn: {
      minMoves: 1,
      maxMoves: 1,
      order: { first: () => board.moves % 2, next: ({ G }: { G: Board }) => G.moves % 2 },
    },
    moves: {
      drop({ G }: { G: Board }, x: number) {
        const seat = G.moves++ % 2;
        const height = G.columns[x]?.push(seat) ?? 0;
        if (makesFour(G.columns, seat, x, height - 1)) G.winner = seat;
      },
    },
    endIf: ({ G }: { G: Board }) =>
      G.winner !== null ? { winner: String(G.winner) } : G.moves === 42 ? { draw: true } : undefined,
  };
}

function enumerate({ columns }: Board): object[] {
  return columns.flatMap((discs, x) => (discs.length < 6 ? [{ move: 'drop', args: [x] }] : []));
}

export const mctsBot: Player = async ({ key }, { state, moveCount }, seat) => {
  // As it would be deployed: in development it checks each state, which makes it slower.
  process.env.NODE_ENV = 'production';
  const { MCTSBot } = fromPeer('boardgame.io/ai');
  const { InitializeGame } = fromPeer('boardgame.io/internal');
  const game = connectFourFrom(state as Board); // The example's state has this form.
  const seed = `${Buffer.from(key).toString('hex')}-${moveCount}-${seat}`;
  const { action } = await new MCTSBot({ game, enumerate, seed }).play(
    InitializeGame({ game, numPlayers: 2 }),
    String(seat),
  );
  return { type: 'drop', column: action.payload.args[0] + 1 };
};
