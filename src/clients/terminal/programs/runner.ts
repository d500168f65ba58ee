import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../../sdk/api';
import { hasEnded, isMyTurn } from '../../sdk/state';
import { isRefusal, isTooLate } from '../../sdk/transport';
import type { Match, MoveRecord } from '../../sdk/types';
import { CannotStart, type Command, ProgramError, ProgramProcess } from './process';

/** How long a program may take over a move where no clock would end its turn. */
const DEFAULT_SECONDS = 60;
/** The server's clock decides a forfeit. We stop waiting this much later, in case the server cannot be reached. */
const BEYOND_THE_CLOCK_SECONDS = 5;
/** We watch the match only once a program has thought for this long, which spares most moves a request. */
const WATCH_AFTER_MS = 250;
const SHOWN_CHARACTERS = 80;

/** What cost a program a match. */
export interface Fault {
  /** Continues a sentence that starts with its name. */
  reason: string;
  errorOutput: string;
  /** Whether the program would fail in every other match too. */
  fatal: boolean;
}

export interface Outcome {
  match: Match;
  fault?: Fault;
}

/** Plays matches for one program: a process for each, a line in and a line out for each turn. */
export class Runner {
  private readonly exiting = new Set<Promise<void>>();

  /** At `stop`, the processes are ended and the matches are left as they stand. */
  constructor(
    readonly api: Api,
    private readonly command: Command,
    private readonly stop: AbortSignal,
  ) {}

  /**
   * Plays from a turn of ours until the match ends or we resign. With `isSlotNeeded`, it calls off a
   * match whose opponent
   * never moves, and returns a slow one still `active` when its slot is needed. Its next turn then gets a new process.
   */
  async play(first: Match, isSlotNeeded?: () => boolean): Promise<Outcome> {
    const program = new ProgramProcess(this.command);
    try {
      const match = await this.playTurns(first, program, isSlotNeeded);
      // The next match need not wait for this one's process.
      const exit = program.end({ grace: true }).finally(() => this.exiting.delete(exit));
      this.exiting.add(exit);
      return { match };
    } catch (error) {
      await program.end({ grace: false });
      if (!(error instanceof ProgramError)) throw error;
      const fault = {
        reason: error.message,
        errorOutput: program.errorOutput.trim(),
        fatal: error instanceof CannotStart,
      };
      return { match: await this.resign(first.id), fault };
    }
  }

  /** Waits until no process of an ended match is left. */
  async settle(): Promise<void> {
    await Promise.all(this.exiting);
  }

  private async playTurns(
    first: Match,
    program: ProgramProcess,
    isSlotNeeded?: () => boolean,
  ): Promise<Match> {
    const { api } = this;
    let [match, sentCount] = [first, 0];
    /** The moves that we have read and the program has not been sent yet. */
    let moves: MoveRecord[] = [];
    while (!hasEnded(match)) {
      if (!isMyTurn(match)) {
        const { version } = match;
        match = await api.with({ signal: this.stop }).waitForMatch(match);
        if (match.version > version || !isSlotNeeded) continue;
        match = await api
          .abort(match.id)
          .catch((error: unknown) => (isRefusal(error) ? match : Promise.reject(error)));
        if (isSlotNeeded()) break;
        continue;
      }

      moves.push(...(await api.movesAfter(match, sentCount + moves.length)));
      const answer = await this.answerTo(
        match,
        program.ask(JSON.stringify({ game: match.game, match, moves })),
      );
      [sentCount, moves] = [match.moveCount, []];
      if (typeof answer !== 'string') {
        match = answer;
        continue;
      }
      try {
        const update = await api.move(match, answer);
        ({ match } = update);
        if (update.moves[0]?.number === sentCount + 1) moves = [...update.moves];
      } catch (error) {
        if (isRefusal(error, 'illegal-move', 'invalid-request', 'too-large')) {
          const printed = JSON.stringify(
            answer.length > SHOWN_CHARACTERS ? `${answer.slice(0, SHOWN_CHARACTERS)}…` : answer,
          );
          throw new ProgramError(
            `printed ${printed}, which is no legal move: ${error.problem.detail.replace(/\.$/, '')}`,
          );
        }
        if (!isTooLate(error)) throw error;
        match = await api.match(match.id);
      }
    }
    if (ranOutOfTime(match)) throw tooSlow(match.clock?.seconds ?? DEFAULT_SECONDS);
    return match;
  }

  /** The program's line, or the match if that has ended first. */
  private async answerTo(asked: Match, line: Promise<string>): Promise<string | Match> {
    const { clock } = asked;
    const seconds =
      !clock || clock.onTimeout === 'warn' ? Math.max(DEFAULT_SECONDS, clock?.seconds ?? 0) : clock.seconds;
    const limitMs = 1000 * (seconds + (clock?.onTimeout === 'forfeit' ? BEYOND_THE_CLOCK_SECONDS : 0));
    const answered = new AbortController();
    const giveUp = (): void => answered.abort(this.stop.reason);
    const { signal } = answered;
    const untilItEnds = async (): Promise<Match> => {
      await sleep(WATCH_AFTER_MS, null, { signal });
      let match = asked;
      while (!hasEnded(match)) match = await this.api.with({ signal }).waitForMatch(match);
      return match;
    };
    this.stop.addEventListener('abort', giveUp);
    if (this.stop.aborted) giveUp();
    try {
      return await Promise.race([
        line,
        untilItEnds(),
        sleep(limitMs, null, { signal }).then(() => Promise.reject(tooSlow(seconds))),
      ]);
    } finally {
      answered.abort();
      this.stop.removeEventListener('abort', giveUp);
    }
  }

  private async resign(id: string): Promise<Match> {
    try {
      return await this.api.resign(id);
    } catch (error) {
      if (isRefusal(error, 'match-not-active')) return this.api.match(id);
      throw error;
    }
  }
}

function tooSlow(seconds: number): ProgramError {
  return new ProgramError(`gave no move within ${seconds} s`);
}

function ranOutOfTime({ result, abort, you }: Match): boolean {
  if (abort)
    return ['no-show', 'all-late'].includes(abort.reason) && abort.seats.some((seat) => seat === you);
  // The late seat comes last, behind a partner who loses with it.
  const places = result?.seats.map(({ place }) => place) ?? [];
  return result?.reason === 'timeout' && you !== null && places[you] === Math.max(...places);
}

/** For a person: what went wrong, with the last of the program's error output below it. */
export function faultText({ reason, errorOutput }: Fault, who: string): string {
  const lines = errorOutput === '' ? [] : errorOutput.split(/\r?\n/).slice(-10);
  return [`${who} ${reason}.`, ...lines.map((line) => `    | ${line}`)].join('\n');
}
