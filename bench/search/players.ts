// The players that the search is measured against, and the series in which they meet.
import { at } from '../../src/engine/at';
import { botChoice, type BotName, playListed } from '../../src/engine/bots';
import type { AnyMove, Game } from '../../src/engine/game';
import { isFinish } from '../../src/engine/places';
import { FastRandom, Random } from '../../src/engine/random';
import { begin, type MatchContext, type Position, type Step } from '../../src/engine/referee';
import { Model, type Shares } from '../../src/engine/search/model';
import { stepsFor } from '../../src/engine/search/search';
import { contextOf, type Terms } from '../../test/games/trials';

export type Player = (
  context: MatchContext,
  position: Position,
  seat: number,
  steps: readonly Step[],
) => AnyMove | Promise<AnyMove>;

/** One of Parlor's bots. It is shown the game with these changes. */
export function bot(name: BotName, changes: Partial<Game> = {}): Player {
  return (context, position, seat, steps) =>
    botChoice({ ...context, game: { ...context.game, ...changes } }, position, seat, name, steps);
}

function modelFor({ game, terms, key }: MatchContext, { moveCount }: Position): Model {
  return new Model(game, terms, [], new FastRandom(new Random(key, `rival:${moveCount}`)));
}

/** Flat Monte Carlo: the same steps as the expert, shared evenly among random playouts of each move. */
export const flat: Player = (context, position, seat, steps) => {
  const { game } = context;
  const model = modelFor(context, position);
  const moves = game.legalMoves(position.state, seat);
  const totals = moves.map(() => 0);
  // Like the expert, it must not see a sealed move. In these games none draws chance, or depends on another.
  let start = position;
  if (steps.at(-1)?.turn === position.turn) {
    start = begin(context);
    for (const step of steps.filter(({ turn }) => turn < position.turn))
      start = playListed(context, start, step.seat, step.move, 'bot').position;
  }
  for (model.stepsLeft = stepsFor(game, false); moves.length > 1 && model.stepsLeft > 0;) {
    const disguised = game.disguise?.(start.state, seat, model.random);
    for (const [index, move] of moves.entries())
      totals[index] = at(totals, index) + at(playout(model, model.play(disguised, seat, move).state), seat);
  }
  const best = Math.max(...totals);
  return model.random.pick(moves.filter((_, index) => totals[index] === best));
};

function playout(model: Model, start: unknown): Shares {
  for (let state = start; ;) {
    const progress = model.progress(state);
    if (isFinish(progress)) return model.sharesAt(progress);
    const seat = at(progress.awaiting, 0);
    ({ state } = model.play(state, seat, model.random.pick(model.legalMoves(state, seat))));
  }
}

/** A beginner at a game of two: wins at once if it can, else avoids losing at once, else plays at random. */
export const beginner: Player = (context, position, seat) => {
  const model = modelFor(context, position);
  const after = (state: unknown, mover: number, move: AnyMove): unknown =>
    model.play(state, mover, move).state;
  const isOver = (state: unknown): boolean => isFinish(model.progress(state));
  const ending = (state: unknown, mover: number): AnyMove[] =>
    model.legalMoves(state, mover).filter((move) => isOver(after(state, mover, move)));
  const [win] = ending(position.state, seat);
  if (win) return win;
  const moves = model.legalMoves(position.state, seat);
  const safe = moves.filter((move) => ending(after(position.state, seat, move), 1 - seat).length === 0);
  return model.random.pick(safe.length > 0 ? safe : moves);
};

export interface Outcome {
  /** By match, the share of its rivals that the player finished ahead of. */
  shares: number[];
  /** Of CPU time for a move that had a choice. */
  ms: { player: number; rival: number };
}

/** The player takes each seat in turn on the same deal, and the rival has all the others. */
export async function playSeries(
  game: Game,
  player: Player,
  rival: Player,
  { matches, seed, ...terms }: Terms & { matches: number },
): Promise<Outcome> {
  const seats = game.seats.min;
  const spent = { player: { ms: 0, moves: 0 }, rival: { ms: 0, moves: 0 } };
  const shares: number[] = [];
  for (let number = 0; number < matches; number++) {
    const context = contextOf(game, { ...terms, seats, seed: `${seed}-${Math.floor(number / seats)}` });
    const steps: Step[] = [];
    let position = begin(context);
    while (!position.ending) {
      const seat = at(position.awaiting, 0);
      const mine = seat === number % seats;
      const before = process.cpuUsage();
      const move = await (mine ? player : rival)(context, position, seat, steps);
      const { user, system } = process.cpuUsage(before);
      const account = mine ? spent.player : spent.rival;
      if (game.legalMoves(position.state, seat).length > 1) {
        account.ms += (user + system) / 1000;
        account.moves++;
      }
      const played = playListed(context, position, seat, move, 'bot');
      position = played.position;
      steps.push(played.step);
    }
    shares.push(at(modelFor(context, position).sharesAt({ places: position.ending.places }), number % seats));
  }
  const mean = ({ ms, moves }: typeof spent.player): number => (moves === 0 ? 0 : ms / moves);
  return { shares, ms: { player: mean(spent.player), rival: mean(spent.rival) } };
}
