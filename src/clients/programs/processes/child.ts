// What the two ways of starting a program have in common: `launcher.ts` on Linux, and `spawner.ts` elsewhere.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';

export interface Command {
  /** A line for the shell, or a program and its arguments. */
  run: string | readonly string[];
  /** Where it starts. Defaults to the working folder. */
  folder?: string;
}

export interface Exit {
  /** As a shell gives it: 126 or 127 if the command could not be started. */
  code: number | null;
  signal: string | null;
}

/** One run of a command, with all the processes that it starts in turn. */
export interface Child {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  exited: Promise<Exit>;
  /** Its live processes, by a list that is at most this old. Empty where the system does not tell. */
  pids(maxAgeMs: number): number[];
  /** Kills all of its processes, and describes those that it could not. Call it once. */
  kill(): Promise<string[]>;
  /** Call it once, after `kill` and after destroying the streams. */
  release(): void;
}

export interface Starter {
  start(command: Command): Promise<Child>;
  /** Call it when every child has been released. */
  close(): Promise<void>;
}

/** A shell that waits for this process to end, even by `kill -9`, and then kills the programs that are left. */
export class Guard {
  private readonly groups = new Set<number>();
  private readonly shell: ChildProcess;
  private readonly exited: Promise<unknown>;

  /** `cleanUp` is a script that runs after the process groups have been killed. */
  constructor(cleanUp = '') {
    const script = `while read -r line; do groups=$line; done
      for group in $groups; do kill -s KILL -- -$group; done
      ${cleanUp}`;
    this.shell = spawn('/bin/sh', ['-c', script], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: { PATH: `${process.env.PATH}:/usr/bin:/bin` },
    });
    this.shell.stdin?.on('error', () => {});
    this.exited = once(this.shell, 'exit').catch(() => {});
  }

  watch(group: number): void {
    this.groups.add(group);
    this.sendGroups();
  }

  /** The system may give the number of a group that has ended to somebody else. */
  forget(group: number): void {
    if (this.groups.delete(group)) this.sendGroups();
  }

  async close(): Promise<void> {
    this.shell.stdin?.end();
    await this.exited;
  }

  private sendGroups(): void {
    this.shell.stdin?.write(`${[...this.groups].join(' ')}\n`);
  }
}

/** Returns `false` if we lack the right to, as the process belongs to another user. A negative number is a group. */
export function kill(pid: number): boolean {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch (error) {
    return Object(error).code !== 'EPERM';
  }
}
