import { awaitedPlayers, hasEnded, type Revision } from '../../match/record';
import type { MatchNews } from '../../store/database/database';
import type { Store } from '../../store/store';

/** Tells those who wait about commits, whichever node made them. Waiting itself costs no query. */
export class MatchFeed {
  /** By match. Items may repeat or come out of order: go by the version. A large one lacks its steps. */
  readonly matches = new Topics<Revision>();
  /** By player: some match may now be waiting for them. */
  readonly players = new Topics<true>();
  /** By player: some match may have begun or ceased to wait for them. Bots do not listen to it, as it is told twice as often. */
  readonly turnLists = new Topics<true>();
  /** By tournament: it may have changed. */
  readonly tournaments = new Topics<true>();
  /** Hears when this node has stored a tournament's match that has ended. */
  onLegEnded: (tournamentId: string) => void = () => {};
  /** Matches that changed, but could not be read at the time. */
  private readonly unread = new Set<string>();

  constructor(private readonly store: Store) {}

  /** Only after the commit. */
  publish(revision: Revision): void {
    const { match } = revision;
    this.matches.tell(match.id, revision);
    for (const playerId of awaitedPlayers(match)) this.players.tell(playerId, true);
    for (const { player } of match.seats) if (player) this.turnLists.tell(player.id, true);
    if (match.tournamentId && hasEnded(match)) this.onLegEnded(match.tournamentId);
  }

  /** Passes on another node's commit. */
  relay({ matchId, movesBefore, awaited, released = [] }: MatchNews): void {
    this.store.matches.forget(matchId);
    void this.read(matchId, movesBefore);
    for (const playerId of awaited) this.players.tell(playerId, true);
    for (const playerId of [...awaited, ...released]) this.turnLists.tell(playerId, true);
  }

  /** After a time in which news may have been missed. */
  catchUp(): void {
    for (const matchId of this.matches.keys()) this.unread.add(matchId);
    for (const topics of [this.players, this.turnLists, this.tournaments])
      for (const key of topics.keys()) topics.tell(key, true);
    void this.readUnread();
  }

  async readUnread(): Promise<void> {
    const matchIds = [...this.unread];
    this.unread.clear();
    for (const matchId of matchIds) await this.read(matchId, Infinity);
  }

  private async read(matchId: string, movesBefore: number): Promise<void> {
    if (!this.matches.has(matchId)) return;
    try {
      const match = await this.store.matches.current(matchId);
      if (!match) return;
      const steps = await this.store.moves.ifFew(matchId, movesBefore, match.position?.moveCount ?? 0);
      this.matches.tell(matchId, { match, steps: steps ?? [] });
    } catch {
      this.unread.add(matchId);
    }
  }
}

/** Listeners by key. Holds nothing for a key that nobody listens to. */
export class Topics<T> {
  private readonly listeners = new Map<string, Set<(item: T) => void>>();

  /** Returns what stops listening. */
  listen(key: string, listener: (item: T) => void): () => void {
    const listeners = this.listeners.get(key) ?? new Set();
    this.listeners.set(key, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(key);
    };
  }

  tell(key: string, item: T): void {
    this.listeners.get(key)?.forEach((listener) => listener(item));
  }

  has(key: string): boolean {
    return this.listeners.has(key);
  }

  keys(): string[] {
    return [...this.listeners.keys()];
  }
}

/** A reader that falls this far behind skips to the newest item, so that it cannot use up memory. */
const MOST_WAITING = 32;

/** Hands items to one reader, in order, until it is closed. */
export class Inbox<T> {
  private waiting: T[] = [];
  private wake: (() => void) | null = null;
  private closed = false;

  put(item: T): void {
    if (this.waiting.length === MOST_WAITING) this.waiting = [];
    this.waiting.push(item);
    this.wake?.();
  }

  close(): void {
    this.closed = true;
    this.wake?.();
  }

  /** The next item, or `undefined` once closed. */
  async take(): Promise<T | undefined> {
    if (!this.closed && this.waiting.length === 0)
      await new Promise<void>((resolve) => (this.wake = resolve));
    this.wake = null;
    return this.closed ? undefined : this.waiting.shift();
  }
}
