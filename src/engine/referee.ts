import { at } from './at';
import type {
  AnyMove,
  Emitted,
  EndReason,
  Game,
  Illegal,
  PlacedEnding,
  Played,
  Progress,
  Terms,
} from './game';
import { endingOf, isFinish } from './places';
import { faultText } from './prose';
import { Random } from './random';
import type { ProgramFault, ResignMove, SeatResignedEvent } from './shapes';

/** The `operator` only ever resigns a seat, by suspending or erasing its player. */
export type Mover = 'player' | 'bot' | 'clock' | 'operator';

/** All that decides a match, its moves aside. */
export interface MatchContext {
  game: Game;
  terms: Terms;
  /** From `keyOf`. */
  key: Uint8Array;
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
  /** One that an earlier release stored has only `winner` and `reason`, so read a stored match's result instead. */
  ending: PlacedEnding | null;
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

/** Bots make no move past this, so that they cannot play on for ever. The built-in games stay far below it. */
export const MOST_MOVES = 20_000;

/** A game broke its side of the `Game` interface. */
export class GameFault extends Error {
  /** Set by whoever knows which match it happened in. */
  matchId?: string;
  /** The function was cut off for running too long. */
  timedOut = false;
  /** A move that the game never offered caused it, so the match itself can still be played. */
  provoked = false;

  /** `member` is the game's function that is at fault, such as `play` or `bots.expert`. */
  constructor(
    readonly gameId: string,
    readonly member: string,
    what: string,
    cause?: unknown,
  ) {
    super(`In ${gameId}, ${what}.`, { cause });
  }
}

/** For work that must go on even if the game fails, such as a list of many games. */
export function unlessFaulty<T>(call: () => T, otherwise: T): T {
  try {
    return call();
  } catch (error) {
    if (error instanceof GameFault) return otherwise;
    throw error;
  }
}

export function begin({ game, terms, key }: MatchContext): Position {
  const state = game.start(terms, new Random(key, 'rules:0'));
  const progress = progressOf(game, terms, state, []);
  if (isFinish(progress)) throw new GameFault(game.id, 'start', 'the match ended before its first move');
  const { awaiting, round } = progress;
  return { state, turn: 1, moveCount: 0, moved: [], resigned: [], ending: null, awaiting, round };
}

/** Plays a well-formed move for an awaited seat. */
export function play(
  context: MatchContext,
  position: Position,
  seat: number,
  move: AnyMove,
  by: Mover,
): Advance | Illegal {
  const random = new Random(context.key, `rules:${position.moveCount + 1}`);
  const played = context.game.play(position.state, seat, move, context.terms, random);
  if (typeof played !== 'object' || played === null || !('reason' in played || 'state' in played))
    throw new GameFault(context.game.id, 'play', 'play must return { state, events } or { reason, detail }');
  return 'reason' in played ? played : advance(context, position, { seat, move, by }, played);
}

/** Takes a seat out of the match, whether or not it is awaited. The last seat left wins. */
export function resign(
  context: MatchContext,
  position: Position,
  seat: number,
  by: Mover,
  fault?: ProgramFault,
): Advance {
  const { game, terms } = context;
  const resigned = [...position.resigned, seat];
  const left = seatsInPlay(terms, { resigned });
  const { text, reason } = resignationBy(by, at(terms.labels, seat), fault);
  const event: SeatResignedEvent = { type: 'seat-resigned', text, seat };
  const made = { seat, move: fault ? { ...RESIGN, fault } : RESIGN, by };

  if (left.length > 1) {
    if (!game.withdraw)
      throw new GameFault(game.id, 'withdraw', 'withdraw is needed for more than two seats');
    const state = game.withdraw(position.state, seat);
    const sealed = !position.awaiting.includes(seat);
    return advance(context, { ...position, resigned }, made, { state, events: [event], sealed }, reason);
  }
  const last = advance(context, position, made, { state: position.state, events: [event] });
  const ending = endingOf({ winner: at(left, 0) }, reason, terms.labels.length, resigned);
  return { step: last.step, position: { ...last.position, awaiting: [], resigned, ending } };
}

/** The fault that a stored resignation carries. A game's own move may have a field of that name, which is not one. */
export function faultOf(move: AnyMove): ProgramFault | undefined {
  return move.type === RESIGN.type ? Reflect.get(move, 'fault') : undefined;
}

function resignationBy(by: Mover, label: string, fault?: ProgramFault): { text: string; reason: EndReason } {
  if (fault)
    return { text: faultText(label, fault), reason: fault.kind === 'timeout' ? 'timeout' : 'resignation' };
  if (by === 'clock') return { text: `${label} runs out of time`, reason: 'timeout' };
  if (by === 'operator') return { text: `The operator takes ${label} out`, reason: 'walkover' };
  return { text: `${label} resigns`, reason: 'resignation' };
}

/** A move that was made before, a resignation included. */
export function playAgain(
  context: MatchContext,
  position: Position,
  { seat, by, move }: Pick<Step, 'seat' | 'by' | 'move'>,
): Advance {
  const played =
    move.type === RESIGN.type
      ? resign(context, position, seat, by, faultOf(move))
      : play(context, position, seat, move, by);
  if ('reason' in played)
    throw new GameFault(context.game.id, 'play', `a stored move was refused as ${played.reason}`);
  return played;
}

export function seatsInPlay(terms: Terms, { resigned }: Pick<Position, 'resigned'>): number[] {
  return [...terms.labels.keys()].filter((seat) => !resigned.includes(seat));
}

/** By seat. They are stored as integers of 32 bits. */
export function scoresOf({ game, terms }: MatchContext, { state }: Position): number[] {
  const scores = game.scores(state);
  if (Array.isArray(scores) && scores.length === terms.labels.length && [...scores].every(isInteger))
    return scores;
  throw new GameFault(game.id, 'scores', 'scores must return an integer for each seat');
}

function isInteger(value: unknown): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

function isSeat(value: unknown, terms: Terms): value is number {
  return isInteger(value) && value >= 0 && value < terms.labels.length;
}

/** What the referee counts on, and stores in columns of its own, is checked before a game can spoil either. */
function progressOf(game: Game, terms: Terms, state: unknown, resigned: readonly number[]): Progress {
  const progress: Progress = Object(game.progress(state));
  const inPlay = (seat: unknown): boolean => isSeat(seat, terms) && !resigned.includes(seat);
  if ('winner' in progress) {
    if (progress.winner === null || inPlay(progress.winner)) return progress;
    throw new GameFault(
      game.id,
      'progress',
      'the winner must be a seat that has not resigned, or null for a draw',
    );
  }
  if (isFinish(progress)) {
    const { length } = terms.labels;
    const places = Array.isArray(progress.places) ? [...progress.places] : [];
    const isPlace = (place: unknown): boolean => isInteger(place) && place >= 1 && place <= length;
    if (places.length === length && places.every(isPlace) && places.includes(1)) return progress;
    throw new GameFault(
      game.id,
      'progress',
      `places must give each of the ${length} seats a place from 1 to ${length}, and some seat must be first`,
    );
  }
  const { awaiting, round } = progress;
  if (!Array.isArray(awaiting) || awaiting.length === 0 || ![...awaiting].every(inPlay))
    throw new GameFault(
      game.id,
      'progress',
      'progress must name a winner or places, or await seats that have not resigned',
    );
  if (!isInteger(round) || round < 1)
    throw new GameFault(game.id, 'progress', 'progress must count rounds from 1');
  return progress;
}

/** `cause` is the reason that the match gets if this move ends it with places. */
function advance(
  { game, terms }: MatchContext,
  before: Position,
  { seat, move, by }: Pick<Step, 'seat' | 'move' | 'by'>,
  { state, events, roundWinner = null, sealed = false }: Played,
  cause: EndReason = 'played-out',
): Advance {
  if (
    !Array.isArray(events) ||
    !events.every((one) => typeof one?.type === 'string' && typeof one.text === 'string')
  )
    throw new GameFault(game.id, 'play', 'events must be a list, and each must have a type and a text');
  if (roundWinner !== null && !isSeat(roundWinner, terms))
    throw new GameFault(game.id, 'play', 'roundWinner must be a seat or null');
  const progress = progressOf(game, terms, state, before.resigned);
  const over = isFinish(progress);
  // Stored matches in which `withdraw` led to a `winner` were played out, and must replay as that.
  const reason = 'winner' in progress ? 'played-out' : cause;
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
      ending: over ? endingOf(progress, reason, terms.labels.length, before.resigned) : null,
    },
  };
}

/**
 * Why a forfeit by these seats calls the match off, if it does: nobody wins when all have left, nor against one who
 * never came unless the clock says so.
 */
export function abortByForfeit(
  terms: Terms,
  position: Position,
  late: readonly number[],
  noShow: 'abort' | 'forfeit' = 'abort',
): { reason: 'no-show' | 'all-late'; seats: number[] } | null {
  if (late.length === seatsInPlay(terms, position).length) return { reason: 'all-late', seats: [...late] };
  const absent = neverMoved(position, late);
  return noShow === 'abort' && absent.length > 0 ? { reason: 'no-show', seats: absent } : null;
}

export function neverMoved({ moved }: Position, seats: readonly number[]): number[] {
  return seats.filter((seat) => !moved.includes(seat));
}
