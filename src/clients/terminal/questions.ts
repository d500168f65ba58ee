import { InputEnded, Quit } from './endings';
import { type Line, styled } from './ink';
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

/** For a question at which nothing is under way, so that the end of the input is just a way to leave. */
export function orQuit<T>(answer: Promise<T>): Promise<T> {
  return answer.catch((error: unknown) => {
    throw error instanceof InputEnded ? new Quit() : error;
  });
}

/**
 * Asks until `read` accepts the answer. Enter gives `usual`. `q` offers to quit; turned down, it is an answer like
 * any other, so that somebody may be called Q.
 */
export async function askFor<T>(
  terminal: Terminal,
  { question, usual, advice }: { question: string; usual?: string; advice: string },
  read: (answer: string) => T | undefined,
): Promise<T> {
  for (;;) {
    const answer = (await terminal.ask(usual ? `${question} [${usual}]` : question)) || (usual ?? '');
    const offersToQuit = isQuit(answer) && answer !== usual;
    if (offersToQuit) await offerToQuit(terminal);
    const value = read(answer);
    if (value !== undefined) return value;
    if (!offersToQuit) terminal.warn(advice);
  }
}

export function askName(terminal: Terminal, question: string, usual?: string): Promise<string> {
  const advice = 'A name has 1 to 32 characters, and no control characters.';
  return askFor(terminal, { question, usual, advice }, (name) => (NAME.test(name) ? name : undefined));
}

export function askNumber(
  terminal: Terminal,
  question: string,
  { min, max, usual }: { min: number; max: number; usual: number },
): Promise<number> {
  const advice = `Type a whole number from ${min} to ${max}.`;
  return askFor(terminal, { question, usual: String(usual), advice }, (answer) =>
    /^\d+$/.test(answer) && Number(answer) >= min && Number(answer) <= max ? Number(answer) : undefined,
  );
}

/**
 * A numbered menu. An entry is picked by its number, or by a start of its title that no other entry has. Enter picks
 * the one whose index is `usual`.
 */
export async function choose<T>(
  terminal: Terminal,
  heading: string,
  entries: readonly (readonly [title: string, value: T])[],
  { usual = -1, help = [] }: { usual?: number; help?: Line[] } = {},
): Promise<T> {
  terminal.say(
    '',
    styled('bold', heading),
    ...help,
    ...entries.map(([title], index) => `  ${index + 1}. ${title}`),
  );
  const advice = `Type a number from 1 to ${entries.length}, or q to quit.`;
  const asked = { question: 'Your choice:', usual: usual < 0 ? undefined : String(usual + 1), advice };
  const [, value] = await askFor(terminal, asked, (answer) => {
    if (/^\d+$/.test(answer)) return entries[Number(answer) - 1];
    const fitting = entries.filter(([title]) => title.toLowerCase().startsWith(answer.toLowerCase()));
    return fitting.length === 1 ? fitting[0] : undefined;
  });
  return value;
}
