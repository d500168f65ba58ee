import { botKindOf, type BotName, botTurn, nextBot, questionOf, searches } from '../engine/bots';
import { type Advance, GameFault, type Step } from '../engine/referee';
import type { Answer, Question } from '../engine/search/search';
import type { Draft } from './draft';
import { botsOf } from './record';

/** What the bots may search in one write: a thousand usual moves. It ends a match of bots that would go on for hours. */
export const MOST_SEARCHED = { steps: 200_000_000 };

/** The moves that the bots add to one draft. */
export class BotMoves {
  /** The first fault of a bot, if there was one. */
  firstFault: GameFault | undefined;
  /** What came of the question that `untilSearch` returned last. It is to be set before the next call. */
  searched: Answer | GameFault | undefined;
  private readonly history: Step[];
  private stepsSearched = 0;

  /** `stored` covers the bots' memory. */
  constructor(
    private readonly draft: Draft,
    stored: readonly Step[],
  ) {
    this.history = [...stored, ...draft.steps];
  }

  /**
   * Moves for the bots until a person is awaited, or until a move has to be searched for, and then returns what to
   * ask. It may pause after each move.
   */
  *untilSearch(): Generator<void, Question | null> {
    const { draft, history } = this;
    while (draft.active) {
      const next = nextBot(draft.position, botsOf(draft.match));
      if (!next) break;
      if (searches(draft.game, next.bot) && !this.searched) {
        if (this.isLeftByOperator()) {
          this.playAtRandom(next.seat);
          continue;
        }
        if (this.stepsSearched < MOST_SEARCHED.steps)
          return questionOf(draft.position, next.seat, next.bot, history);
        this.searched = this.tooLong();
      }
      const advance = this.moveOrRandom(next.seat, next.bot);
      if (!advance) break;
      draft.apply(advance);
      history.push(advance.step);
      yield;
    }
    return null;
  }

  /** A bot that fails plays at random, and the match is no longer rated. A fault of the rules themselves is thrown. */
  private moveOrRandom(seat: number, bot: BotName): Advance | null {
    const { draft, searched } = this;
    const { context, position } = draft;
    const bots = botsOf(draft.match);
    this.searched = undefined;
    try {
      if (searched instanceof GameFault) throw searched;
      this.stepsSearched += searched?.steps ?? 0;
      return botTurn(context, position, bots, this.history, searched?.move);
    } catch (fault) {
      if (!(fault instanceof GameFault) || bot === 'bot:random' || botKindOf(context.game) === 'random')
        throw fault;
      const advance = botTurn(context, position, bots.with(seat, 'bot:random'), []);
      this.firstFault ??= fault;
      // A bot that was cut off could take as long over each of its later moves.
      if (fault.timedOut) this.playAtRandom(seat);
      else draft.edit({ rated: false });
      return advance;
    }
  }

  /** For the rest of the match. */
  private playAtRandom(seat: number): void {
    this.draft.edit({ rated: false });
    this.draft.editSeat(seat, { botFailed: true });
  }

  /** The operator has just taken the last person out, and must not wait while the bots think their way to the end. */
  private isLeftByOperator(): boolean {
    const { steps, match, position } = this.draft;
    const noPerson = botsOf(match).every((bot, seat) => bot || position.resigned.includes(seat));
    return noPerson && steps.some(({ by }) => by === 'operator');
  }

  private tooLong(): GameFault {
    const what = `the bots searched ${MOST_SEARCHED.steps} steps with no person's move in between`;
    return Object.assign(new GameFault(this.draft.game.id, 'searchSteps', what), { timedOut: true });
  }
}
