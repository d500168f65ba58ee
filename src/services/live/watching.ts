import { hash } from 'node:crypto';
import { z } from 'zod';
import { invalid } from '../../contract/problems';
import type { EventsQuery, Match, MatchPage, MatchQuery, TurnsQuery } from '../../contract/types';
import { awaitedPlayers, hasEnded, type MatchRecord, type Revision } from '../../match/record';
import type { Views } from '../../match/views';
import type { Store } from '../../store/store';
import { type Caller, playerOf, wrongToken } from '../caller';
import type { LargeAnswers, LazyList, Streamed } from '../large-answers';
import { findMatch, readingSeat, seatIfStillMine } from '../matches/access';
import type { MatchesPage, MatchLists } from '../matches/lists';
import { Pager, place } from '../paging';
import { Inbox, type MatchFeed, type Topics } from './feed';
import type { OpenStreams } from './open-streams';

const TURN_PLACE = z.object({ waitingSince: place.time, id: place.id });

/** A digest covers this many turns, which is twice as many matches as a player can have unfinished. */
const MOST_IN_DIGEST = 2000;

export interface StreamEvent {
  /** `version-moveCount`. */
  id: string;
  /** An `Update`: whole, or in pieces if it is large. */
  json: Buffer | AsyncIterable<Buffer>;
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
    private readonly lists: MatchLists,
    private readonly answers: LargeAnswers,
    private readonly feed: MatchFeed,
    private readonly streams: OpenStreams,
  ) {}

  async match(caller: Caller, id: string, { seat, afterVersion, wait = 0 }: MatchQuery): Promise<Match> {
    const callsForViewer = (match: MatchRecord): boolean =>
      hasEnded(match) ||
      (seat === undefined
        ? awaitedPlayers(match).some((playerId) => playerId === caller.player?.id)
        : (match.position?.awaiting.includes(seatIfStillMine(match, caller, seat) ?? -1) ?? false));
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
      ready: (known) => (afterVersion === undefined ? callsForViewer(known) : known.version > afterVersion),
    });
    return this.views.match(match, seatIfStillMine(match, caller, seat));
  }

  async turns(caller: Caller, query: TurnsQuery): Promise<Streamed<MatchPage>> {
    const { id } = playerOf(caller);
    const { afterDigest, wait: seconds = 0 } = query;
    const invitations = query.invitations ? (query.perCreator ?? Infinity) : 0;
    const read = async (): Promise<MatchesPage<Match>> => {
      for (let { cursor } = query; ;) {
        const pager = new Pager('turns', TURN_PLACE, { ...query, cursor });
        const found = await caller.budget.read(() =>
          this.store.matchReader.awaiting(id, invitations, pager.after, pager.wanted),
        );
        // A match may move on between the search and the read, and a bot must find a move in each that it gets.
        const page = await this.lists.matches(
          caller,
          pager,
          found,
          ({ waitingSince, id }) => ({ waitingSince, id }),
          (match) =>
            awaitedPlayers(match).includes(id) ? [this.views.match(match, readingSeat(match, caller))] : [],
        );
        if (!isEmpty(page.items) || typeof page.nextCursor !== 'string') return page;
        cursor = page.nextCursor;
      }
    };
    if (afterDigest !== undefined) {
      // The page is read after the digest, so a change in between ends the next wait at once.
      const digest = await this.changedDigest(caller, invitations, afterDigest, seconds);
      return { ...(await read()), digest };
    }
    return this.until(caller, {
      seconds,
      topics: this.feed.players,
      key: id,
      read,
      revise: read,
      ready: ({ items }) => !isEmpty(items),
    });
  }

  /** The digest of all the caller's turns, once it is not the `known` one or the time is up. */
  private changedDigest(
    caller: Caller,
    invitations: number,
    known: string,
    seconds: number,
  ): Promise<string> {
    const { id: playerId } = playerOf(caller);
    const read = async (): Promise<string> => {
      const turns = await caller.budget.read(() =>
        this.store.matchReader.awaiting(playerId, invitations, undefined, MOST_IN_DIGEST),
      );
      return hash('sha256', turns.map(({ id, version }) => `${id} ${version}`).join()).slice(0, 16);
    };
    return this.until(caller, {
      seconds,
      topics: this.feed.turnLists,
      key: playerId,
      read,
      revise: read,
      ready: (digest) => digest !== known,
    });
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
    const stopListening = this.feed.matches.listen(id, (revision) => inbox.put(revision));
    try {
      let news: Revision | undefined = { match: await findMatch(this.store, id), steps: [] };
      readingSeat(news.match, caller, query.seat);
      let sentMoves = after ?? news.match.position?.moveCount ?? 0;
      for (let sentVersion = 0; news; news = await inbox.take()) {
        const { match } = news;
        if (match.version <= sentVersion) continue;
        const moveCount = match.position?.moveCount ?? 0;
        const you = seatIfStillMine(match, caller, query.seat);
        yield {
          id: `${match.version}-${moveCount}`,
          json: await this.updateAfter(caller, sentMoves, news, you),
        };
        sentVersion = match.version;
        sentMoves = Math.max(sentMoves, moveCount);
      }
    } finally {
      stopListening();
      hold.release();
    }
  }

  /**
   * From the news if it has all the moves, which is the usual case, and otherwise from the store. Either way, all who
   * see the same share its bytes, and a stream keeps no more than those between events.
   */
  private async updateAfter(
    caller: Caller,
    sent: number,
    { match, steps }: Revision,
    you: number | null,
  ): Promise<StreamEvent['json']> {
    const fresh = steps.filter(({ number }) => number > sent);
    if (sent + fresh.length >= (match.position?.moveCount ?? 0))
      return this.answers.once(caller, `${match.id} ${match.version} ${you} ${fresh.length}`, () =>
        this.views.update({ match, steps: fresh }, you),
      );
    const lazy = (): object => ({
      ...this.views.update({ match, steps: [] }, you),
      moves: this.lists.lazyMoves(this.views.range(match, you, sent)),
    });
    return this.answers.json(caller, await caller.budget.step(lazy, { extraMs: 0.1 }));
  }

  /** Reads, and then revises what it read with each piece of news, until it is ready or the time is up. */
  async until<Value, Item>(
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

function isEmpty(items: unknown[] | LazyList<unknown>): boolean {
  return Array.isArray(items) && items.length === 0;
}

function movesIn(eventId: string): number {
  const moves = /^\d{1,9}-(\d{1,6})$/.exec(eventId)?.[1];
  if (moves === undefined)
    throw invalid('Last-Event-ID', 'must be the id of an event of this stream, such as 4-2');
  return Number(moves);
}
