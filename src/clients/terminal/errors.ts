// The ways in which a command stops short. Each is thrown where it happens, and caught where the command starts.
import { hasEnded } from '../sdk/state';
import { Failure } from '../sdk/transport';
import type { Match } from '../sdk/types';

/** The player chose to leave. */
export class Quit extends Error {}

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
  constructor() {
    super('Interrupted.');
  }
}

/** Ctrl-C gets the code that a shell gives it. */
export function exitCodeOf(failure: Failure): number {
  return failure instanceof Interrupted ? 130 : 1;
}
