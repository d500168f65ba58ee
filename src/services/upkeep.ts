import type { Store } from '../store/store';
import type { NodeReport } from '../store/writing/tasks';
import type { Now } from './caller';
import type { MatchFeed } from './live/feed';
import type { ClockService } from './matches/clocks';
import type { PlayerService } from './players/players';

export const TICK_MS = 500;
/** Three missed ticks. Less would take a busy moment for an outage. */
export const OUTAGE_TOLERANCE_MS = 3 * TICK_MS;
/** Covers a replacement that was stamped before our last look, and committed after it. */
const REVOCATION_OVERLAP_MS = 10_000;

interface UpkeepDependencies {
  store: Store;
  clocks: ClockService;
  players: PlayerService;
  feed: MatchFeed;
  now: Now;
}

/** All that happens with no request made. Its cost does not depend on how many are waiting. */
export class Upkeep {
  private timer: NodeJS.Timeout | undefined;
  private beating: Promise<void> | undefined;
  private chores: Promise<void> | undefined;
  private revocationsSeenTo: number;

  constructor(
    private readonly deps: UpkeepDependencies,
    private readonly report: (error: unknown) => void,
  ) {
    this.revocationsSeenTo = deps.now();
  }

  /** Starts hearing from other nodes, and gives back the time that we were down. */
  async open(): Promise<void> {
    const { store, clocks, players, feed } = this.deps;
    await store.listen({
      heard: (news) => ('revokedToken' in news ? players.revoke(news.revokedToken) : feed.relay(news)),
      missed: () => feed.catchUp(),
    });
    // Where nodes share the database, our having been down says nothing about the others.
    if (!store.shared) clocks.expectOutage();
    await this.tick().catch(this.report);
  }

  /** Ticks from now on. A long sweep never delays a beat, which would then look like an outage. */
  start(): void {
    this.timer = setInterval(() => {
      this.beating ??= this.deps.clocks
        .beat()
        .then((report) => {
          this.chores ??= this.doChores(report)
            .catch(this.report)
            .finally(() => (this.chores = undefined));
        }, this.report)
        .finally(() => (this.beating = undefined));
    }, TICK_MS);
  }

  /** One whole round, for those who drive the time themselves. */
  async tick(): Promise<void> {
    const { clocks } = this.deps;
    await this.doChores(await clocks.beat()).finally(() => clocks.settle());
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.beating;
    await this.chores;
    await this.deps.clocks.settle().catch(this.report);
    await this.deps.store.uptime.leave().catch(this.report);
  }

  private async doChores(report: NodeReport): Promise<void> {
    const { store, clocks, players, feed } = this.deps;
    const now = report.at;
    // `parlor token` is another process, and on SQLite has no way to tell us.
    for (const hash of await store.players.revokedSince(this.revocationsSeenTo - REVOCATION_OVERLAP_MS)) {
      players.revoke(hash);
    }
    this.revocationsSeenTo = now;
    await feed.readUnread();
    // If one of these keeps failing, the other must still be done.
    await clocks.sweep(report).finally(() => store.receipts.prune(now));
  }
}
