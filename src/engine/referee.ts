import { at } from './at';
import type { AnyMove, Emitted, Ending, Game, Illegal, Played, Table } from './game';
import { Random } from './random';
import type { ResignMove, SeatResignedEvent } from './shapes';

export type Mover = 'player' | 'bot' | 'clock';

/** All that decides a match, its moves aside. */
export interface Contest {
  game: Game;
  table: Table;
  /** From `keyOf`. */
  key: Buffer;
}

/** Where a match stands: the game's own state, and what the referee counts for every game. Plain JSON. */
export interface Position {
  state: unknown;
  turn: number;
  /** The round of the next move; after the end, of the last one. */
  round: number;
  moveCount: number;
  awaiting: number[];
  /** The seats that have ever moved. */
  moved: number[];
  resigned: number[];
  ending: Ending | null;
}

/** A move that was made, secrets included. Show it only through `seenBy`. */
export interface Step {
  number: number;
  turn: number;
  round: number;
  seat: number;
  by: Mover;
  move: AnyMove;
  events: Emitted[];
  roundWinner: number | null;
}

export interface Advance {
  position: Position;
  step: Step;
}

export const RESIGN: ResignMove = { type: 'resign' };

export function begin({ game, table, key }: Contest): Position {
  const state = game.start(table, new Random(key, 'rules:0'));
  const progress = game.progress(state);
  if ('winner' in progress) throw new Error(`${game.id} ended before its first move.`);
  return { state, turn: 1, moveCount: 0, moved: [], resigned: [], ending: null, ...progress };
}

/** Plays a well-formed move for an awaited seat. */
export function play(
  contest: Contest,
  position: Position,
  seat: number,
  move: AnyMove,
  by: Mover,
): Advance | Illegal {
  const random = new Random(contest.key, `rules:${position.moveCount + 1}`);
  const played = contest.game.play(position.state, seat, move, contest.table, random);
  return 'reason' in played ? played : advance(contest.game, position, { seat, move, by }, played);
}

/** Takes a seat out of the match, whether or not it is awaited. The last seat left wins. */
export function resign({ game, table }: Contest, position: Position, seat: number, by: Mover): Advance {
  const resigned = [...position.resigned, seat];
  const left = seatsInPlay(table, { resigned });
  const label = at(table.labels, seat);
  const text = by === 'clock' ? `${label} runs out of time` : `${label} resigns`;
  const event: SeatResignedEvent = { type: 'seat-resigned', text, seat };
  const made = { seat, move: RESIGN, by };

  if (left.length > 1) {
    if (!game.withdraw) throw new Error(`${game.id} has more than two seats but cannot withdraw one.`);
    const state = game.withdraw(position.state, seat);
    const sealed = !position.awaiting.includes(seat);
    return advance(game, { ...position, resigned }, made, { state, events: [event], sealed });
  }
  const last = advance(game, { ...position, resigned }, made, { state: position.state, events: [event] });
  const ending: Ending = { winner: at(left, 0), reason: by === 'clock' ? 'timeout' : 'resignation' };
  return { step: last.step, position: { ...last.position, awaiting: [], ending } };
}

export function seatsInPlay(table: Table, { resigned }: Pick<Position, 'resigned'>): number[] {
  return [...table.labels.keys()].filter((seat) => !resigned.includes(seat));
}

function advance(
  game: Game,
  before: Position,
  { seat, move, by }: Pick<Step, 'seat' | 'move' | 'by'>,
  { state, events, roundWinner = null, sealed = false }: Played,
): Advance {
  const progress = game.progress(state);
  const over = 'winner' in progress;
  const number = before.moveCount + 1;
  return {
    step: { number, turn: before.turn, round: before.round, seat, by, move, events, roundWinner },
    position: {
      state,
      turn: sealed ? before.turn : before.turn + 1,
      round: over ? before.round : progress.round,
      moveCount: number,
      awaiting: over ? [] : progress.awaiting,
      moved: before.moved.includes(seat) ? before.moved : [...before.moved, seat],
      resigned: before.resigned,
      ending: over ? { winner: progress.winner, reason: 'played-out' } : null,
    },
  };
}

/** In a draw, a seat that resigned earlier has still lost. */
export function outcomeOf(seat: number, { winner }: Ending, { resigned }: Position): 'win' | 'loss' | 'draw' {
  if (seat === winner) return 'win';
  return winner === null && !resigned.includes(seat) ? 'draw' : 'loss';
}

/** Whether a forfeit by these seats aborts the match: nobody wins against one who never came, or when all have left. */
export function forfeitAborts(table: Table, position: Position, late: readonly number[]): boolean {
  return (
    late.some((seat) => !position.moved.includes(seat)) || late.length === seatsInPlay(table, position).length
  );
}
