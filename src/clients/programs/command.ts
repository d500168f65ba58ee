import { setMaxListeners } from 'node:events';
import { Failure } from '../sdk/transport';
import type { GameInfo, Schemas } from '../sdk/types';
import { type Line, printable } from '../terminal/ansi';
import type { Output } from '../terminal/connection';
import { exitCodeOf, Interrupted } from '../terminal/errors';

// What `parlor bot` and `parlor contest` have in common as commands.

/** A second Ctrl-C ends the command at once. But npm passes each signal on, so one Ctrl-C can arrive twice. */
const SAME_SIGNAL_MS = 500;

/** Runs a command that asks no questions. It reports on standard error, and clears up when it is signalled. */
export async function unattended(work: (output: Output) => Promise<void>): Promise<void> {
  const interruption = new AbortController();
  setMaxListeners(0, interruption.signal);
  let firstAt: number | undefined;
  const interrupt = (): void => {
    firstAt ??= Date.now();
    if (Date.now() - firstAt > SAME_SIGNAL_MS) process.exit(130);
    interruption.abort(new Interrupted());
  };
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

export function forfeitClock(seconds: number): Schemas['Clock'] {
  return { seconds, onTimeout: 'forfeit', noShow: 'forfeit' };
}

export function survivorText(who: string, description: string): string {
  return `${who} has left ${description}. Parlor could not end it, so end it yourself.`;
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

export function gameNamed(name: string, games: readonly GameInfo[]): GameInfo {
  const game = games.find(({ id }) => id === name);
  if (game) return game;
  throw new Failure(
    `There is no game "${name}" here. Choose one of ${games.map(({ id }) => id).join(', ')}.`,
  );
}

/** Reads `--seats`. */
export function seatsIn(text: string | undefined, { id, seats: { min, max } }: GameInfo): number {
  const seats = text === undefined ? min : Number(text);
  if (Number.isInteger(seats) && seats >= min && seats <= max) return seats;
  throw new Failure(`--seats must be ${min === max ? min : `from ${min} to ${max}`} for ${id}.`);
}
