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
import { movesToReplay, type Question, search } from './search/search';
import { seenBy } from './secrecy';

export const BOT_NAMES = ['bot:random', 'bot:casual', 'bot:expert'] as const;
export type BotName = (typeof BOT_NAMES)[number];

export function isBot(name: string | null | undefined): name is BotName {
  return BOT_NAMES.some((bot) => bot === name);
}

/** How `bot:casual` and `bot:expert` play a game: by its own `bots`, by searching its `disguise`, or at random. */
export type BotKind = 'own' | 'search' | 'random';

export function botKindOf({ bots, disguise }: Game): BotKind {
  return bots ? 'own' : disguise ? 'search' : 'random';
}

/** A sentence or two on how a game's bots play, and what its author can add if that is at random. */
export function botsNoteOf(game: Game): string {
  const kind = botKindOf(game);
  if (kind === 'own') return "The stronger bots play by the game's own strategies.";
  if (kind === 'search') return 'The stronger bots look ahead, from only what their seat can see.';
  if (game.continueMove) return 'All bots play alike, as chance decides this game.';
  return 'All bots play this game at random. For a real opponent, its author can add `disguise`, which is `(state) => state` if nothing is hidden, or `bots`.';
}

/** Whether this seat's moves take a search, which is too long to run in one go on the thread that plays moves. */
export function searches(game: Game, bot: string | null | undefined): boolean {
  return (bot === 'bot:casual' || bot === 'bot:expert') && botKindOf(game) === 'search';
}

/** `steps` are all the moves of the match. */
export function questionOf(position: Position, seat: number, bot: BotName, steps: readonly Step[]): Question {
  return { position, seat, casual: bot === 'bot:casual', past: movesToReplay(position, steps) };
}

/** How many past moves this bot must be given. */
export function memoryOf(game: Game, bot: BotName): number {
  const { bots } = game;
  if (searches(game, bot)) return Infinity;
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
  if (searches(game, bot)) {
    const searching = search(context, questionOf(position, seat, bot, steps));
    for (;;) {
      const { done, value } = searching.next();
      if (done) return value.move;
    }
  }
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
 * The bot that moves next, or `null` if a person is awaited or the match is over. The lowest seat goes first.
 * `bots` is by seat, with `null` for a person.
 */
export function nextBot(
  { awaiting }: Position,
  bots: readonly (BotName | null)[],
): { seat: number; bot: BotName } | null {
  if (!awaiting.every((seat) => bots[seat])) return null;
  const seat = Math.min(...awaiting);
  const bot = bots[seat];
  return bot ? { seat, bot } : null;
}

/** The next bot's move, if a bot is next. `chosen` is its choice, where that was searched for elsewhere. */
export function botTurn(
  context: MatchContext,
  position: Position,
  bots: readonly (BotName | null)[],
  steps: readonly Step[],
  chosen?: AnyMove,
): Advance | null {
  const next = nextBot(position, bots);
  if (!next) return null;
  if (position.moveCount >= MOST_MOVES)
    throw new GameFault(
      context.game.id,
      'progress',
      `a match of bots had not ended after ${MOST_MOVES} moves`,
    );
  const { seat, bot } = next;
  return playListed(context, position, seat, chosen ?? botChoice(context, position, seat, bot, steps), 'bot');
}
