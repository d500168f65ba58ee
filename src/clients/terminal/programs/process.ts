import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

/** The longest line that a program may print, in characters. */
const LONGEST_LINE = 64 * 1024;
const KEPT_ERROR_OUTPUT = 2000;
/** How long a program may take to end once its input is closed. */
const GRACE_MS = 1000;
const HAS_GROUPS = process.platform !== 'win32';
/** These variables are left out of a program's environment. It runs with the caller's rights all the same. */
const SECRETS = /^(PARLOR_TOKEN|PARLOR_SIGNUP_KEY|OPERATOR_KEY|SIGNUP_KEY|DATABASE_URL)$/;

/** A line for the shell, or a program and its arguments. */
export type Command = string | readonly string[];

/** The program cannot go on. The message continues a sentence that starts with its name. */
export class ProgramError extends Error {}

export class CannotStart extends ProgramError {}

/** One run of a program that answers lines with lines, with all the processes that it starts in turn. */
export class ProgramProcess {
  /** The end of what it wrote to standard error. */
  errorOutput = '';
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly guard: ChildProcess | undefined;
  private readonly lines: AsyncIterator<string>;
  private readonly exited: Promise<ProgramError>;
  private killed = false;

  constructor(command: Command) {
    const [file = '', ...args] = [command].flat();
    // Python would hold its answer back until its buffer is full.
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.test(name))),
      PYTHONUNBUFFERED: '1',
    };
    const child = (this.child = spawn(file, args, {
      shell: typeof command === 'string',
      detached: HAS_GROUPS,
      env,
    }));
    // If this process is killed outright, the guard's input closes, and the guard then kills the program's group.
    if (HAS_GROUPS && child.pid) {
      const script = `read _; kill -s KILL -- -${child.pid}`;
      this.guard = spawn('/bin/sh', ['-c', script], {
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      }).on('error', () => {});
    }
    child.stdin.on('error', () => {}); // The program has exited, which the next read reports.
    child.stderr
      .setEncoding('utf8')
      .on('data', (text) => (this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_OUTPUT)));
    this.lines = linesOf(child.stdout.setEncoding('utf8'));
    this.exited = new Promise((resolve) => {
      child.on('error', (error) => resolve(new CannotStart(`could not be started (${error.message})`)));
      child.on('exit', (code, signal) => {
        // Any child that it left running would keep its output open.
        this.kill();
        resolve(
          new ProgramError(
            `ended before it moved, with ${signal ? `the signal ${signal}` : `exit code ${code}`}`,
          ),
        );
      });
    });
  }

  /** Writes one line, and reads the next that is not blank. */
  async ask(line: string): Promise<string> {
    this.child.stdin.write(`${line}\n`);
    const { done, value } = await this.lines.next();
    if (!done) return value;
    throw await Promise.race([
      this.exited,
      sleep(GRACE_MS, new ProgramError('closed its output before it moved'), { ref: false }),
    ]);
  }

  /** Closes its input, lets it end if it will, and then leaves nothing of it. Its error output is then complete. */
  async end({ grace }: { grace: boolean }): Promise<void> {
    const { stdin, stdout, stderr } = this.child;
    stdin.end();
    if (grace) await Promise.race([this.exited, sleep(GRACE_MS, null, { ref: false })]);
    this.kill();
    await this.exited;
    if (!stderr.closed)
      await Promise.race([new Promise((resolve) => stderr.on('close', resolve)), sleep(100)]);
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  }

  /** Kills the group once at most, because the system may give its number to another afterwards. */
  private kill(): void {
    const { pid } = this.child;
    if (this.killed || !pid) return;
    this.killed = true;
    try {
      if (HAS_GROUPS) process.kill(-pid, 'SIGKILL');
      else spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    } catch {
      // Nothing was left.
    }
    this.guard?.kill('SIGKILL');
  }
}

/** Reads no further than it is asked to, so a program that prints without end costs no memory. */
async function* linesOf(output: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const text of output) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line) => line.trim()).filter(Boolean);
    if (rest.length > LONGEST_LINE)
      throw new ProgramError(`printed more than ${LONGEST_LINE} characters without ending the line`);
  }
  if (rest.trim()) yield rest.trim();
}
