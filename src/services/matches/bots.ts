import { Refusal } from '../../contract/problems';
import type { Hint, SeatQuery } from '../../contract/types';
import { botChoice, memoryOf } from '../../engine/bots';
import { playBots } from '../../match/bot-moves';
import { activePosition, type Draft, requireTurn } from '../../match/draft';
import { botsOf, contextOf } from '../../match/record';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import type { Budget } from '../concurrency/budget';
import { URGENT } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import { actingSeat, findMatch } from './access';

/** Runs the bots of stored matches: for their own moves, and for hints. */
export class BotService {
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Moves for the bots until a person is awaited. */
  async reply(draft: Draft, budget: Budget): Promise<void> {
    const { match, before, game } = draft;
    const memory = Math.max(...botsOf(match).map((bot) => (bot ? memoryOf(game, bot) : 0)));
    const stored = await this.store.moves.latest(match.id, before?.position?.moveCount ?? 0, memory);
    const fault = await budget.through(playBots(draft, stored), URGENT);
    if (fault) this.report(Object.assign(fault, { matchId: match.id }));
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
    const move = await caller.budget.step(() =>
      botChoice(contextOf(match, game), position, seat, 'bot:expert', steps),
    );
    return { game: game.id, move };
  }
}
