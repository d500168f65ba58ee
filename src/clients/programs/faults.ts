// The ways in which a program fails, and the words for them.

/** `extra-line` is only reported. Each of the others loses the match. */
export type FaultKind = LosingKind | 'extra-line';
export type LosingKind = 'crash' | 'illegal-move' | 'timeout' | 'memory' | 'cannot-start';

const SHOWN_CHARACTERS = 80;
const SHOWN_LINES = 10;

export interface Fault {
  kind: FaultKind;
  /** Continues a sentence that starts with the program's name. */
  reason: string;
  /** What its author could try. */
  hint?: string;
  /** The last lines that it wrote to standard error. */
  errorOutput?: string;
}

/** The program cannot go on in this match. The message is a fault's `reason`. */
export class ProgramError extends Error {
  readonly hint?: string;
  /** What is stored with the match. Everyone can read it, so it holds nothing that the program wrote or was shown. */
  readonly stored: { kind: LosingKind; detail: string };

  constructor(
    readonly kind: LosingKind,
    reason: string,
    { hint, publicReason = reason }: { hint?: string; publicReason?: string } = {},
  ) {
    super(reason);
    this.hint = hint;
    this.stored = { kind, detail: `The program ${publicReason}.` };
  }
}

export function cannotStart(why: string): ProgramError {
  return new ProgramError('cannot-start', `could not be started (${why})`, {
    publicReason: 'could not be started',
  });
}

/** `printed` is what the program has printed in this turn, without ending the line. */
export function tooSlow(seconds: number, printed = ''): ProgramError {
  const hint = printed
    ? `It printed ${shown(printed)} without ending the line. Print a line feed after the move, and flush.`
    : 'If it did print a move, it must flush its output after each line, as with fflush(stdout) in C.';
  return new ProgramError('timeout', `gave no move within ${seconds} s`, { hint });
}

export function illegalMove(printed: string, why: string): ProgramError {
  return new ProgramError(
    'illegal-move',
    `printed ${shown(printed)}, which is no legal move: ${why.replace(/\.$/, '')}`,
    { publicReason: 'printed a line that is no legal move' },
  );
}

export const EXTRA_LINE: Fault = {
  kind: 'extra-line',
  reason: 'printed more than one line for a turn',
  hint: 'An extra line is played as its next move. Print everything but the move to standard error.',
};

export function faultOf({ kind, message, hint }: ProgramError, errorOutput: string): Fault {
  const lines = errorOutput
    .trim()
    .split(/\r?\n/)
    // Java announces the settings that --memory gives it.
    .filter((line) => !line.startsWith('Picked up JAVA_TOOL_OPTIONS'));
  return { kind, reason: message, hint, errorOutput: lines.slice(-SHOWN_LINES).join('\n') || undefined };
}

function shown(text: string): string {
  return JSON.stringify(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);
}

/** For a person: what went wrong, with the last of the program's error output and the hint below it. */
export function faultText({ reason, errorOutput, hint }: Fault, who: string): string {
  const lines = errorOutput?.split('\n').map((line) => `    | ${line}`) ?? [];
  return [`${who} ${reason}.`, ...lines, ...(hint ? [`    ${hint}`] : [])].join('\n');
}
