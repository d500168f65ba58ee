import { at } from '../../src/engine/at';
import { botChoice, type BotName, botTurn, playListed } from '../../src/engine/bots';
import type { Game } from '../../src/engine/game';
import { keyOf, Random } from '../../src/engine/random';
import { begin, type MatchContext, type Step } from '../../src/engine/referee';
import { rockPaperScissors } from '../../src/games/rock-paper-scissors';
import { SHAPES } from '../../src/games/rock-paper-scissors/types';
import type { Opponent } from './rock-paper-scissors-opponents';

const LABELS = ['Ada', 'Grace', 'Alan', 'Edsger'];

export interface Terms {
  seed?: string;
  options?: object;
  seats?: number;
  labels?: readonly string[];
  setups?: readonly (object | null)[];
}

export function contextOf(game: Game, { seed = 'test', options, seats = 2, ...given }: Terms): MatchContext {
  const labels = given.labels ?? LABELS.slice(0, seats);
  const none = labels.map(() => null);
  const setups = game.setups?.complete(given.setups ?? none) ?? none;
  return {
    game,
    terms: { options: { ...game.defaultOptions, ...options }, labels, setups },
    key: keyOf(seed, none),
  };
}

export interface Series extends Terms {
  seed: string;
  matches: number;
  /** The seat of the bot on trial. Without it, the bot takes each seat in turn. */
  seat?: number;
}

/** The shares of a series that `bot` wins and loses, with `rival` in every other seat. */
export function sharesOf(
  game: Game,
  bot: BotName,
  rival: BotName,
  series: Series,
): { won: number; lost: number } {
  const { seed, matches, seats = 2 } = series;
  let won = 0;
  let lost = 0;
  for (let number = 0; number < matches; number++) {
    const seat = series.seat ?? number % seats;
    const bots = Array.from({ length: seats }, (_, other) => (other === seat ? bot : rival));
    const winner = winnerOf(contextOf(game, { ...series, seed: `${seed}-${number}` }), bots);
    if (winner === seat) won++;
    else if (winner !== null) lost++;
  }
  return { won: won / matches, lost: lost / matches };
}

function winnerOf(context: MatchContext, bots: readonly BotName[]): number | null {
  const steps: Step[] = [];
  let position = begin(context);
  while (!position.ending) {
    const played = botTurn(context, position, bots, steps);
    if (!played) throw new Error('No bot would move in a match of bots.');
    position = played.position;
    steps.push(played.step);
  }
  return position.ending.winner;
}

/** The bot's wins less its losses in one match of Rock Paper Scissors. */
export function netAgainst(opponent: Opponent, bot: BotName, seed: string, rounds = 1000): number {
  const game: Game = rockPaperScissors;
  const context = contextOf(game, { seed, options: { rounds } });
  const random = new Random(context.key, 'opponent');
  const thrown: number[][] = [[], []];
  const steps: Step[] = [];
  let position = begin(context);
  while (!position.ending) {
    const seat = at(position.awaiting, 0);
    const move =
      seat === 0
        ? at(game.legalMoves(position.state, 0), opponent(at(thrown, 0), at(thrown, 1), random))
        : botChoice(context, position, 1, bot, steps);
    at(thrown, seat).push(SHAPES.findIndex((shape) => 'shape' in move && move.shape === shape));
    const played = playListed(context, position, seat, move, 'bot');
    position = played.position;
    steps.push(played.step);
  }
  const scores = game.scores(position.state);
  return at(scores, 1) - at(scores, 0);
}
