// The ways in which a sitting stops short. Each is thrown from wherever it happens, and caught in play.ts.
import { hasEnded, type Match } from './shapes';

/** The player chose to leave. */
export class Quit extends Error {}

/** Something stands in the way. The message says what to do about it. */
export class Failure extends Error {
  readonly exitCode: number = 1;
}

export class GameGone extends Failure {
  constructor(match: Match) {
    const fate = hasEnded(match)
      ? `The match has ended. ${match.result?.text ?? 'It was called off.'}`
      : 'The match waits, untouched, until the game is back.';
    super(`This server no longer has the game ${match.game}. ${fate}`);
  }
}

export class InputEnded extends Failure {
  constructor() {
    super('The input ended before the question was answered.');
  }
}

export class Interrupted extends Failure {
  override readonly exitCode = 130;

  constructor() {
    super('Interrupted.');
  }
}
