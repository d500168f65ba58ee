import { setMaxListeners } from 'node:events';
import { Failure } from '../../sdk/transport';
import type { GameInfo, Schemas } from '../../sdk/types';
import type { Output } from '../connection';
import { exitCodeOf, Interrupted } from '../endings';
import { type Line, printable } from '../ink';

// What `parlor bot` and `parlor contest` have in common as commands.

/** Runs a command that asks no questions. Its output is standard error, and a signal lets it clear up before it ends. */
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

/** To standard output, where nothing that a program or a player wrote can command the terminal. */
export function print(text: string): void {
  console.log(printable(text, false));
}

export function wholeNumber(flag: string, given: string | undefined, most: number): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= most) return Number(given);
  throw new Failure(`${flag} must be a whole number from 1 to ${most}.`);
}

export function forfeitClock(seconds: string): Schemas['Clock'] {
  return {
    seconds: wholeNumber('--seconds', seconds, 604_800) ?? 0,
    onTimeout: 'forfeit',
    noShow: 'forfeit',
  };
}

/** The server checks them against the game. */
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
