// Asks a program for its moves, and notes what went wrong. `parlor bot` and both kinds of contest play through this.
import { cannotStart, EXTRA_LINE, type Fault, faultOf, ProgramError } from './faults';
import type { Command, Starter } from './processes/child';
import { Launcher } from './processes/launcher';
import { type ProcessOptions, ProgramProcess, type TimeLimit } from './processes/process';
import { Spawner } from './processes/spawner';

/** The next match does not wait for the last one's process to end, unless this many are still ending. */
const MOST_ENDING = 4;

export function starterWith(env: NodeJS.ProcessEnv): Starter {
  return process.platform === 'linux' ? new Launcher(env) : new Spawner(env);
}

/** Keeps what passed between us and a program in one match. */
export interface MatchLog {
  write(stream: 'input' | 'output' | 'errors', bytes: Buffer): void;
  /** Stores what has been written so far. It may be called again. */
  save(): void;
}

export interface ProgramOptions extends ProcessOptions {
  /** Whether one process plays match after match, until a fault. */
  keep?: boolean;
  logFor?(matchId: string): MatchLog;
  onFault(matchId: string, fault: Fault): void;
}

/** A program's part in one match. */
export class Session {
  /** Whether it had printed a line already when a turn began. */
  wasAhead = false;
  /** Whether we stopped waiting for an answer, which may still come. */
  owesAnswer = false;

  /** In place of a process, there may be the error for its first turn. */
  constructor(
    readonly matchId: string,
    readonly process: ProgramProcess | ProgramError,
    readonly log?: MatchLog,
  ) {
    if (process instanceof ProgramProcess)
      process.onOutput = log && ((stream, bytes) => log.write(stream, bytes));
  }

  /** Whether its next turn is the first of its process. */
  get isStarting(): boolean {
    return this.process instanceof ProgramProcess && this.process.asked === 0;
  }

  /** Sends an Update, and returns the answer. Throws a `ProgramError`, or the signal's reason. */
  async ask(update: object, limit: TimeLimit, signal: AbortSignal): Promise<string> {
    const { process } = this;
    if (process instanceof ProgramError) throw process;
    const line = `${JSON.stringify(update)}\n`;
    this.log?.write('input', Buffer.from(line));
    // A program need not read before it prints its first move.
    this.wasAhead ||= process.asked > 0 && process.isAhead;
    this.owesAnswer = true;
    const answer = await process.ask(line, limit, signal);
    this.owesAnswer = false;
    return answer;
  }
}

/** Each session that `join` returns must be given to `finish`, `fail` or `abandon`, once. */
export class Program {
  /** With `keep`: its last session, whose process waits for the next match. */
  private kept?: Session;
  private readonly ending = new Set<Promise<void>>();
  /** An error of our own in the background, such as a full disk. The next call throws it. */
  private trouble?: unknown;

  /** In place of a command, there may be the reason why there is none. */
  constructor(
    private readonly starter: Starter,
    private readonly command: Command | { problem: string },
    private readonly options: ProgramOptions,
  ) {}

  /** Starts a process for the match, or takes the one that was kept. */
  async join(matchId: string): Promise<Session> {
    if (this.trouble) throw this.trouble;
    const log = this.options.logFor?.(matchId);
    const { command } = this;
    const process = 'problem' in command ? cannotStart(command.problem) : await this.processOf(command);
    return new Session(matchId, process, log);
  }

  /** The match is over for this program. */
  finish(session: Session): void {
    // The match is stored next, and we may be killed before its process has ended.
    session.log?.save();
    if (session.wasAhead) this.options.onFault(session.matchId, EXTRA_LINE);
    this.retireKept();
    if (this.options.keep && !session.wasAhead && !session.owesAnswer) this.kept = session;
    else this.retire(session);
  }

  /** Kills the process, and reports the fault. */
  async fail(session: Session, error: ProgramError): Promise<void> {
    const { matchId, process, log, wasAhead } = session;
    await this.abandon(session);
    log?.save();
    if (wasAhead) this.options.onFault(matchId, EXTRA_LINE);
    this.options.onFault(
      matchId,
      faultOf(error, process instanceof ProgramProcess ? process.errorOutput : ''),
    );
  }

  /** Kills the process of a match that was cut off. */
  async abandon({ process }: Session): Promise<void> {
    if (process instanceof ProgramProcess) await process.end({ grace: false });
  }

  /** Waits until no process of an ended match is left. */
  async close(): Promise<void> {
    this.retireKept();
    await Promise.all(this.ending);
    if (this.trouble) throw this.trouble;
  }

  private async processOf(command: Command): Promise<ProgramProcess> {
    const { process, log } = this.kept ?? {};
    if (process instanceof ProgramProcess && process.isAlive && !process.isAhead) {
      log?.save();
      this.kept = undefined;
      return process;
    }
    this.retireKept();
    while (this.ending.size >= MOST_ENDING) await Promise.race(this.ending);
    return new ProgramProcess(await this.starter.start(command), this.options);
  }

  private retireKept(): void {
    if (this.kept) this.retire(this.kept);
    this.kept = undefined;
  }

  private retire({ matchId, process, log, wasAhead, owesAnswer }: Session): void {
    const end = async (): Promise<void> => {
      const hasPlayed = process instanceof ProgramProcess && process.asked > 0;
      if (process instanceof ProgramProcess) await process.end({ grace: hasPlayed });
      log?.save();
      if (hasPlayed && !wasAhead && !owesAnswer && process.isAhead) this.options.onFault(matchId, EXTRA_LINE);
    };
    const ended = end()
      .catch((error: unknown) => void (this.trouble ??= error))
      .finally(() => this.ending.delete(ended));
    this.ending.add(ended);
  }
}
