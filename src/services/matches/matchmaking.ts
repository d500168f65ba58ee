import { isDeepStrictEqual } from 'node:util';
import { validatorOf } from '../../contract/game-validator';
import { invalid } from '../../contract/problems';
import type { MatchmakingRequest } from '../../contract/types';
import { at } from '../../engine/at';
import type { Game } from '../../engine/game';
import type { Draft } from '../../match/draft';
import { type MatchRecord, type Timing, wishesOf } from '../../match/record';
import { seatFor, sitDown } from '../../match/seating';
import { fullOptions, isRateable, newMatch, requireTwoSeats } from '../../match/terms';
import { waitingFrom } from '../../match/timing';
import type { Views } from '../../match/views';
import { Conflict } from '../../store/failures';
import type { Store } from '../../store/store';
import type { Receipt } from '../../store/writing/receipts';
import { type Caller, type Now, playerOf } from '../caller';
import { Locks } from '../concurrency/locks';
import { retryLostRaces } from '../concurrency/retry';
import type { GameRegistry } from '../games';
import type { Idempotency } from '../idempotency';
import { ID_PATTERN, type Ids, newSeed } from '../ids';
import { type Seating, seatingRequest } from './lobby';
import type { MatchWriter } from './writer';

/** Pairs strangers who ask for the same terms. */
export class MatchmakingService {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly writer: MatchWriter,
    private readonly idempotency: Idempotency,
    private readonly views: Views,
    private readonly ids: Ids,
    private readonly now: Now,
  ) {}

  async meet(caller: Caller, request: MatchmakingRequest): Promise<Seating> {
    const { options, clock, tag, setup } = request;
    const game = this.registry.named(request.game);
    requireTwoSeats(game);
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
      ...(clock?.noShow === 'forfeit' ? [clock.noShow] : []),
    ]);
    return this.idempotency.once(caller, (receipt) =>
      this.locks.with(terms, () =>
        retryLostRaces(() => this.joinOrOpen(caller, game, request, terms, receipt)),
      ),
    );
  }

  private async joinOrOpen(
    caller: Caller,
    game: Game,
    request: MatchmakingRequest,
    terms: string,
    receipt?: Receipt,
  ): Promise<Seating> {
    const { label, setup, entropy, expiresIn, renew: offerId } = request;
    const wishes = { label, setup, entropy };
    const player = playerOf(caller);
    const found = seatingRequest(this.views, caller, false, receipt);
    const { waiting, nextNumber } = await this.store.matchReader.queue(terms);
    const offered = [{ ...seatFor(player, player.id, {}), joined: wishes }, seatFor(null, player.id, {})];
    const timingFrom = (start: number): Timing => waitingFrom(start, expiresIn && expiresIn * 1000);

    const mine = waiting.find(({ creatorId }) => creatorId === player.id);
    if (offerId !== undefined && mine?.id !== offerId) {
      const offer = ID_PATTERN.test(offerId) ? await this.store.matches.current(offerId) : null;
      if (offer?.creatorId !== player.id || offer.queue?.terms !== terms)
        throw invalid('renew', 'must be the id of your own offer on these terms');
      // It waits no longer, so it is answered unchanged.
      return this.writer.update(offerId, () => undefined, found);
    }
    const suits = ({ creatorId, seats, timing }: MatchRecord): boolean =>
      creatorId !== player.id &&
      (timing.expiresAt ?? Infinity) > this.now() &&
      !game.setups?.clash?.([wishesOf(at(seats, 0)).setup ?? null, setup ?? null]);
    const theirs = waiting.find(suits);
    const stillWaiting = (drafts: readonly Draft[]): void => {
      if (drafts.some(({ match }) => match.status !== 'waiting')) throw new Conflict();
    };

    if (theirs) {
      // Both of us may have an offer open if our setups clashed until now.
      const join = (drafts: Draft[]): void => {
        stillWaiting(drafts);
        sitDown(at(drafts, 0), player, [1], wishes);
        drafts[1]?.abort('cancelled', [0]);
      };
      return this.writer.updateAll(mine ? [theirs.id, mine.id] : [theirs.id], join, found);
    }
    if (mine) {
      const renew = (draft: Draft): void => {
        const { status, seats, timing } = draft.match;
        // If somebody has just joined, this is the match that the caller was waiting for.
        if (status === 'aborted') throw new Conflict();
        if (status !== 'waiting') return;
        const before = wishesOf(at(seats, 0));
        const kept = { label: label ?? before.label, setup, entropy: entropy ?? before.entropy };
        if (!isDeepStrictEqual(kept, before))
          draft.reseat(offered.with(0, { ...at(offered, 0), joined: kept }));
        if (expiresIn)
          draft.edit({ timing: { ...timingFrom(draft.now), waitingSince: timing.waitingSince } });
      };
      return this.writer.update(mine.id, renew, found);
    }

    const queue = { terms, number: nextNumber };
    const draft = newMatch(
      {
        ...request,
        id: this.ids.match(this.now()),
        secretSeed: newSeed(),
        game,
        creatorId: player.id,
        seats: offered,
        queue,
      },
      this.now(),
    );
    draft.edit({ timing: timingFrom(draft.now) });
    return this.writer.write(() => [draft], seatingRequest(this.views, caller, true, receipt));
  }
}
