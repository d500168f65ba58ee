import { validatorOf } from '../../contract/game-validator';
import { invalid } from '../../contract/problems';
import type { MatchmakingRequest } from '../../contract/types';
import type { Game } from '../../engine/game';
import { Conflict } from '../../store/failures';
import type { MatchRecord, Receipt } from '../../store/records';
import { type Caller, playerOf } from '../caller';
import { Locks } from '../locks';
import { fullOptions } from '../shelf';
import { rethrowUnlessWorthRetrying } from './changes';
import type { Draft } from './draft';
import { type Seating, seatingReply } from './lobby';
import type { Parts } from './parts';
import { seatFor, sitDown } from './seating';
import { draftOf, isRateable } from './terms';

/** Pairs strangers who ask for the same terms. */
export class MatchmakingService {
  private readonly locks = new Locks();

  constructor(private readonly parts: Parts) {}

  async meet(caller: Caller, request: MatchmakingRequest): Promise<Seating> {
    const { shelf, retries } = this.parts;
    const { options, clock, tag, setup } = request;
    const game = shelf.named(request.game);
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
    return retries.once(caller, (receipt) =>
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
    const { store, changes, ids, now } = this.parts;
    const { setup } = request;
    const player = playerOf(caller);
    const found = seatingReply(this.parts, caller, false, receipt);
    const { waiting, nextNumber } = await store.matchReader.queue(terms);

    const mine = waiting.find(({ creatorId }) => creatorId === player.id);
    if (mine) return changes.unchanged(mine, found);

    const suits = ({ seats }: MatchRecord): boolean =>
      !game.setups?.clash?.([seats[0]?.preset.setup ?? null, setup ?? null]);
    const theirs = waiting.find(suits);
    const join = (draft: Draft): void => {
      if (draft.match.status !== 'waiting') throw new Conflict();
      sitDown(draft, player, [1], { setup });
    };
    if (theirs) return changes.update(theirs.id, join, found);

    const seats = [seatFor(player, player.id, { setup }), seatFor(null, player.id, {})];
    const queue = { terms, number: nextNumber };
    const draft = draftOf(
      { ...request, id: ids.match(now()), game, creatorId: player.id, seats, queue },
      now(),
    );
    return changes.commit(draft, seatingReply(this.parts, caller, true, receipt));
  }
}
