import { at } from '../engine/at';
import type { AnyMove, Game, Illegal, SeenMove } from '../engine/game';
import { keyOf } from '../engine/random';
import {
  type Advance,
  begin,
  type MatchContext,
  play,
  type Position,
  RESIGN,
  resign,
  type Step,
} from '../engine/referee';
import { seenBy } from '../engine/secrecy';
import type { CheckedMatch, SeatMove, Trail } from './failure';
import { throughJson } from './json';

/** A seat, or `null` for a spectator. */
export type Viewer = number | null;

export function viewerName(viewer: Viewer): string {
  return viewer === null ? 'a spectator' : `seat ${viewer}`;
}

/** The labels are those that the library gives by default, so that a failure can be played again there. */
export function contextOf(game: Game, { seed, options, setups }: CheckedMatch): MatchContext {
  const labels = setups.map((_, seat) => `Player ${seat + 1}`);
  const terms = throughJson({ options, labels, setups: game.setups?.complete(setups) ?? setups });
  return { game, terms, key: keyOf(seed, Array(setups.length).fill(null)) };
}

/** What the referee answers to a move or a resignation. The move is a copy, as one from a request is. */
export function attempt(
  context: MatchContext,
  position: Position,
  { seat, move }: SeatMove,
): Advance | Illegal {
  return move.type === RESIGN.type
    ? resign(context, position, seat, 'player')
    : play(context, position, seat, throughJson(move), 'player');
}

/** The same for a position that may be impossible, about which a game owes us nothing: `null` unless accepted. */
export function suppose(context: MatchContext, position: Position, made: SeatMove): Advance | null {
  return unlessThrown(() => {
    const played = attempt(context, position, made);
    return 'reason' in played ? null : played;
  });
}

export function unlessThrown<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    return null;
  }
}

/** One match under the real referee, with every position that it went through. */
export class Playout {
  readonly steps: Step[] = [];
  /** One more than the steps: each step was made from the position of its own index. */
  readonly positions: Position[];
  readonly viewers: Viewer[];

  constructor(
    public context: MatchContext,
    readonly trail: Trail,
  ) {
    this.positions = [begin(context)];
    this.viewers = [null, ...context.terms.labels.keys()];
  }

  get game(): Game {
    return this.context.game;
  }

  get position(): Position {
    return at(this.positions, this.steps.length);
  }

  record({ position, step }: Advance): void {
    this.positions.push(position);
    this.steps.push(step);
    this.trail.moves.push({ seat: step.seat, move: step.move });
  }

  legalMoves(seat: number): AnyMove[] {
    return this.game.legalMoves(this.position.state, seat);
  }

  /** The latest moves, as this viewer sees them now. */
  history(viewer: Viewer, count = Infinity): SeenMove[] {
    const vantage = { viewer, turn: this.position.turn, ended: this.position.ending !== null };
    return this.steps.slice(-count).map((step) => seenBy(step, vantage));
  }
}

/** All that a match in play tells this viewer of its position. Texts are made from it, so add nothing. */
export function shownTo(game: Game, state: unknown, viewer: Viewer): object {
  const progress = game.progress(state);
  const awaited = viewer !== null && 'awaiting' in progress && progress.awaiting.includes(viewer);
  const legalMoves = awaited ? game.legalMoves(state, viewer) : [];
  return { view: game.view(state, viewer, false), progress, legalMoves };
}

/** The events of a step in a match that goes on. */
export function eventsSeen(step: Step, viewer: Viewer): object[] {
  return seenBy(step, { viewer, turn: step.turn, ended: false }).events;
}
