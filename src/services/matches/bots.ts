import { Refusal, unavailable } from '../../contract/problems';
import type { Hint, SeatQuery } from '../../contract/types';
import { botChoice, memoryOf, questionOf, searches } from '../../engine/bots';
import { BotMoves } from '../../match/bot-moves';
import { activePosition, type Draft, requireTurn } from '../../match/draft';
import { botsOf, contextOf } from '../../match/record';
import { PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import type { Budget } from '../concurrency/budget';
import { URGENT } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import type { Searcher } from '../jobs/searcher';
import { actingSeat, findMatch } from './access';

/** Runs the bots of stored matches: for their own moves, and for hints. */
export class BotService {
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly searcher: Searcher,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Moves for the bots until a person is awaited. `check` is called before each search, and throws to drop the draft. */
  async reply(draft: Draft, budget: Budget, check = () => this.requireCreator(draft)): Promise<void> {
    const { match, before, game } = draft;
    const memory = Math.max(...botsOf(match).map((bot) => (bot ? memoryOf(game, bot) : 0)));
    const stored = await this.store.moves.latest(match.id, before?.position?.moveCount ?? 0, memory);
    const moves = new BotMoves(draft, stored);
    for (let question; (question = await budget.through(moves.untilSearch(), URGENT));)
      moves.searched = await this.searcher.answerOrFault(draft.context, question, budget, check);
    if (moves.firstFault) this.report(Object.assign(moves.firstFault, { matchId: match.id }));
  }

  async hint(caller: Caller, id: string, query: SeatQuery): Promise<Hint> {
    const match = await findMatch(this.store, id);
    const seat = actingSeat(match, caller, query.seat);
    if (!match.hints) {
      const detail = match.rated
        ? 'A rated match gives no hints. Create a match with "rated": false to get them.'
        : `This ${match.tournamentId ? 'tournament' : 'match'} gives no hints.`;
      throw new Refusal('forbidden', detail);
    }
    const position = activePosition(match);
    requireTurn(match, position, seat);
    const game = this.registry.rulesOf(match);
    const steps = await this.store.moves.latest(id, position.moveCount, memoryOf(game, 'bot:expert'));
    const context = contextOf(match, game);
    if (!searches(game, 'bot:expert')) {
      const move = await caller.budget.step(() => botChoice(context, position, seat, 'bot:expert', steps));
      return { game: game.id, move };
    }
    const hangUp = caller.hangUp();
    const question = questionOf(position, seat, 'bot:expert', steps);
    const { move } = await this.searcher.answer(context, question, caller.budget, () => {
      if (hangUp.aborted) throw unavailable('This hint was dropped, as nobody was waiting for it.');
    });
    return { game: game.id, move };
  }

  /** A new match is not played on for a creator who has been suspended, as its commit would be refused. */
  private async requireCreator({ before, match: { creatorId, tournamentId } }: Draft): Promise<void> {
    if (before || tournamentId) return;
    const creator = (await this.store.players.withIds([creatorId])).get(creatorId);
    if (creator && creator.status !== 'active') throw new PlayerChanged();
  }
}
