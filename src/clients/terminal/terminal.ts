import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { type Line, printable, styled, wantsColor, widthOf, wrapped } from './ansi';
import { InputEnded, Interrupted } from './errors';

const MOST_QUEUED_LINES = 1000;

/** The match or tournament changed before the player had typed a line. */
class Superseded extends Error {}

export function isQuit(line: string): boolean {
  return line.toLowerCase() === 'q';
}

/** Lines in and lines out, for a person at a keyboard and for a pipe alike. */
export class Terminal {
  private readonly interactive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  private readonly color = wantsColor(process.env, Boolean(process.stdout.isTTY));
  private readonly reader = createInterface({
    input: process.stdin,
    output: this.interactive ? process.stdout : undefined,
    terminal: this.interactive,
    crlfDelay: Infinity,
    prompt: '',
  });
  /** A pipe delivers every answer before the first question is asked. */
  private readonly queued: string[] = [];
  private readonly inputEvents = new EventEmitter();
  private readonly interruption = new AbortController();
  private ended = false;
  private openPrompt: string | null = null;

  /** Aborted by Ctrl-C. */
  readonly interrupted = this.interruption.signal;

  constructor() {
    this.reader.on('line', (line) => {
      if (this.queued.push(line.trim()) > MOST_QUEUED_LINES) this.reader.pause();
      this.inputEvents.emit('input');
    });
    this.reader.on('close', () => {
      this.ended = true;
      this.inputEvents.emit('input');
    });
    // Only the first Ctrl-C is ours. A second one kills the process as usual.
    const interrupt = (): void => {
      process.off('SIGINT', interrupt);
      this.interruption.abort(new Interrupted());
      this.close();
    };
    this.reader.on('SIGINT', interrupt);
    process.on('SIGINT', interrupt);
  }

  say(...lines: Line[]): void {
    this.write(lines.map((line) => `${wrapped(printable(line, this.color), this.width)}\n`).join(''));
  }

  /** For a line with a command to copy, which a line break would spoil. */
  sayUnwrapped(line: Line): void {
    this.write(`${printable(line, this.color)}\n`);
  }

  get width(): number | undefined {
    return widthOf(process.stdout);
  }

  private write(text: string): void {
    process.stdout.write(this.openPrompt === null ? text : `\n${text}`);
    if (this.openPrompt !== null) this.showPrompt(this.openPrompt);
  }

  warn(text: string): void {
    this.say(styled('yellow', `! ${text}`));
  }

  /** The next line, trimmed. Once `signal` is aborted it throws the reason, and no line is used up. */
  async ask(question: string, signal?: AbortSignal): Promise<string> {
    const typedAhead = this.queued.length > 0;
    this.showPrompt(`${wrapped(printable(question, false), this.width)} `);
    let echo: string | null = '';
    try {
      while (this.queued.length === 0 && !this.ended) await this.nextInput(signal);
      this.interrupted.throwIfAborted();
      const line = this.queued.shift();
      if (line === undefined) throw new InputEnded();
      echo = this.interactive && !typedAhead ? null : line;
      return line;
    } finally {
      // A half-typed answer to a question that was withdrawn must not turn up in the next one.
      if (this.interactive && !this.ended && signal?.aborted)
        this.reader.write(null, { ctrl: true, name: 'u' });
      this.openPrompt = null;
      this.reader.setPrompt('');
      if (echo !== null) this.say(echo);
    }
  }

  /** The line that `listen` reads, or `null` if `change` finishes first. The signal cancels the slower of the two. */
  async readUnless(
    change: (signal: AbortSignal) => Promise<unknown>,
    listen: (signal: AbortSignal) => Promise<string>,
  ): Promise<string | null> {
    const over = new AbortController();
    change(over.signal).then(
      () => over.abort(new Superseded()),
      (error: unknown) => over.abort(error),
    );
    try {
      return await listen(over.signal);
    } catch (error) {
      if (error instanceof Superseded) return null;
      throw error;
    } finally {
      over.abort();
    }
  }

  /**
   * Listens while there is nothing to answer, and returns only if `q`, or a line that fits `also`, is next.
   * Other lines of a pipe are kept, as they answer later questions. With `patient`, a pipe may have ended:
   * its last move may be the last one needed.
   */
  async command(signal: AbortSignal, patient: boolean, also?: RegExp): Promise<string> {
    const isCommand = (line: string): boolean => isQuit(line) || Boolean(also?.test(line));
    for (;;) {
      this.interrupted.throwIfAborted();
      const [line] = this.queued;
      if (line === undefined && this.ended && (this.interactive || !patient)) throw new InputEnded();
      if (line === undefined || !(this.interactive || isCommand(line))) {
        await this.nextInput(signal);
        continue;
      }
      this.queued.shift();
      if (isCommand(line)) return line;
      this.warn('It is not your turn. Type q to quit.');
    }
  }

  close(): void {
    this.reader.close();
    // An open pipe would keep the process alive.
    if (!process.stdin.isTTY) process.stdin.destroy();
  }

  private showPrompt(prompt: string): void {
    this.openPrompt = prompt;
    if (!this.interactive || this.ended) return void process.stdout.write(prompt);
    this.reader.setPrompt(prompt);
    this.reader.prompt();
    // Anything half typed is shown again, so the cursor belongs after it.
    if (this.reader.line) this.reader.write(null, { name: 'end' });
  }

  private async nextInput(signal = this.interrupted): Promise<void> {
    const either = AbortSignal.any([signal, this.interrupted]);
    if (this.queued.length === 0 && !this.ended) this.reader.resume();
    await once(this.inputEvents, 'input', { signal: either }).catch(() => either.throwIfAborted());
  }
}
