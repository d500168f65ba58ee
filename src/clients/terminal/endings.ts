// The ways in which a sitting stops short. Each is thrown from wherever it happens, and caught in play.ts.

/** The player chose to leave. */
export class Quit extends Error {}

/** Something stands in the way. The message says what to do about it. */
export class Failure extends Error {
  readonly exitCode: number = 1;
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
