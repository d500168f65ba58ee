import { validatorOf } from '../../contract/game-validator';
import { invalid } from '../../contract/problems';
import type { MatchmakingRequest } from '../../contract/types';
import type { Game } from '../../engine/game';
import type { Draft } from '../../match/draft';
import type { MatchRecord } from '../../match/record';
import { seatFor, sitDown } from '../../match/seating';
import { draftOf, fullOptions, isRateable } from '../../match/terms';
import { Conflict } from '../../store/failures';
import type { Receipt } from '../../store/writing/tasks';
import { type Caller, playerOf } from '../caller';
import { Locks } from '../concurrency/locks';
import { newSeed } from '../ids';
import type { MatchDependencies } from './dependencies';
import { type Seating, seatingReply } from './lobby';
import { rethrowUnlessWorthRetrying } from './writer';

/** Pairs strangers who ask for the same terms. */
export class MatchmakingService {
  private readonly locks = new Locks();

  constructor(private readonly deps: MatchDependencies) {}

  async meet(caller: Caller, request: MatchmakingRequest): Promise<Seating> {
    const { registry, idempotency } = this.deps;
    const { options, clock, tag, setup } = request;
    const game = registry.named(request.game);
    if (game.seats.min > 2)
      throw invalid(
        'game',
        `must be one that two can play; POST /v1/matches takes the ${game.seats.min} seats of ${game.name}`,
      );
    if (setup) validatorOf(game).checkSetup(setup, 'setup');
    if (!isRateable(game, setup)) {
      throw invalid(
        'setup',
        'must be left out, as matchmaking is rated; POST /v1/matches takes a custom setup',
      );
    }
    const terms = JSON.stringify([
      game.id,
      fullOptions(game, options),
      clock?.seconds,
      clock?.onTimeout,
      tag,
    ]);
    return idempotency.once(caller, (receipt) =>
      this.locks.with(terms, async () => {
        for (let tries = 1; ; tries++) {
          try {
            return await this.joinOrOpen(caller, game, request, terms, receipt);
          } catch (error) {
            rethrowUnlessWorthRetrying(error, tries);
          }
        }
      }),
    );
  }

  private async joinOrOpen(
    caller: Caller,
    game: Game,
    request: MatchmakingRequest,
    terms: string,
    receipt?: Receipt,
  ): Promise<Seating> {
    const { store, writer, ids, now } = this.deps;
    const { setup } = request;
    const player = playerOf(caller);
    const found = seatingReply(this.deps, caller, false, receipt);
    const { waiting, nextNumber } = await store.matchReader.queue(terms);

    const mine = waiting.find(({ creatorId }) => creatorId === player.id);
    if (mine) return writer.unchanged(mine, found);

    const suits = ({ seats }: MatchRecord): boolean =>
      !game.setups?.clash?.([seats[0]?.preset.setup ?? null, setup ?? null]);
    const theirs = waiting.find(suits);
    const join = (draft: Draft): void => {
      if (draft.match.status !== 'waiting') throw new Conflict();
      sitDown(draft, player, [1], { setup });
    };
    if (theirs) return writer.update(theirs.id, join, found);

    const seats = [seatFor(player, player.id, { setup }), seatFor(null, player.id, {})];
    const queue = { terms, number: nextNumber };
    const draft = draftOf(
      { ...request, id: ids.match(now()), secretSeed: newSeed(), game, creatorId: player.id, seats, queue },
      now(),
    );
    return writer.commit([draft], seatingReply(this.deps, caller, true, receipt));
  }
}
