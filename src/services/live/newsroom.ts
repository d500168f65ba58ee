import type { MatchNews } from '../../store/database';
import { awaitedPlayers, type Saved } from '../../store/records';
import type { Store } from '../../store/store';
import { Topics } from './topics';

/** Tells those who wait about commits, whichever node made them. Waiting itself costs no query. */
export class Newsroom {
  /** By match. Items may repeat or come out of order: go by the version. */
  readonly matches = new Topics<Saved>();
  /** By player: some match may now be waiting for them. */
  readonly players = new Topics<true>();
  /** Matches that changed, but could not be read at the time. */
  private readonly unread = new Set<string>();

  constructor(private readonly store: Store) {}

  /** Only after the commit. */
  publish(saved: Saved): void {
    this.matches.tell(saved.match.id, saved);
    for (const playerId of awaitedPlayers(saved.match)) this.players.tell(playerId, true);
  }

  /** Passes on another node's commit. */
  relay({ matchId, movesBefore, awaited }: MatchNews): void {
    this.store.matches.forget(matchId);
    void this.read(matchId, movesBefore);
    for (const playerId of awaited) this.players.tell(playerId, true);
  }

  /** After a time in which news may have been missed. */
  catchUp(): void {
    for (const matchId of this.matches.keys()) this.unread.add(matchId);
    for (const playerId of this.players.keys()) this.players.tell(playerId, true);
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
      const steps = await this.store.moves.between(matchId, movesBefore, match.position?.moveCount ?? 0);
      this.matches.tell(matchId, { match, steps });
    } catch {
      this.unread.add(matchId);
    }
  }
}
