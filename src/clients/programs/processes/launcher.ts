// Starts programs on Linux. Node does not start them itself, for two reasons. Its `spawn` first copies this whole
// process, which takes longer than a short match. And it connects a program by sockets, which cannot be opened as
// /dev/stdin. So a few small shells stay alive, and each runs one program after another on named pipes.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { constants, mkdtempSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants as system, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../sdk/transport';
import { type Child, type Command, type Exit, Guard, kill, type Starter } from './child';
import { describeProcess, ProcessTable } from './proc';

/** How long we wait for a killed process to go. Giving back much memory takes a while. */
const KILL_MS = 5000;
/** How long we wait for a process of another user to end by itself, as its input has been closed. */
const OTHER_USER_MS = 300;
/** A mark is this run's random number, followed by seven digits for the shell. In bytes that leaves 9,000 shells. */
const MARKS = 9000;

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A shell in a session of its own. */
class Shell {
  alive = true;
  readonly pid: number;
  readonly gone: Promise<void>;
  private readonly input: NodeJS.WritableStream;
  private onStatus: (exit: Exit) => void = () => {};

  /** `pipes` is the start of the paths of its three named pipes. */
  constructor(
    readonly pipes: string,
    env: NodeJS.ProcessEnv,
  ) {
    const child = spawn('/bin/sh', ['-s'], { detached: true, stdio: ['pipe', 'pipe', 'ignore'], env });
    child.on('error', () => {});
    if (!child.pid) throw new Failure('Cannot start /bin/sh. The system may be out of processes or memory.');
    this.pid = child.pid;
    this.input = child.stdin.on('error', () => {});
    createInterface({ input: child.stdout }).on('line', (status) => this.onStatus(exitOf(Number(status))));
    this.gone = new Promise((resolve) =>
      child.on('exit', (code, signal) => {
        this.alive = false;
        this.onStatus({ code, signal });
        resolve();
      }),
    );
  }

  run(script: string): Promise<Exit> {
    this.input.write(`${script}; echo $?\n`);
    return new Promise((resolve) => (this.onStatus = resolve));
  }
}

/** A shell reports death by a signal as 128 plus the signal's number. */
function exitOf(status: number): Exit {
  const signal = Object.entries(system.signals).find(([, number]) => number === status - 128)?.[0];
  return signal ? { code: null, signal } : { code: status, signal: null };
}

export class Launcher implements Starter {
  private readonly table = new ProcessTable();
  private readonly runMark = randomInt(1e8, 8e8);
  private readonly folder: string;
  private readonly guard: Guard;
  private readonly idle: Shell[] = [];
  private shellCount = 0;

  constructor(private readonly env: NodeJS.ProcessEnv) {
    try {
      this.folder = mkdtempSync(join(tmpdir(), 'parlor-pipes-'));
    } catch (error) {
      throw new Failure(`Cannot write in ${tmpdir()} (${Object(error).code}). Set TMPDIR to another folder.`);
    }
    this.guard = new Guard(`for attempt in 1 2 3 4 5; do
        pids=$(grep -ls '^Max resident set  *${this.runMark * 1024}[0-9]\\{7\\} ' /proc/[0-9]*/limits | cut -d/ -f3)
        [ -n "$pids" ] || break
        kill -s KILL $pids
      done
      rm -r ${quoted(this.folder)}`);
  }

  async start({ run, folder }: Command): Promise<Child> {
    const shell = await this.freeShell();
    const { pipes } = shell;
    const { O_RDONLY, O_RDWR, O_NONBLOCK } = constants;
    const open = (name: string, flags: number): Socket =>
      new Socket({
        fd: openSync(`${pipes}.${name}`, flags | O_NONBLOCK),
        readable: flags === O_RDONLY,
        writable: flags !== O_RDONLY,
      });
    // A pipe that has no reader yet cannot be opened for writing alone.
    const [stdin, stdout, stderr] = [open('in', O_RDWR), open('out', O_RDONLY), open('err', O_RDONLY)];
    const words = (typeof run === 'string' ? ['/bin/sh', '-c', run] : run).map(quoted).join(' ');
    const path = quoted(pipes);
    const enter = folder === undefined ? '' : `cd ${quoted(folder)} || exit 126;`;
    let [running, reusable] = [true, true];
    const exited = shell
      .run(`(exec <${path}.in >${path}.out 2>${path}.err; ${enter} exec ${words})`)
      .finally(() => (running = false));
    const pids = (maxAgeMs: number): number[] => this.table.startedBy(shell.pid, maxAgeMs);

    const killAll = async (): Promise<string[]> => {
      for (const began = performance.now(); ;) {
        const left = pids(0);
        // While it is `running`, the shell may be just about to start it.
        if (left.length === 0 && !running) return [];
        const refused = left.filter((pid) => !kill(pid));
        const spentMs = performance.now() - began;
        if (spentMs > (refused.length > 0 ? OTHER_USER_MS : KILL_MS)) {
          reusable = false;
          return refused.length > 0
            ? refused.map((pid) => `${describeProcess(pid)}, which belongs to another user`)
            : left.map(describeProcess);
        }
        await (running ? Promise.race([exited, sleep(5)]) : sleep(1 + spentMs / 4));
      }
    };
    const release = (): void => void (reusable ? this.idle.push(shell) : this.discard(shell));
    return { stdin, stdout, stderr, exited, pids, kill: killAll, release };
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((shell) => this.discard(shell)));
    await this.guard.close();
  }

  private async freeShell(): Promise<Shell> {
    for (let shell; (shell = this.idle.pop());) {
      if (shell.alive) return shell;
      await this.discard(shell);
    }
    const number = this.shellCount++;
    const shell = new Shell(join(this.folder, String(number)), this.env);
    const markKilobytes = BigInt(this.runMark) * 10_000_000n + BigInt(number % MARKS);
    this.table.shells.set(shell.pid, String(1024n * markKilobytes));
    this.guard.watch(shell.pid);
    const path = quoted(shell.pipes);
    // The folder keeps other users out. The mode lets a program that runs as another user open /dev/stdin.
    const { code } = await shell.run(
      `ulimit -S -m ${markKilobytes}; PATH="$PATH:/usr/bin:/bin" mkfifo -m 666 ${path}.in ${path}.out ${path}.err`,
    );
    if (code === 0) return shell;
    await this.discard(shell);
    throw new Failure(`Cannot make named pipes in ${this.folder}. Set TMPDIR to another folder.`);
  }

  private discard(shell: Shell): Promise<void> {
    if (shell.alive) kill(shell.pid);
    this.table.shells.delete(shell.pid);
    this.guard.forget(shell.pid);
    return shell.gone;
  }
}
