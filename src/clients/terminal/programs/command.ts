import { setMaxListeners } from 'node:events';
import { Failure } from '../../sdk/transport';
import type { GameInfo, Schemas } from '../../sdk/types';
import { type Line, printable } from '../ansi';
import type { Output } from '../connection';
import { exitCodeOf, Interrupted } from '../errors';
import { LONGEST_TURN_SECONDS, wholeNumber } from '../match-settings';

// What `parlor bot` and `parlor contest` have in common as commands.

/** Runs a command that asks no questions. It reports on standard error, and clears up when it is signalled. */
export async function unattended(work: (output: Output) => Promise<void>): Promise<void> {
  const interruption = new AbortController();
  setMaxListeners(0, interruption.signal);
  const interrupt = (): void =>
    interruption.signal.aborted ? process.exit(130) : interruption.abort(new Interrupted());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  // Whoever read the output has gone, as `head` does.
  process.stdout.on('error', () => interruption.abort(new Interrupted()));
  const say = (...lines: Line[]): void => lines.forEach((line) => console.error(printable(line, false)));
  try {
    await work({ say, warn: say, interrupted: interruption.signal });
    interruption.signal.throwIfAborted();
  } catch (error) {
    const failure: unknown = interruption.signal.reason ?? error;
    if (!(failure instanceof Failure)) throw failure;
    say(failure.message);
    process.exitCode = exitCodeOf(failure);
  }
}

/** Prints to standard output, without any control characters that a program or a player wrote. */
export function print(text: string): void {
  console.log(printable(text, false));
}

export function forfeitClock(seconds: string): Schemas['Clock'] {
  return {
    seconds: wholeNumber('--seconds', seconds, LONGEST_TURN_SECONDS),
    onTimeout: 'forfeit',
    noShow: 'forfeit',
  };
}

/** Reads `--options`. The server checks them against the game. */
export function optionsIn(json: string | undefined): object | undefined {
  if (json === undefined) return undefined;
  try {
    const options: unknown = JSON.parse(json);
    if (typeof options === 'object' && options !== null && !Array.isArray(options)) return options;
  } catch {
    // Every way of being wrong gets the same answer.
  }
  throw new Failure(`--options must be a JSON object, in quotes for the shell: --options '{"rounds":3}'`);
}

export function noSuchGame(game: string, games: readonly GameInfo[]): Failure {
  return new Failure(
    `There is no game "${game}" here. Choose one of ${games.map(({ id }) => id).join(', ')}.`,
  );
}
