import { type Line, styled } from './ansi';
import { InputEnded, Quit } from './errors';
import { isQuit, type Terminal } from './terminal';

export const NAME = /^[^\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]{1,32}$/u;

/** With `mayQuit`, `q` offers to quit. Without, as when the question is about quitting, it is no answer. */
export async function confirm(terminal: Terminal, question: string, mayQuit = false): Promise<boolean> {
  for (;;) {
    const answer = await terminal.ask(`${question} (y/n)`);
    const agreed = yesOrNo(answer);
    if (agreed !== undefined) return agreed;
    if (mayQuit && isQuit(answer)) await offerToQuit(terminal);
    else terminal.warn('Answer y for yes, or n for no.');
  }
}

export function yesOrNo(answer: string): boolean | undefined {
  if (/^(y|yes|true)$/i.test(answer)) return true;
  return /^(n|no|false)$/i.test(answer) ? false : undefined;
}

async function offerToQuit(terminal: Terminal): Promise<void> {
  if (await confirm(terminal, 'Do you want to quit?')) throw new Quit();
}

/** Treats the end of the input as quitting. It suits a question that is asked while no match is under way. */
export function orQuit<T>(answer: Promise<T>): Promise<T> {
  return answer.catch((error: unknown) => {
    throw error instanceof InputEnded ? new Quit() : error;
  });
}

/**
 * Asks until `read` accepts the answer. Enter gives `defaultValue`. `q` offers to quit; turned down, it
 * is an answer like
 * any other, so that somebody may be called Q.
 */
export async function askFor<T>(
  terminal: Terminal,
  { question, defaultValue, advice }: { question: string; defaultValue?: string; advice: string },
  read: (answer: string) => T | undefined,
): Promise<T> {
  for (;;) {
    const answer =
      (await terminal.ask(defaultValue ? `${question} [${defaultValue}]` : question)) || (defaultValue ?? '');
    const offersToQuit = isQuit(answer) && answer !== defaultValue;
    if (offersToQuit) await offerToQuit(terminal);
    const value = read(answer);
    if (value !== undefined) return value;
    if (!offersToQuit) terminal.warn(advice);
  }
}

export function askName(terminal: Terminal, question: string, defaultValue?: string): Promise<string> {
  const advice = 'A name has 1 to 32 characters, and no control characters.';
  return askFor(terminal, { question, defaultValue, advice }, (name) => (NAME.test(name) ? name : undefined));
}

export function askNumber(
  terminal: Terminal,
  question: string,
  { min, max, defaultValue }: { min: number; max: number; defaultValue: number },
): Promise<number> {
  const advice = `Type a whole number from ${min} to ${max}.`;
  return askFor(terminal, { question, defaultValue: String(defaultValue), advice }, (answer) =>
    /^\d+$/.test(answer) && Number(answer) >= min && Number(answer) <= max ? Number(answer) : undefined,
  );
}

/**
 * A numbered menu. An entry is picked by its number, or by a start of its title that no other entry has. Enter picks
 * the one whose index is `defaultValue`.
 */
export async function choose<T>(
  terminal: Terminal,
  heading: string,
  entries: readonly (readonly [title: string, value: T])[],
  { defaultValue = -1, help = [] }: { defaultValue?: number; help?: Line[] } = {},
): Promise<T> {
  terminal.say(
    '',
    styled('bold', heading),
    ...help,
    ...entries.map(([title], index) => `  ${index + 1}. ${title}`),
  );
  const advice = `Type a number from 1 to ${entries.length}, or q to quit.`;
  const asked = {
    question: 'Your choice:',
    defaultValue: defaultValue < 0 ? undefined : String(defaultValue + 1),
    advice,
  };
  const [, value] = await askFor(terminal, asked, (answer) => {
    if (/^\d+$/.test(answer)) return entries[Number(answer) - 1];
    const fitting = entries.filter(([title]) => title.toLowerCase().startsWith(answer.toLowerCase()));
    return fitting.length === 1 ? fitting[0] : undefined;
  });
  return value;
}
