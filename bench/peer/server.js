// boardgame.io serving tic-tac-toe on loopback. Arguments: memory | flatfile FOLDER | postgresql URL.
const { INVALID_MOVE } = require('boardgame.io/core');
const { FlatFile, Origins, Server } = require('boardgame.io/server');

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));

const game = {
  name: 'tic-tac-toe',
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place({ G, playerID }, cell) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf({ G, ctx }) {
    const won = LINES.some((line) => line.every((cell) => G.cells[cell] === ctx.currentPlayer));
    if (won) return { winner: ctx.currentPlayer };
    if (!G.cells.includes(null)) return { draw: true };
  },
};

const [store, where] = process.argv.slice(2);
const stores = {
  memory: () => undefined,
  flatfile: () => new FlatFile({ dir: where, logging: false }),
  postgresql: () => new (require('bgio-postgres').PostgresStore)(where, { logging: false }),
};

// The port goes to Node's `listen` as it is, which is the only way to name a host.
Server({ games: [game], db: stores[store](), origins: [Origins.LOCALHOST] })
  .run({ port: { port: 0, host: '127.0.0.1' } })
  .then(({ appServer }) => console.log(`serving at http://127.0.0.1:${appServer.address().port}`));
