// Someone else's program, which installed.system.ts only compiles. A wrong type must fail, and a right one need no cast.
import { type Game, type GameCatalog, games, type Match, MatchError, startMatch, ticTacToe } from 'parlor';

let match: Match<GameCatalog['tic-tac-toe']> = startMatch(ticTacToe, {
  seed: 'typed',
  options: { level: 'advanced' },
  seats: [{ label: 'Ada', setup: { symbol: 'A' } }, {}],
});
match = match.play({ type: 'place', row: 0, column: match.botMove('bot:expert').column }).play('d4');
export const marks: (number | null)[][] = match.view(null).board;
export const reasonOf = (error: unknown) => (error instanceof MatchError ? error.reason : undefined);
export const openings = games.map((game) => startMatch(game, { seed: 'any' }).legalMoves());

// @ts-expect-error -- a move of another game
match.play({ type: 'draw' });
// @ts-expect-error -- an option of another game
startMatch(ticTacToe, { seed: 'typed', options: { rounds: 3 } });

interface Coin {
  options: object;
  setup: object;
  view: { winner: number | null };
  move: { type: 'toss' };
  event: { type: 'tossed'; text: string };
}

const coin: Game<Coin, Coin['view']> = {
  id: 'coin',
  name: 'Coin',
  rulesVersion: 1,
  summary: 'A coin decides.',
  help: 'Toss it.',
  notation: 'Type anything.',
  seats: { min: 2, max: 2 },
  ranking: 'wins',
  defaultOptions: {},
  schemas: { options: {}, move: {}, view: {}, event: {} },
  start: () => ({ winner: null }),
  legalMoves: () => [{ type: 'toss' }],
  play: (_state, _seat, _move, _table, random) => ({ state: { winner: random.below(2) }, events: [] }),
  progress: ({ winner }) => (winner === null ? { awaiting: [0], round: 1 } : { winner }),
  scores: () => [0, 0],
  view: (state) => state,
  parse: () => ({ type: 'toss' }),
  text: { position: () => '' },
};
export const all: Game[] = [...games, coin];
export const winner: number | null = startMatch(coin, { seed: 'own' }).play({ type: 'toss' }).view(0).winner;
