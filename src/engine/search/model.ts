// The game as a search sees it: bare rules with the search's own chance, and a count of the work done.
import type { AnyMove, Finish, Game, Played, Progress, Terms } from '../game';
import { endingOf, sharesOf } from '../places';
import type { FastRandom } from '../random';
import { GameFault } from '../referee';

/** Listing this many legal moves counts as one step, as one call of `play` does. */
const MOVES_A_STEP = 16;

/** By seat, the share of the other seats that it finished ahead of. An equal or a partner counts as half. */
export type Shares = readonly number[];

/** Calls the rules without the referee, so without its checks, its records and the match's chance. */
export class Model {
  /** The work that may still be done. */
  stepsLeft = 0;
  readonly seats: number;
  private readonly sharesByWinner = new Map<number | null, Shares>();

  constructor(
    readonly game: Game,
    private readonly terms: Terms,
    readonly resigned: readonly number[],
    readonly random: FastRandom,
  ) {
    this.seats = terms.labels.length;
  }

  legalMoves(state: unknown, seat: number): AnyMove[] {
    const moves = this.game.legalMoves(state, seat);
    if (!Array.isArray(moves) || moves.length === 0)
      throw new GameFault(this.game.id, 'legalMoves', 'an awaited seat must have a legal move');
    this.stepsLeft -= moves.length / MOVES_A_STEP;
    return moves;
  }

  /** Plays a listed move. */
  play(state: unknown, seat: number, move: AnyMove): Played {
    const played = this.attempt(state, seat, move);
    if (played) return played;
    throw new GameFault(this.game.id, 'play', `the listed move ${JSON.stringify(move)} was refused`);
  }

  /** Gives `null` for a move that the rules refuse. */
  attempt(state: unknown, seat: number, move: AnyMove): Played | null {
    this.stepsLeft--;
    const played = this.game.play(state, seat, move, this.terms, this.random);
    if (typeof played !== 'object' || played === null)
      throw new GameFault(this.game.id, 'play', 'play must return { state, events } or { reason, detail }');
    return 'reason' in played ? null : played;
  }

  progress(state: unknown): Progress {
    const progress = this.game.progress(state);
    if (typeof progress === 'object' && progress !== null) return progress;
    throw new GameFault(this.game.id, 'progress', 'progress must return an object');
  }

  sharesAt(finish: Finish): Shares {
    if (!('winner' in finish)) return this.sharesByPlaces(finish);
    const shares = this.sharesByWinner.get(finish.winner) ?? this.sharesByPlaces(finish);
    this.sharesByWinner.set(finish.winner, shares);
    return shares;
  }

  /** As if the match ended now, and the highest score won; or the lowest, with a `sign` of -1. */
  sharesByScores(state: unknown, sign: number): Shares {
    const scores = this.game.scores(state);
    if (!Array.isArray(scores) || scores.length !== this.seats)
      throw new GameFault(this.game.id, 'scores', 'scores must return an integer for each seat');
    return sharesOf(scores.map((score, seat) => (this.resigned.includes(seat) ? Infinity : -sign * score)));
  }

  private sharesByPlaces(finish: Finish): Shares {
    return sharesOf(endingOf(finish, 'played-out', this.seats, this.resigned).places);
  }
}

/** Of several awaited seats the lowest goes first, as among bots. */
export function moverAmong(awaiting: readonly number[]): number {
  return awaiting.length === 1 ? (awaiting[0] ?? 0) : Math.min(...awaiting);
}

/** Folds a number into a hash. The result has 30 bits, so that it is cheap as a key. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1) + 0x7f4a7c15;
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}

/** Tells moves or views apart much faster than their JSON would. Two that collide merely share their statistics. */
export function hashOf(value: unknown, hash = 1): number {
  if (typeof value === 'number') return mix(hash, Number.isInteger(value) ? value : value * 65_521);
  if (typeof value === 'string') {
    let text = value.length;
    for (let index = 0; index < value.length; index++)
      text = (Math.imul(text, 131) + value.charCodeAt(index)) | 0;
    return mix(hash, text);
  }
  if (typeof value !== 'object' || value === null) return mix(hash, value ? -1 : value === false ? -2 : -3);
  if (Array.isArray(value)) for (const item of value) hash = hashOf(item, hash);
  // The cast: any object can be read by its own keys. Their lengths tell `{ to: 1 }` from `{ from: 1 }`.
  else for (const key in value) hash = hashOf((value as Record<string, unknown>)[key], hash + key.length);
  return mix(hash, -4);
}
