// The bots of a game that has a `disguise` and no `bots`. This file alone sees the real match, and keeps it from the rest.
import { at } from '../at';
import type { AnyMove, Game } from '../game';
import { FastRandom, Random } from '../random';
import { begin, GameFault, type MatchContext, playAgain, type Position, RESIGN, type Step } from '../referee';
import { Model } from './model';
import { type Root, Tree } from './tree';

/** What the expert spends on a move, unless the game has `searchSteps`. A step is about one call of `play`. */
export const SEARCH_STEPS = { usual: 200_000, most: 5_000_000 };
/** The casual bot has this share of the expert's steps, and makes one move in this many without looking. */
const CASUAL = { share: 1 / 200, lapseEvery: 3 };

/** One move to be searched for. Plain data, as it may go to another thread. */
export interface Question {
  position: Position;
  seat: number;
  casual: boolean;
  /** From `movesToReplay`. */
  past: readonly Pick<Step, 'turn' | 'seat' | 'by' | 'move'>[];
}

export interface Answer {
  move: AnyMove;
  /** How many it took, which is fewer than it had if the result was proven. */
  steps: number;
}

/** All the moves of the match if this turn has sealed ones, since the search must start from before them. Else none. */
export function movesToReplay({ turn }: Position, steps: readonly Step[]): Question['past'] {
  if (steps.at(-1)?.turn !== turn) return [];
  return steps.map(({ turn, seat, by, move }) => ({ turn, seat, by, move }));
}

export function stepsFor({ searchSteps = SEARCH_STEPS.usual }: Game, casual: boolean): number {
  return casual ? Math.ceil(searchSteps * CASUAL.share) : searchSteps;
}

/** It may pause wherever it yields, and gives the same answer however often it does. */
export function* search(context: MatchContext, question: Question): Generator<void, Answer> {
  const { game, terms, key } = context;
  const { position, seat, casual } = question;
  const stream = new Random(key, `bot:${position.moveCount + 1}`);
  const model = new Model(game, terms, position.resigned, new FastRandom(stream));
  const legalMoves = model.legalMoves(position.state, seat);
  if (legalMoves.length === 1) return { move: at(legalMoves, 0), steps: 0 };
  if (casual && stream.below(CASUAL.lapseEvery) === 0) return { move: stream.pick(legalMoves), steps: 0 };

  const { state: real, earlier } = yield* startOfTurn(context, question);
  const random = new OrderBlindRandom(stream);
  // On a copy, in case the game changes the state that it is given.
  const state = game.disguise?.(JSON.parse(JSON.stringify(real)), seat, random);
  if (state === undefined) throw new GameFault(game.id, 'disguise', 'disguise must return a state');

  const steps = stepsFor(game, casual);
  model.stepsLeft = steps;
  const move = yield* new Tree(model, { seat, legalMoves, state, earlier }, random.draws === 0).search();
  return { move, steps: Math.ceil(steps - model.stepsLeft) };
}

/** The state before the turn's sealed moves, and those moves as the seat knows them. */
function* startOfTurn(
  context: MatchContext,
  { position, seat: viewer, past }: Question,
): Generator<void, Pick<Root, 'state' | 'earlier'>> {
  const earlier = past
    .filter(({ turn }) => turn === position.turn)
    .map(({ seat, move }) => ({ seat, move: seat === viewer || move.type === RESIGN.type ? move : null }));
  if (earlier.length === 0) return { state: position.state, earlier };
  let before = begin(context);
  for (const step of past.slice(0, -earlier.length)) {
    before = playAgain(context, before, step).position;
    yield;
  }
  return { state: before.state, earlier };
}

/**
 * A disguise usually gathers the hidden cards and shuffles them. Sorting them first makes what comes out the same
 * wherever they lay, and so makes the bot's move the same, and not only its odds.
 */
class OrderBlindRandom extends FastRandom {
  override pick<T>(items: readonly T[]): T {
    return super.pick(sorted(items));
  }

  override shuffle<T>(items: readonly T[]): T[] {
    return super.shuffle(sorted(items));
  }
}

function sorted<T>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, json: JSON.stringify(item) }))
    .sort((a, b) => (a.json < b.json ? -1 : a.json > b.json ? 1 : 0))
    .map(({ item }) => item);
}
