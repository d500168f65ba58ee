// Prints the tables of the search in docs/bots.md. Name some parts to run only those. Every match is seeded, so any
// machine gets the same scores; times are CPU time, and are to be compared within one run.
import type { Game } from '../src/engine/game';
import { SEARCH_STEPS } from '../src/engine/search/search';
import { battleArena } from '../src/games/battle-arena';
import { pseudoWar } from '../src/games/pseudo-war';
import { rockPaperScissors } from '../src/games/rock-paper-scissors';
import { ticTacToe } from '../src/games/tic-tac-toe';
import { unoExpress } from '../src/games/uno-express';
import { readModule } from '../src/loading/load';
import { climbing, dice, hiddenHands, manyMoves, sealedBids } from '../test/games/searched-games';
import { mctsBot } from './search/peer';
import { beginner, bot, flat, type Outcome, type Player, playSeries } from './search/players';
import { printHeading, printMachine, printRow, printTarget } from './support/report';

const Z_95 = 1.96;
const COLUMNS = ['Game', 'Bot', 'Against', 'Steps', 'Matches', 'Score', 'ms a move', "Rival's ms"];

const PLAYERS = {
  expert: bot('bot:expert'),
  casual: bot('bot:casual'),
  random: bot('bot:random'),
  // The game as if it had no bots. One without a disguise hides nothing, so it gets the plainest.
  search: (context, ...rest) =>
    bot('bot:expert', { bots: undefined, disguise: context.game.disguise ?? ((state) => state) })(
      context,
      ...rest,
    ),
  'flat Monte Carlo': flat,
  beginner,
  MCTSBot: mctsBot,
} satisfies Record<string, Player>;
type Name = keyof typeof PLAYERS;

const meanOf = (values: readonly number[]): number => values.reduce((sum, one) => sum + one) / values.length;

/** The matches of one deal are not independent, so the margin is taken over the deals. */
function scoreText(shares: readonly number[], seats: number): string {
  const deals = Array.from({ length: shares.length / seats }, (_, deal) =>
    meanOf(shares.slice(deal * seats, (deal + 1) * seats)),
  );
  const mean = meanOf(deals);
  const margin = Z_95 * Math.sqrt(meanOf(deals.map((share) => (share - mean) ** 2)) / (deals.length - 1));
  return `${(100 * mean).toFixed(1)}%${margin > 0 ? ` ± ${(100 * margin).toFixed(1)}` : ''}`;
}

async function printSeries(
  game: Game,
  [player, rival]: [Name, Name],
  matches: number,
  searchSteps = SEARCH_STEPS.usual,
  options?: object,
): Promise<Outcome> {
  const series = { matches, options, seed: 'search-table' };
  const outcome = await playSeries({ ...game, searchSteps }, PLAYERS[player], PLAYERS[rival], series);
  const { shares, ms } = outcome;
  const name = [game.name, ...Object.entries(options ?? {}).map((option) => option.join(' '))].join(', ');
  printRow(name, player, rival, searchSteps, matches, scoreText(shares, game.seats.min), ms.player, ms.rival);
  return outcome;
}

async function connectFour(): Promise<Game> {
  const [game] = (await readModule('./docs/examples/connect-four.mjs')).games;
  if (!game) throw new Error('The example has no game.');
  return game;
}

const PARTS: Record<string, () => Promise<void>> = {
  async peer() {
    const { shares, ms } = await printSeries(await connectFour(), ['expert', 'MCTSBot'], 20);
    printTarget('Score in percent', 100 * meanOf(shares), 'at least', 85);
    printTarget("Time a move, in percent of MCTSBot's", (100 * ms.player) / ms.rival, 'at most', 25);
  },
  async rivals() {
    const sizes: [Game, matches: number, steps: number][] = [
      [climbing, 150, 10_000],
      [sealedBids, 100, 10_000],
      [await connectFour(), 40, 20_000],
      [dice, 100, 10_000],
      [manyMoves, 6, 50_000],
      [hiddenHands, 150, 10_000],
    ];
    for (const [game, matches, steps] of sizes) {
      await printSeries(game, ['expert', 'flat Monte Carlo'], matches, steps);
      await printSeries(game, ['expert', 'random'], Math.min(matches, 20 * game.seats.min), steps);
    }
  },
  async casual() {
    const game = await connectFour();
    for (const rival of ['random', 'beginner'] as const) await printSeries(game, ['casual', rival], 200);
  },
  async times() {
    for (const game of [sealedBids, climbing, hiddenHands, dice, manyMoves])
      await printSeries(game, ['expert', 'random'], game.seats.min);
  },
  async 'built-in'() {
    await printSeries(ticTacToe, ['search', 'expert'], 20);
    await printSeries(ticTacToe, ['search', 'expert'], 20, undefined, { level: 'advanced' });
    for (const rival of ['expert', 'random'] as const) {
      await printSeries(unoExpress, ['search', rival], 100, 5000);
      await printSeries(rockPaperScissors, ['search', rival], 40, 1000, { rounds: 25 });
    }
    for (const game of [pseudoWar, battleArena]) await printSeries(game, ['search', 'expert'], 20);
  },
};

async function main(): Promise<void> {
  printMachine();
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    const measure = PARTS[name];
    if (!measure) throw new Error(`Choose among ${Object.keys(PARTS).join(', ')}.`);
    printHeading(`The search: ${name}`, ...COLUMNS);
    await measure();
  }
}

void main();
