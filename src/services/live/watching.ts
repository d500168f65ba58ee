import { z } from 'zod';
import { invalid } from '../../contract/problems';
import type { EventsQuery, Match, MatchPage, MatchQuery, TurnsQuery, Update } from '../../contract/types';
import type { MatchRecord, Revision, StepRecord } from '../../match/record';
import type { Views } from '../../match/views';
import type { Store } from '../../store/store';
import { type Caller, playerOf, wrongToken } from '../caller';
import { findMatch, readingSeat, seatIfStillMine } from '../matches/access';
import { Pager, place } from '../paging';
import { Inbox, type MatchFeed, type Topics } from './feed';
import type { OpenStreams } from './open-streams';

const TURN_PLACE = z.object({ waitingSince: place.time, id: place.id });

export interface StreamEvent {
  /** `version-moveCount`. */
  id: string;
  update: Update;
}

interface Wait<Value, Item> {
  seconds: number;
  topics: Topics<Item>;
  key: string;
  read(): Promise<Value>;
  /** The value after this news. */
  revise(value: Value, news: Item): Value | Promise<Value>;
  ready(value: Value): boolean;
}

/** Reads that can wait for a change. Each listens before it reads, so that no commit falls in between. */
export class WatchService {
  constructor(
    private readonly store: Store,
    private readonly views: Views,
    private readonly feed: MatchFeed,
    private readonly streams: OpenStreams,
  ) {}

  async match(caller: Caller, id: string, { seat, afterVersion, wait = 0 }: MatchQuery): Promise<Match> {
    if (wait > 0 && afterVersion === undefined) {
      throw invalid('afterVersion', 'is required with wait, and must be the version that you have');
    }
    const match = await this.until<MatchRecord, Revision>(caller, {
      seconds: wait,
      topics: this.feed.matches,
      key: id,
      read: async () => {
        const current = await findMatch(this.store, id);
        readingSeat(current, caller, seat);
        return current;
      },
      revise: (known, news) => (news.match.version > known.version ? news.match : known),
      ready: ({ version }) => version > (afterVersion ?? 0),
    });
    return this.views.match(match, seatIfStillMine(match, caller, seat));
  }

  async turns(caller: Caller, query: TurnsQuery): Promise<MatchPage> {
    const { id } = playerOf(caller);
    const pager = new Pager('turns', TURN_PLACE, query);
    const read = (): Promise<MatchRecord[]> =>
      this.store.matchReader.awaiting(id, query.invitations ?? false, pager.after, pager.wanted);
    const matches = await this.until(caller, {
      seconds: query.wait ?? 0,
      topics: this.feed.players,
      key: id,
      read,
      revise: read,
      ready: (found) => found.length > 0,
    });
    return pager.page(
      matches,
      (match) => ({ waitingSince: match.timing.waitingSince, id: match.id }),
      (match) => this.views.match(match, readingSeat(match, caller)),
    );
  }

  /** An event at once, then one for each change. Each carries the moves that the one before did not. */
  async *follow(
    caller: Caller,
    id: string,
    query: EventsQuery,
    lastEventId?: string,
  ): AsyncGenerator<StreamEvent> {
    const after = lastEventId ? movesIn(lastEventId) : query.after;
    const inbox = new Inbox<Revision>();
    const hold = await this.streams.take(caller, () => inbox.close());
    const stopListening = this.feed.matches.listen(id, (saved) => inbox.put(saved));
    try {
      let news: Revision | undefined = { match: await findMatch(this.store, id), steps: [] };
      readingSeat(news.match, caller, query.seat);
      let sentMoves = after ?? news.match.position?.moveCount ?? 0;
      for (let sentVersion = 0; news; news = await inbox.take()) {
        const { match } = news;
        if (match.version <= sentVersion) continue;
        const steps = await this.movesAfter(sentMoves, news);
        const moveCount = match.position?.moveCount ?? 0;
        const update = this.views.update({ match, steps }, seatIfStillMine(match, caller, query.seat));
        yield { id: `${match.version}-${moveCount}`, update };
        sentVersion = match.version;
        sentMoves = Math.max(sentMoves, moveCount);
      }
    } finally {
      stopListening();
      hold.release();
    }
  }

  /** From the news if it has them all, which is the usual case, and otherwise from the store. */
  private async movesAfter(sent: number, { match, steps }: Revision): Promise<readonly StepRecord[]> {
    const moveCount = match.position?.moveCount ?? 0;
    const fresh = steps.filter(({ number }) => number > sent);
    return sent + fresh.length >= moveCount ? fresh : this.store.moves.between(match.id, sent, moveCount);
  }

  private async until<Value, Item>(
    caller: Caller,
    { seconds, topics, key, read, revise, ready }: Wait<Value, Item>,
  ): Promise<Value> {
    if (seconds === 0) return read();
    const inbox = new Inbox<Item>();
    const hold = await this.streams.take(caller, () => inbox.close());
    const stopListening = topics.listen(key, (item) => inbox.put(item));
    const timer = setTimeout(() => inbox.close(), seconds * 1000);
    try {
      let value = await read();
      while (!ready(value)) {
        const news = await inbox.take();
        if (news === undefined) break;
        value = await revise(value, news);
      }
      if (hold.revoked) throw wrongToken();
      return value;
    } finally {
      clearTimeout(timer);
      stopListening();
      hold.release();
    }
  }
}

function movesIn(eventId: string): number {
  const moves = /^\d{1,9}-(\d{1,6})$/.exec(eventId)?.[1];
  if (moves === undefined)
    throw invalid('Last-Event-ID', 'must be the id of an event of this stream, such as 4-2');
  return Number(moves);
}
