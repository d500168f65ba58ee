import { unavailable } from '../../contract/problems';
import { at } from '../../engine/at';
import { movesOf } from '../../engine/bots';
import type { Game } from '../../engine/game';
import { GameFault, type MatchContext } from '../../engine/referee';
import { type Answer, type Question, search } from '../../engine/search/search';
import { rulesIdOf } from '../../match/record';
import type { Budget } from '../concurrency/budget';
import { Locks } from '../concurrency/locks';
import type { JobPool } from './pool';
import { type InSlices, receivedFault } from './search-task';

/** On the thread that plays moves, a search pauses this often. */
const LOCAL_SLICE_MS = 2;
/** When the server stops, searches go on for this long, so that the moves in flight are answered. */
const GRACE_MS = 1500;

/** Is called when a search's turn comes, and throws if it is no longer wanted. */
type Check = () => void | Promise<void>;

/** Runs the searches of bots, one at a time for each caller, so that callers take turns however many they ask for. */
export class Searcher {
  private readonly localTurns = new Locks();
  private readonly cancelled = new Int32Array(new SharedArrayBuffer(4));

  /** `localGames` exist only on this thread. */
  constructor(
    private readonly pool: JobPool,
    private readonly localGames: readonly Game[],
    private readonly inSlices: InSlices,
  ) {}

  /** Throws a `GameFault` if the game fails in it, and a refusal if the server is stopping. */
  async answer(context: MatchContext, question: Question, budget: Budget, check: Check): Promise<Answer> {
    const { game } = context;
    const moves = await budget.step(() => movesOf(game, question.position, question.seat));
    if (moves.length === 1) return { move: at(moves, 0), steps: 0 };
    const stillWanted = async (): Promise<void> => {
      this.throwIfStopped();
      await check();
    };
    if (!this.localGames.includes(game)) return this.onWorker(context, question, budget, stillWanted);
    return this.localTurns.with(budget.who, async () => {
      await stillWanted();
      return budget.through(this.here(context, question));
    });
  }

  /** The same, except that a game's fault is returned. */
  answerOrFault(...given: Parameters<Searcher['answer']>): Promise<Answer | GameFault> {
    return this.answer(...given).catch((error: unknown) => {
      if (error instanceof GameFault) return error;
      throw error;
    });
  }

  stop(): void {
    setTimeout(() => Atomics.store(this.cancelled, 0, 1), GRACE_MS).unref();
  }

  private *here(context: MatchContext, question: Question): Generator<void, Answer> {
    const slices = this.inSlices(context.game, search(context, question), LOCAL_SLICE_MS);
    for (; ; yield) {
      this.throwIfStopped();
      const { done, value } = slices.next();
      if (done) return value;
    }
  }

  private async onWorker(
    { game, terms, key }: MatchContext,
    question: Question,
    { who }: Budget,
    check: Check,
  ): Promise<Answer> {
    const task = { rules: rulesIdOf(game), terms, key, question, cancelled: this.cancelled };
    const outcome = await this.pool.inTurn(who, async (run) => {
      await check();
      return run('botSearch', task).catch((cause: unknown) => {
        this.throwIfStopped();
        throw new GameFault(game.id, 'search', 'a search failed on its thread', cause);
      });
    });
    if (!outcome) throw stopped();
    if ('fault' in outcome) throw receivedFault(game, outcome.fault);
    return outcome.answer;
  }

  private throwIfStopped(): void {
    if (Atomics.load(this.cancelled, 0) === 1) throw stopped();
  }
}

function stopped(): Error {
  return unavailable('The server stopped before a bot had moved, so nothing was stored. Try again soon.');
}
