// What `--resume` needs, in one file on the runner's machine. Its first line is the plan, and each other is a fault.
import { appendFileSync, createReadStream, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Failure } from '../../sdk/transport';
import { configFolder } from '../../terminal/token-file';
import type { Fault } from '../faults';
import type { Entrant } from './entrants';
import type { Setup } from './flags';

export interface Plan extends Setup {
  entrants: Entrant[];
  /** Commands and settings may hold paths that count from here. */
  workingFolder: string;
  /** Without `url`: the private server's settings. They hold no password. */
  settings?: Record<string, string>;
}

export interface NotedFault extends Fault {
  playerId: string;
  matchId: string;
}

/** Holds the journals, and the tokens for servers. */
export function parlorFolder(): string {
  return join(configFolder(process.env, process.platform, homedir()), 'parlor');
}

export class Journal {
  /** Whether any fault may have been noted. */
  mayHaveFaults = true;

  private constructor(
    readonly id: string,
    private readonly path: string,
  ) {}

  static begin(id: string, plan: Plan, folder = join(parlorFolder(), 'contests')): Journal {
    const journal = new Journal(id, join(folder, `${id}.jsonl`));
    mkdirSync(dirname(journal.path), { recursive: true, mode: 0o700 });
    writeFileSync(journal.path, JSON.stringify(plan), { mode: 0o600 });
    journal.mayHaveFaults = false;
    return journal;
  }

  static async open(id: string): Promise<{ journal: Journal; plan: Plan }> {
    const folder = join(parlorFolder(), 'contests');
    const journal = new Journal(id, join(folder, `${id}.jsonl`));
    if (/^\w+$/.test(id) && existsSync(journal.path))
      for await (const plan of journal.lines<Plan>()) if (plan.entrants) return { journal, plan };
    throw new Failure(
      `There is no contest "${id}" in ${folder}. Resume a contest as the user, and on the machine, that began it.`,
    );
  }

  /** A line starts with its line feed, so one that a kill has cut short does not spoil the next. */
  note(fault: NotedFault): void {
    this.mayHaveFaults = true;
    try {
      appendFileSync(this.path, `\n${JSON.stringify(fault)}`);
    } catch (error) {
      throw new Failure(`Cannot write to ${this.path} (${Object(error).code}).`);
    }
  }

  /** The faults in these matches. The others were in matches that were cut off. */
  async *faultsIn(matchIds: ReadonlySet<string>): AsyncGenerator<NotedFault> {
    for await (const fault of this.lines<NotedFault>()) if (matchIds.has(fault.matchId)) yield fault;
  }

  /** Keeps a second runner away. The system frees the name when this process ends, in whatever way. */
  async lock(): Promise<void> {
    const prefixes: Record<string, string> = { linux: '\0', win32: '\\\\.\\pipe\\' };
    const prefix = prefixes[process.platform];
    if (!prefix) return;
    const isTaken = await new Promise((resolve) =>
      createServer((socket) => socket.destroy())
        .on('error', (error) => resolve(Object(error).code === 'EADDRINUSE'))
        .listen(`${prefix}parlor-contest-${this.id}`, () => resolve(false))
        .unref(),
    );
    if (isTaken)
      throw new Failure(`The contest ${this.id} is still running on this machine. Stop that one first.`);
  }

  private async *lines<Line>(): AsyncGenerator<Line> {
    const input = createReadStream(this.path);
    try {
      for await (const text of createInterface({ input })) {
        const line = parsed<Line>(text);
        if (line) yield line;
      }
    } finally {
      input.destroy();
    }
  }
}

function parsed<Line>(text: string): Line | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
