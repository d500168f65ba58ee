import { StringDecoder } from 'node:string_decoder';
import { cannotStart, ProgramError, tooSlow } from '../faults';
import type { Child, Exit } from './child';
import { startClock } from './own-time';
import { exceedsMemory } from './proc';

/** The longest line that a program may print, in characters. */
const LONGEST_LINE = 64 * 1024;
const KEPT_ERROR_BYTES = 2000;
/** How long a program may take to end once its input is closed. */
const GRACE_MS = 1000;
/** How long we wait for the rest of the output of a program that has gone. A survivor may hold its pipes open. */
const DRAIN_MS = 100;
const MEMORY_LOOK_MS = 50;
/** What interpreters say when they give up on their own, before our limit is reached. */
const OUT_OF_MEMORY = /\bMemoryError\b|OutOfMemoryError|heap out of memory|std::bad_alloc/;

export interface TimeLimit {
  seconds: number;
  /** Allowed beyond `seconds`, and not named in a fault. */
  extraSeconds: number;
}

export interface ProcessOptions {
  megabytes?: number;
  /** Is given a description of each process that could not be killed. */
  onSurvivor(description: string): void;
}

/** Waits for the promise, but no longer than this. */
async function within(ms: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([promise, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}

/** One run of a program that answers lines with lines, within its limits of time and memory. */
export class ProgramProcess {
  /** Is given all that the program writes. */
  onOutput?: (stream: 'output' | 'errors', bytes: Buffer) => void;
  /** How many lines it has been sent. */
  asked = 0;
  /** The lines that it has printed and that we have not yet taken. */
  private readonly lines: string[] = [];
  private unendedLine = '';
  private errorTail = Buffer.alloc(0);
  /** Why no more lines will come. */
  private failure?: ProgramError;
  private wake?: () => void;
  private killed?: Promise<void>;
  private ended?: Promise<void>;
  private readonly drained: Promise<unknown>;
  private readonly memoryWatch?: NodeJS.Timeout;

  constructor(
    private readonly child: Child,
    private readonly options: ProcessOptions,
  ) {
    const { stdin, stdout, stderr, exited } = child;
    // A broken pipe means that the program has gone, which its exit reports.
    for (const stream of [stdin, stdout, stderr]) stream.on('error', () => {});
    const decoder = new StringDecoder();
    stdout.on('data', (bytes: Buffer) => {
      this.onOutput?.('output', bytes);
      this.read(decoder.write(bytes));
    });
    stderr.on('data', (bytes: Buffer) => {
      this.onOutput?.('errors', bytes);
      this.errorTail = Buffer.concat([this.errorTail, bytes.subarray(-KEPT_ERROR_BYTES)]).subarray(
        -KEPT_ERROR_BYTES,
      );
    });
    stdout.on('end', () => {
      this.read('\n');
      // If we were busy ourselves, the news of its exit may still be unread after the wait.
      void within(GRACE_MS, exited)
        .then(() => new Promise(setImmediate))
        .then(() => {
          if (!this.killed) this.fail(new ProgramError('crash', 'closed its output before it moved'));
        });
    });
    this.drained = Promise.all(
      [stdout, stderr].map((stream) => new Promise((resolve) => stream.on('close', resolve))),
    );
    void exited.then(async (exit) => {
      // Any child that it left running would keep its output open.
      await this.kill();
      this.fail(this.errorFor(exit));
    });
    if (options.megabytes)
      this.memoryWatch = setInterval(() => this.checkMemory(MEMORY_LOOK_MS / 2), MEMORY_LOOK_MS);
  }

  /** The end of what it wrote to standard error. */
  get errorOutput(): string {
    return this.errorTail.toString();
  }

  /** Whether it has printed a line that no turn has taken. */
  get isAhead(): boolean {
    return this.lines.length > 0;
  }

  get isAlive(): boolean {
    return !this.killed && !this.failure;
  }

  /** Writes one line, and reads the next that is not blank. Throws a `ProgramError`, or the signal's reason. */
  async ask(line: string, { seconds, extraSeconds }: TimeLimit, signal: AbortSignal): Promise<string> {
    this.asked++;
    this.child.stdin.write(line);
    const stopClock = startClock(
      1000 * (seconds + extraSeconds),
      () => this.child.pids(0),
      () => this.fail(tooSlow(seconds, this.unendedLine.trim())),
    );
    const wake = (): void => this.wake?.();
    signal.addEventListener('abort', wake);
    try {
      if (!this.isAhead) this.child.stdout.resume();
      while (!this.isAhead && !this.failure && !signal.aborted)
        await new Promise<void>((resolve) => (this.wake = resolve));
    } finally {
      stopClock();
      signal.removeEventListener('abort', wake);
    }
    signal.throwIfAborted();
    // A move that was quick must not hide the memory that it took.
    this.checkMemory(0);
    const answer = this.failure?.kind === 'memory' ? undefined : this.lines.shift();
    if (answer === undefined) throw this.failure;
    return answer;
  }

  /** Closes its input, lets it end if it will, and then leaves nothing of it. Its output is then complete. */
  end({ grace }: { grace: boolean }): Promise<void> {
    const { stdin, stdout, stderr, exited } = this.child;
    const end = async (): Promise<void> => {
      stdin.destroy();
      if (grace) await within(GRACE_MS, exited);
      await this.kill();
      for (const stream of [stdout, stderr]) stream.destroy();
      this.child.release();
    };
    return (this.ended ??= end());
  }

  private read(text: string): void {
    if (this.failure) return;
    const lines = (this.unendedLine + text).split('\n');
    const tooLong = lines.findIndex((line) => line.length > LONGEST_LINE);
    this.unendedLine = tooLong < 0 ? (lines.pop() ?? '') : '';
    for (const line of tooLong < 0 ? lines : lines.slice(0, tooLong))
      if (line.trim()) this.lines.push(line.trim());
    if (tooLong >= 0)
      this.fail(new ProgramError('illegal-move', `printed a line of more than ${LONGEST_LINE} characters`));
    // We read no further ahead than this, so a program that prints without end costs us no memory.
    if (this.lines.length > 1 && !this.killed) this.child.stdout.pause();
    if (this.isAhead) this.wake?.();
  }

  private fail(error: ProgramError): void {
    this.failure ??= error;
    this.wake?.();
    void this.kill();
  }

  private checkMemory(maxAgeMs: number): void {
    const { megabytes } = this.options;
    if (megabytes && !this.killed && exceedsMemory(this.child.pids(maxAgeMs), megabytes))
      this.fail(new ProgramError('memory', `used more than ${megabytes} MB of memory`));
  }

  private errorFor({ code, signal }: Exit): ProgramError {
    if ((code === 126 || code === 127) && this.asked <= 1)
      return cannotStart(code === 127 ? 'a command was not found' : 'a command could not be run');
    if (this.options.megabytes && OUT_OF_MEMORY.test(this.errorOutput))
      return new ProgramError('memory', 'ran out of memory');
    const how = signal ? `the signal ${signal}` : `exit code ${code}`;
    return new ProgramError('crash', `ended before it moved, with ${how}`);
  }

  /** Kills its processes, and reads what they have left in the pipes. */
  private kill(): Promise<void> {
    const kill = async (): Promise<void> => {
      clearInterval(this.memoryWatch);
      const survivors = await this.child.kill();
      survivors.forEach(this.options.onSurvivor);
      if (survivors.length > 0) return;
      this.child.stdout.resume();
      await within(DRAIN_MS, this.drained);
      // If we were busy ourselves, the time ran out before Node had looked at the pipes.
      if (!this.child.stdout.closed || !this.child.stderr.closed) await new Promise(setImmediate);
    };
    return (this.killed ??= kill());
  }
}
