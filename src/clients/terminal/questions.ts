import { InputEnded, Quit } from './endings';
import { styled } from './ink';
import { isQuit, type Terminal } from './terminal';

const NAME = /^[^\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]{1,32}$/u;

/** With `mayQuit`, `q` offers to quit. Without, as when the question is about quitting, it is no answer. */
export async function confirm(terminal: Terminal, question: string, mayQuit = false): Promise<boolean> {
  for (;;) {
    const answer = await terminal.ask(`${question} (y/n)`);
    if (/^y(es)?$/i.test(answer)) return true;
    if (/^no?$/i.test(answer)) return false;
    if (mayQuit && isQuit(answer)) await offerToQuit(terminal);
    else terminal.warn('Answer y for yes, or n for no.');
  }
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

export function askRounds(terminal: Terminal, usual: number, question = 'How many rounds?'): Promise<number> {
  return askNumber(terminal, question, { min: 1, max: 1000, usual });
}

/** A numbered menu. An entry is picked by its number, or by a start of its title that no other entry has. */
export async function choose<T>(
  terminal: Terminal,
  heading: string,
  entries: readonly (readonly [title: string, value: T])[],
): Promise<T> {
  terminal.say('', styled('bold', heading), ...entries.map(([title], index) => `  ${index + 1}. ${title}`));
  const advice = `Type a number from 1 to ${entries.length}, or q to quit.`;
  const [, value] = await askFor(terminal, { question: 'Your choice:', advice }, (answer) => {
    if (/^\d+$/.test(answer)) return entries[Number(answer) - 1];
    const fitting = entries.filter(([title]) => title.toLowerCase().startsWith(answer.toLowerCase()));
    return fitting.length === 1 ? fitting[0] : undefined;
  });
  return value;
}
