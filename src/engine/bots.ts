import type { AnyMove, Game, Sight } from './game';
import { Random } from './random';
import {
  type Advance,
  GameFault,
  type MatchContext,
  MOST_MOVES,
  type Mover,
  play,
  type Position,
  type Step,
} from './referee';
import { seenBy } from './secrecy';

export const BOT_NAMES = ['bot:random', 'bot:casual', 'bot:expert'] as const;
export type BotName = (typeof BOT_NAMES)[number];

export function isBot(name: string | null | undefined): name is BotName {
  return BOT_NAMES.some((bot) => bot === name);
}

/** How many past moves this bot must be given. */
export function memoryOf({ bots }: Game, bot: BotName): number {
  if (bot === 'bot:random' || !bots) return 0;
  return bot === 'bot:casual' ? (bots.casualMemory ?? bots.memory) : bots.memory;
}

/** The choice of `bot:random` or of the clock for the next move. */
export function randomChoice(
  { game, key }: MatchContext,
  position: Position,
  seat: number,
  by: Mover,
): AnyMove {
  return new Random(key, `${by}:${position.moveCount + 1}`).pick(movesOf(game, position, seat));
}

/** The legal moves of an awaited seat, of which there must be one. */
export function movesOf(game: Game, { state }: Position, seat: number): AnyMove[] {
  const moves = game.legalMoves(state, seat);
  if (Array.isArray(moves) && moves.length > 0) return moves;
  throw new GameFault(game.id, 'legalMoves', 'an awaited seat must have a legal move');
}

/** A bot's choice for the next move. `steps` ends with the latest move, and covers the bot's memory. */
export function botChoice(
  context: MatchContext,
  position: Position,
  seat: number,
  bot: BotName,
  steps: readonly Step[],
): AnyMove {
  const { game, key } = context;
  if (bot === 'bot:random' || !game.bots) return randomChoice(context, position, seat, 'bot');
  const sight = sightOf(context, position, seat, bot, steps);
  const random = new Random(key, `bot:${position.moveCount + 1}`);
  return bot === 'bot:casual' ? game.bots.casual(sight, random) : game.bots.expert(sight, random);
}

/** All that a bot in this seat is shown. */
export function sightOf(
  { game, terms }: MatchContext,
  position: Position,
  seat: number,
  bot: BotName,
  steps: readonly Step[],
): Sight {
  const vantage = { viewer: seat, turn: position.turn, ended: false };
  const remembered = steps.slice(Math.max(0, steps.length - memoryOf(game, bot)));
  return {
    seat,
    options: terms.options,
    view: game.view(position.state, seat, false),
    legalMoves: game.legalMoves(position.state, seat),
    history: remembered.map((step) => seenBy(step, vantage)),
  };
}

/** Plays a move that came from the list of legal moves, so that a refusal is a bug. */
export function playListed(
  context: MatchContext,
  position: Position,
  seat: number,
  move: AnyMove,
  by: Mover,
): Advance {
  const played = play(context, position, seat, move, by);
  if ('reason' in played)
    throw new GameFault(context.game.id, 'play', `a move by the ${by} was refused as ${played.reason}`);
  return played;
}

/**
 * The next bot's move, or `null` if a person is awaited or the match is over. The lowest seat goes first.
 * `bots` is by seat, with `null` for a person.
 */
export function botTurn(
  context: MatchContext,
  position: Position,
  bots: readonly (BotName | null)[],
  steps: readonly Step[],
): Advance | null {
  if (!position.awaiting.every((seat) => bots[seat])) return null;
  const seat = Math.min(...position.awaiting);
  const bot = bots[seat];
  if (!bot) return null;
  if (position.moveCount >= MOST_MOVES)
    throw new GameFault(
      context.game.id,
      'progress',
      `a match of bots had not ended after ${MOST_MOVES} moves`,
    );
  return playListed(context, position, seat, botChoice(context, position, seat, bot, steps), 'bot');
}
