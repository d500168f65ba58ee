// Prints the tables of docs/bots.md. Every match is seeded, so any machine gets the same figures.
// The arguments are a seed, and some text to print only the rows that have it in their game's name.
import type { BotName } from '../src/engine/bots';
import type { Game } from '../src/engine/game';
import { battleArena } from '../src/games/battle-arena';
import { ticTacToe } from '../src/games/tic-tac-toe';
import { unoExpress } from '../src/games/uno-express';
import { type Opponent, OPPONENTS } from '../test/games/rock-paper-scissors-opponents';
import { netAgainst, type Series, sharesOf } from '../test/games/trials';
import { printHeading, printRow } from './support/report';

const SEED = process.argv[2] ?? 'strength-table';
const ONLY = process.argv[3]?.toLowerCase() ?? '';
const RPS_MATCHES = 8;
/** Standard errors in a 95% margin: for a large sample, and Student's t for a sample of RPS_MATCHES. */
const Z_95 = 1.96;
const T_95 = 2.365;

const EXPERT = 'bot:expert';
const CASUAL = 'bot:casual';
const RANDOM = 'bot:random';

function percentage(share: number, matches: number): string {
  // A share of none or all has no spread to estimate a margin from.
  if (share === 0 || share === 1) return `${100 * share}%`;
  const margin = Z_95 * Math.sqrt((share * (1 - share)) / matches);
  return `${(100 * share).toFixed(1)}% ± ${(100 * margin).toFixed(1)}`;
}

function printSeries(
  name: string,
  game: Game,
  bot: BotName,
  rival: BotName,
  series: Omit<Series, 'seed'>,
): void {
  if (!name.toLowerCase().includes(ONLY)) return;
  const { won, lost } = sharesOf(game, bot, rival, { ...series, seed: SEED });
  const shares = [won, lost].map((share) => percentage(share, series.matches));
  printRow(name, bot, rival, series.matches.toLocaleString('en'), ...shares);
}

function printPairings(name: string, game: Game, series: Omit<Series, 'seed'>): void {
  printSeries(name, game, EXPERT, RANDOM, series);
  printSeries(name, game, CASUAL, RANDOM, series);
  printSeries(name, game, EXPERT, CASUAL, series);
}

function meanNet(opponent: Opponent, bot: BotName): string {
  const nets = Array.from({ length: RPS_MATCHES }, (_, number) =>
    netAgainst(opponent, bot, `${SEED}-${number}`),
  );
  const mean = nets.reduce((sum, net) => sum + net) / nets.length;
  const variance = nets.reduce((sum, net) => sum + (net - mean) ** 2, 0) / (nets.length - 1);
  const margin = T_95 * Math.sqrt(variance / nets.length);
  return `${Math.round(mean)} ± ${Math.ceil(margin)} (${Math.min(...nets)})`;
}

printHeading('Shares of matches, with 95% margins', 'Game', 'Bot', 'Against', 'Matches', 'Won', 'Lost');
printPairings('Tic-tac-toe 3 x 3', ticTacToe, { matches: 10_000 });
for (const [seat, order] of ['first', 'second'].entries()) {
  printPairings(`Tic-tac-toe 4 x 4, going ${order}`, ticTacToe, {
    matches: 5000,
    seat,
    options: { level: 'advanced' },
  });
}
printPairings('UNO Express, 2 seats', unoExpress, { matches: 20_000 });
for (const seats of [3, 4])
  printPairings(`UNO Express, ${seats} seats`, unoExpress, { matches: 3000, seats });
for (const mode of ['teams', 'duels']) {
  printSeries(`Battle Arena ${mode}, going first`, battleArena, RANDOM, RANDOM, {
    matches: 20_000,
    seat: 0,
    options: { mode },
  });
}

if ('rock paper scissors'.includes(ONLY)) {
  printHeading(
    `Rock Paper Scissors: wins less losses in 1,000 rounds. Mean of ${RPS_MATCHES} matches, 95% margin (worst match)`,
    'Opponent',
    EXPERT,
    CASUAL,
  );
  for (const [name, opponent] of Object.entries(OPPONENTS)) {
    printRow(name, meanNet(opponent, EXPERT), meanNet(opponent, CASUAL));
  }
}
