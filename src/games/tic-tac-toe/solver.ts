import type { Board } from './board';

/** A set of squares, one bit for each. */
export type Squares = number;

/** Positions of up to this many marks take longest to solve, and there are at most 257 of them. */
const OPENING_MARKS = 2;

/** Exact play on one board. A threat forces the reply, which leaves few lines of play to look at. */
export class Solver {
  private readonly lines: Squares[];
  private readonly all: Squares;
  private readonly openings = new Map<string, Squares>();

  constructor({ size, lines }: Board) {
    this.lines = lines.map((line) => line.reduce((set, index) => set | (1 << index), 0));
    this.all = 2 ** (size * size) - 1;
  }

  /** The empty squares that would complete a line for `mine`. */
  threats(mine: Squares, theirs: Squares): Squares {
    let threats = 0;
    for (const line of this.lines) {
      const missing = line & ~mine;
      if (isAtMostOne(missing)) threats |= missing;
    }
    return threats & ~theirs;
  }

  /** The moves that win soonest; failing that, those that draw; failing that, those that lose latest. */
  bestMoves(mine: Squares, theirs: Squares): Squares {
    if (countOf(mine | theirs) > OPENING_MARKS) return this.solve(mine, theirs);
    const key = `${mine}/${theirs}`;
    const best = this.openings.get(key) ?? this.solve(mine, theirs);
    this.openings.set(key, best);
    return best;
  }

  private solve(mine: Squares, theirs: Squares): Squares {
    const winsNow = this.threats(mine, theirs);
    if (winsNow) return winsNow;

    let candidates = this.all & ~(mine | theirs);
    const horizon = Math.ceil(countOf(candidates) / 2);
    for (let moves = 1; moves <= horizon; moves++) {
      const safe = filtered(candidates, (square) => !this.winsWithin(theirs, mine | square, moves));
      if (!safe) break;
      const winning = filtered(safe, (square) => this.losesWithin(theirs, mine | square, moves));
      if (winning) return winning;
      candidates = safe;
    }
    return candidates;
  }

  /** Whether the side to move can force a line in so many of its own moves. */
  private winsWithin(mover: Squares, other: Squares, moves: number): boolean {
    if (this.threats(mover, other)) return true;
    if (moves === 1) return false;
    for (let rest = this.sensibleMoves(mover, other); rest; rest &= rest - 1) {
      if (this.losesWithin(other, mover | lowestOf(rest), moves - 1)) return true;
    }
    return false;
  }

  /** Whether the other side gets a line in so many of its own moves, whatever the side to move does. */
  private losesWithin(mover: Squares, other: Squares, moves: number): boolean {
    if ((mover | other) === this.all || this.threats(mover, other)) return false;
    for (let rest = this.sensibleMoves(mover, other); rest; rest &= rest - 1) {
      if (!this.winsWithin(other, mover | lowestOf(rest), moves)) return false;
    }
    return true;
  }

  /** For a side that cannot win at once: the blocks if it is threatened, or else every empty square. */
  private sensibleMoves(mover: Squares, other: Squares): Squares {
    return this.threats(other, mover) || this.all & ~(mover | other);
  }
}

function lowestOf(squares: Squares): Squares {
  return squares & -squares;
}

function isAtMostOne(squares: Squares): boolean {
  return squares === lowestOf(squares);
}

function countOf(squares: Squares): number {
  return squares === 0 ? 0 : 1 + countOf(squares & (squares - 1));
}

function filtered(squares: Squares, keeps: (square: Squares) => boolean): Squares {
  let kept = 0;
  for (let rest = squares; rest; rest &= rest - 1) if (keeps(lowestOf(rest))) kept |= lowestOf(rest);
  return kept;
}
