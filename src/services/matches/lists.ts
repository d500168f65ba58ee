import type { MoveRecord, RoundRecord } from '../../contract/types';
import { at } from '../../engine/at';
import { GameFault } from '../../engine/referee';
import type { MatchRecord } from '../../match/record';
import type { MoveRange, Views } from '../../match/views';
import type { RoundExtent } from '../../store/matches/moves';
import type { Listed } from '../../store/matches/reader';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import { LazyList } from '../large-answers';
import type { Pager } from '../paging';

/** What is read in one go. A single item may be larger. */
const BATCH = { items: 50, bytes: 128 * 1024 };

/** A page of matches ends with the batch that takes its JSON past this. */
const PAGE_BYTES = 4 * 1024 * 1024;

export interface MatchesPage<Item> {
  items: Item[] | LazyList<Item>;
  /** Where a lazy page ends is known only when it has been read. */
  nextCursor: string | null | (() => string | null);
}

/** Some matches as they are shown. `end` is the index of the first that is not among them. */
interface Shown<Item> {
  items: Item[];
  bytes: number;
  end: number;
}

/** The lists in answers about matches: whole where they are small, and lazy where they are not. */
export class MatchLists {
  constructor(
    private readonly store: Store,
    private readonly views: Views,
    private readonly report: (error: unknown) => void,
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

  async rounds(
    caller: Caller,
    range: MoveRange,
    extents: readonly RoundExtent[],
  ): Promise<RoundRecord[] | LazyList<RoundRecord>> {
    const read = async (from: number, end: number): Promise<RoundRecord[]> => {
      const [{ after }, { last }] = [at(extents, from), at(extents, end - 1)];
      return this.views.rounds(range, await this.store.moves.between(range.matchId, after, last));
    };
    if (extents.length === 0) return [];
    if (isOneBatch(extents)) return caller.budget.read(() => read(0, extents.length));
    return new LazyList(async (from) => {
      const end = batchEnd(extents, from);
      return { items: await read(from, end), next: end < extents.length ? end : null };
    });
  }

  /**
   * A page of the matches that were `found` of those that the pager wanted. It ends early if it is large. `show` may
   * leave a match out, as it may have moved on since it was found.
   */
  async matches<Place, Item>(
    caller: Caller,
    pager: Pager<Place>,
    found: readonly Listed[],
    placeOf: (match: Listed) => Place,
    showOne: (match: MatchRecord) => Item[],
  ): Promise<MatchesPage<Item>> {
    const show = this.withoutFaulty(showOne);
    const listed = found.slice(0, pager.limit);
    const cursorAt = (end: number): string | null =>
      end < found.length ? pager.cursorAt(placeOf(at(found, end - 1))) : null;
    if (listed.length === 0) return { items: [], nextCursor: null };
    if (isOneBatch(listed)) {
      const { items, bytes, end } = await caller.budget.read(() => this.shown(listed, 0, show));
      if (bytes < BATCH.bytes) return { items, nextCursor: cursorAt(end) };
    }
    const sent = { bytes: 0, end: 0 };
    const items = new LazyList(async (from) => {
      const { items, bytes, end } = await this.shown(listed, from, show);
      Object.assign(sent, { bytes: sent.bytes + bytes, end });
      return { items, next: end < listed.length && sent.bytes < PAGE_BYTES ? end : null };
    });
    return { items, nextCursor: () => cursorAt(sent.end) };
  }

  /** A match that its game cannot show is left out of the page, so that it costs nobody their other matches. */
  private withoutFaulty<Item>(show: (match: MatchRecord) => Item[]): (match: MatchRecord) => Item[] {
    const cutOff = new Set<string>();
    return (match) => {
      try {
        return cutOff.has(match.game) ? [] : show(match);
      } catch (error) {
        if (!(error instanceof GameFault)) throw error;
        // Each of its other matches could hold the server up as long.
        if (error.timedOut) cutOff.add(match.game);
        this.report(Object.assign(error, { matchId: match.id }));
        return [];
      }
    };
  }

  /** One batch. Each match is measured as it is shown, since a small position may have a great many legal moves. */
  private async shown<Item>(
    listed: readonly Listed[],
    from: number,
    show: (match: MatchRecord) => Item[],
  ): Promise<Shown<Item>> {
    const ids = listed.slice(from, batchEnd(listed, from)).map(({ id }) => id);
    const items: Item[] = [];
    let bytes = 0;
    for (const match of await this.store.matchReader.withIds(ids)) {
      const own = show(match);
      items.push(...own);
      bytes += JSON.stringify(own).length;
      if (bytes >= BATCH.bytes) return { items, bytes, end: from + ids.indexOf(match.id) + 1 };
    }
    return { items, bytes, end: from + ids.length };
  }
}

function isOneBatch(stored: readonly { bytes: number }[]): boolean {
  return stored.length <= BATCH.items && stored.reduce((sum, { bytes }) => sum + bytes, 0) <= BATCH.bytes;
}

/** The index after the last of the batch that starts at `from`. */
function batchEnd(stored: readonly { bytes: number }[], from: number): number {
  let end = from;
  for (let bytes = 0; end < stored.length && end - from < BATCH.items && bytes < BATCH.bytes; end++)
    bytes += at(stored, end).bytes;
  return end;
}
