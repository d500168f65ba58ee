import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../sdk/api';
import { hasEnded, isMyTurn } from '../sdk/state';
import { isRefusal, isTooLate } from '../sdk/transport';
import type { Match, MoveRecord, Schemas } from '../sdk/types';
import { illegalMove, type LosingKind, ProgramError, tooSlow } from './faults';
import type { Program, Session } from './program';

/** How long a program may take over a move where no clock would end its turn. */
const DEFAULT_SECONDS = 60;
/** The server's clock decides a forfeit. We stop waiting this much later, in case the server cannot be reached. */
const BEYOND_THE_CLOCK_SECONDS = 5;
/** We watch the match only once a program has thought for this long, which spares most moves a request. */
const WATCH_AFTER_MS = 250;

export interface Outcome {
  match: Match;
  fault?: LosingKind;
}

/** Sends a program's line as its move. Returns why it is no legal move, or else the match after it. */
export async function sendMove(api: Api, match: Match, line: string): Promise<string | Schemas['Update']> {
  try {
    return await api.move(match, line);
  } catch (error) {
    if (isRefusal(error, 'illegal-move', 'invalid-request', 'too-large')) return error.problem.detail;
    if (!isTooLate(error)) throw error;
    return { game: match.game, match: await api.match(match.id), moves: [] } as Schemas['Update']; // One game, twice.
  }
}

/** Resigns, unless the seat is out of the match already. */
export async function resignFor(api: Api, id: string, fault: ProgramError['stored']): Promise<Match> {
  try {
    return await api.resign(id, fault);
  } catch (error) {
    if (isRefusal(error, 'match-not-active')) return api.match(id);
    throw error;
  }
}

/** Plays one program's seat in matches on a server, under that server's clock. */
export class Runner {
  /** At `stop`, the processes are ended and the matches are left as they stand. */
  constructor(
    readonly api: Api,
    private readonly program: Program,
    private readonly stop: AbortSignal,
  ) {}

  /**
   * Plays from a turn of ours until the match ends or we are out of it. With `isSlotNeeded`, it calls off a match whose
   * opponent never moves, and returns a slow one still `active` when its slot is needed. Its next turn then gets a new
   * process.
   */
  async play(first: Match, isSlotNeeded?: () => boolean): Promise<Outcome> {
    const { program } = this;
    const session = await program.join(first.id);
    try {
      const match = await this.playTurns(first, session, isSlotNeeded);
      program.finish(session);
      return { match };
    } catch (error) {
      if (!(error instanceof ProgramError)) {
        await program.abandon(session);
        throw error;
      }
      await program.fail(session, error);
      return { match: await resignFor(this.api, first.id, error.stored), fault: error.kind };
    }
  }

  private async playTurns(first: Match, session: Session, isSlotNeeded?: () => boolean): Promise<Match> {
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
      const answer = await this.answerTo(match, moves, session);
      [sentCount, moves] = [match.moveCount, []];
      if (typeof answer === 'string') {
        const update = await sendMove(api, match, answer);
        if (typeof update === 'string') throw illegalMove(answer, update);
        ({ match } = update);
        if (update.moves[0]?.number === sentCount + 1) moves = [...update.moves];
        if (update.moves.length > 0) continue;
      } else match = answer;
      if (await this.ranOutOfTime(match, sentCount)) throw tooSlow(match.clock?.seconds ?? DEFAULT_SECONDS);
    }
    return match;
  }

  /** The program's line, or the match if that has ended first or has gone on without us. */
  private async answerTo(asked: Match, moves: MoveRecord[], session: Session): Promise<string | Match> {
    const { game, clock } = asked;
    const seconds =
      !clock || clock.onTimeout === 'warn' ? Math.max(DEFAULT_SECONDS, clock?.seconds ?? 0) : clock.seconds;
    const forfeits = clock?.onTimeout === 'forfeit';
    const answered = new AbortController();
    const giveUp = (): void => answered.abort(this.stop.reason);
    const { signal } = answered;
    const untilWeAreOut = async (): Promise<Match> => {
      await sleep(WATCH_AFTER_MS, null, { signal });
      for (let match = asked; ;) {
        match = await this.api.with({ signal }).waitForMatch(match);
        if (hasEnded(match) || (!isMyTurn(match) && (await this.ranOutOfTime(match, asked.moveCount))))
          return match;
      }
    };
    this.stop.addEventListener('abort', giveUp);
    if (this.stop.aborted) giveUp();
    try {
      const limit = { seconds, extraSeconds: forfeits ? BEYOND_THE_CLOCK_SECONDS : 0 };
      return await Promise.race([session.ask({ game, match: asked, moves }, limit, signal), untilWeAreOut()]);
    } finally {
      answered.abort();
      this.stop.removeEventListener('abort', giveUp);
    }
  }

  /** Whether the server's clock has put us out since that many moves. At a larger table the others play on. */
  private async ranOutOfTime(match: Match, after: number): Promise<boolean> {
    const { abort, you } = match;
    if (abort)
      return ['no-show', 'all-late'].includes(abort.reason) && abort.seats.some((seat) => seat === you);
    const moves = await this.api.movesAfter(match, after);
    return moves.some(({ seat, by, move }) => seat === you && by === 'clock' && move?.type === 'resign');
  }
}
