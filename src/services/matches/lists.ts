import type { MoveRecord, RoundRecord } from '../../contract/types';
import { at } from '../../engine/at';
import type { MatchRecord } from '../../match/record';
import type { MoveRange, Views } from '../../match/views';
import type { RoundExtent } from '../../store/matches/moves';
import type { Listed } from '../../store/matches/reader';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import { LazyList } from '../large-answers';

/** What is read in one go. A single item may be larger. */
const BATCH = { items: 50, bytes: 128 * 1024 };

/** The lists in answers about matches: whole where they are small, and lazy where they are not. */
export class MatchLists {
  constructor(
    private readonly store: Store,
    private readonly views: Views,
  ) {}

  async moves(caller: Caller, range: MoveRange): Promise<MoveRecord[] | LazyList<MoveRecord>> {
    const few = await caller.budget.read(() =>
      this.store.moves.ifFew(range.matchId, range.after, range.last),
    );
    return few ? this.views.moves(range, few) : this.lazyMoves(range);
  }

  lazyMoves(range: MoveRange): LazyList<MoveRecord> {
    const { matchId, version, after, last, vantage } = range;
    const seenAs = vantage.ended ? 'ended' : `${vantage.viewer} at ${vantage.turn}`;
    return new LazyList(async (from) => {
      const steps = await this.store.moves.slice(matchId, Math.max(after, from), last);
      const reached = steps.at(-1)?.number ?? last;
      return { items: this.views.moves(range, steps), next: reached < last ? reached : null };
    }, `${matchId} ${version} ${after} to ${last} ${seenAs}`);
  }

  rounds(
    caller: Caller,
    range: MoveRange,
    extents: readonly RoundExtent[],
  ): Promise<RoundRecord[] | LazyList<RoundRecord>> {
    return this.inBatches(caller, extents, async (batch) => {
      const steps = await this.store.moves.between(
        range.matchId,
        at(batch, 0).after,
        at(batch, batch.length - 1).last,
      );
      return this.views.rounds(range, steps);
    });
  }

  /** `show` may leave a match out, as it may have moved on since it was found. */
  matches<Item>(
    caller: Caller,
    found: readonly Listed[],
    show: (match: MatchRecord) => Item[],
  ): Promise<Item[] | LazyList<Item>> {
    return this.inBatches(caller, found, async (batch) =>
      (await this.store.matchReader.withIds(batch.map(({ id }) => id))).flatMap(show),
    );
  }

  private async inBatches<Found extends { bytes: number }, Item>(
    caller: Caller,
    found: readonly Found[],
    read: (batch: readonly Found[]) => Promise<Item[]>,
  ): Promise<Item[] | LazyList<Item>> {
    if (found.length === 0) return [];
    if (found.length <= BATCH.items && found.reduce((sum, { bytes }) => sum + bytes, 0) <= BATCH.bytes)
      return caller.budget.read(() => read(found));
    return new LazyList(async (from) => {
      let end = from;
      for (let bytes = 0; end < found.length && end - from < BATCH.items && bytes < BATCH.bytes; end++)
        bytes += at(found, end).bytes;
      return { items: await read(found.slice(from, end)), next: end < found.length ? end : null };
    });
  }
}
