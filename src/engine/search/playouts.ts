// Plays a position to its end, to see how good it is, and learns meanwhile which moves tend to do well.
import { at } from '../at';
import type { AnyMove } from '../game';
import { isFinish } from '../places';
import { hashOf, mix, type Model, moverAmong, type Shares } from './model';

/** After this many moves a playout is judged by its scores, as soon as they tell the seats apart. */
const HORIZON = 200;
const LONGEST_PLAYOUT = 2000;
/** The first playouts go past the horizon, to find out whether high scores win or low ones. */
const FULL_PLAYOUTS = 3;
const ENDINGS_STUDIED = 50;
const PAUSE_EVERY = 32;
/** What a move is taken to be worth while nothing is known of it. */
export const EVEN = 0.5;

/** How the playouts went for a seat that made one move, at one point or at any. */
export class Average {
  visits = 0;
  total = 0;

  constructor(readonly seat: number) {}

  add(shares: Shares): void {
    this.visits++;
    this.total += shares[this.seat] ?? 0;
  }

  /** The mean, as if it had begun with `weight` playouts that were each worth `prior`. */
  mean(prior: number, weight = 2): number {
    return (this.total + prior * weight) / (this.visits + weight);
  }
}

export class Playouts {
  /** By seat and move, wherever it was made. The literature calls this move-average sampling. */
  private readonly averages = new Map<number, Average>();
  private begun = 0;
  private endingsSeen = 0;
  /** Below 0 if the seats with lower scores have finished ahead, as with penalty points. */
  private highScoresWin = 0;

  constructor(private readonly model: Model) {}

  averageOf(seat: number, move: AnyMove): Average {
    const key = mix(hashOf(move), seat);
    let average = this.averages.get(key);
    if (!average) this.averages.set(key, (average = new Average(seat)));
    return average;
  }

  /** Adds to `made` the averages that the outcome is to be counted in. It may pause wherever it yields. */
  *from(start: unknown, made: Average[]): Generator<void, Shares> {
    const { model } = this;
    const horizon = ++this.begun <= FULL_PLAYOUTS ? LONGEST_PLAYOUT : HORIZON;
    for (let state = start, length = 1; ; length++) {
      const progress = model.progress(state);
      if (isFinish(progress)) return this.studied(state, model.sharesAt(progress));
      const mustEnd = length >= LONGEST_PLAYOUT || model.stepsLeft <= 0;
      if (mustEnd || length % horizon === 0) {
        const shares = model.sharesByScores(state, this.highScoresWin < 0 ? -1 : 1);
        const inPlay = shares.filter((_, seat) => !model.resigned.includes(seat));
        if (mustEnd || new Set(inPlay).size > 1) return shares;
      }
      const seat = moverAmong(progress.awaiting);
      ({ state } = model.play(state, seat, this.choose(seat, model.legalMoves(state, seat), made)));
      if (length % PAUSE_EVERY === 0) yield;
    }
  }

  /** The better of two moves drawn at random, which costs the same however many moves there are. */
  private choose(seat: number, moves: readonly AnyMove[], made: Average[]): AnyMove {
    if (moves.length === 1) return at(moves, 0);
    const { random } = this.model;
    const one = random.pick(moves);
    const other = random.pick(moves);
    const ofOne = this.averageOf(seat, one);
    const ofOther = other === one ? ofOne : this.averageOf(seat, other);
    const otherIsBetter = ofOther.mean(EVEN) > ofOne.mean(EVEN);
    made.push(otherIsBetter ? ofOther : ofOne);
    return otherIsBetter ? other : one;
  }

  private studied(state: unknown, shares: Shares): Shares {
    if (++this.endingsSeen > ENDINGS_STUDIED) return shares;
    for (const [seat, share] of this.model.sharesByScores(state, 1).entries())
      if (!this.model.resigned.includes(seat))
        this.highScoresWin += (share - EVEN) * (at(shares, seat) - EVEN);
    return shares;
  }
}
