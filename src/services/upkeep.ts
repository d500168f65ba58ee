import type { News } from '../store/database/database';
import type { Store } from '../store/store';
import type { NodeReport } from '../store/writing/tasks';
import type { Now } from './caller';
import type { Background } from './concurrency/background';
import type { MatchFeed } from './live/feed';
import type { ClockService } from './matches/clocks';
import type { AccountChangeService } from './players/account-changes';
import type { PlayerService } from './players/players';
import type { TournamentDirector } from './tournaments/director';

export const TICK_MS = 500;
/** Three missed ticks. With fewer, a busy moment would count as an outage. */
export const OUTAGE_TOLERANCE_MS = 3 * TICK_MS;
/** Each check for revoked tokens looks back this far, as a token gets its time of revocation before the commit. */
const REVOCATION_OVERLAP_MS = 10_000;

interface UpkeepDependencies {
  store: Store;
  clocks: ClockService;
  players: PlayerService;
  accountChanges: AccountChangeService;
  director: TournamentDirector;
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

  /** Starts hearing from other nodes. */
  async listen(): Promise<void> {
    const { store, feed } = this.deps;
    await store.listen({
      heard: (news) => this.hear(news),
      missed() {
        store.players.forgetAll();
        feed.catchUp();
      },
    });
  }

  /** Listens, and gives back the time that we were down. */
  async open(): Promise<void> {
    const { store, clocks } = this.deps;
    await this.listen();
    // Where nodes share the database, our having been down says nothing about the others.
    if (!store.shared) clocks.expectOutage();
    await this.round().catch(this.report);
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

  /** One whole round, and all the long work that it finds, for those who drive the time themselves. */
  async tick(): Promise<void> {
    await this.round();
    await this.settle();
  }

  /** Ends the long work at its next step. It is taken up again after a start. */
  interrupt(): void {
    for (const background of this.backgrounds) background.stop();
    this.deps.clocks.stop();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.beating;
    await this.chores;
    await this.deps.clocks.settle().catch(this.report);
    await this.settle();
    await this.deps.store.uptime.leave().catch(this.report);
  }

  private get backgrounds(): Background[] {
    return [this.deps.accountChanges.background, this.deps.director.background];
  }

  private async settle(): Promise<void> {
    for (const background of this.backgrounds) await background.settle();
  }

  private async round(): Promise<void> {
    const { clocks } = this.deps;
    await this.doChores(await clocks.beat()).finally(() => clocks.settle());
  }

  private hear(news: News): void {
    const { store, players, feed } = this.deps;
    if ('matchId' in news) feed.relay(news);
    else if ('revokedToken' in news) players.revoke(news.revokedToken);
    else if ('changedPlayer' in news) store.players.forgetAll();
    else feed.tournaments.tell(news.changedTournament, true);
  }

  private async doChores(report: NodeReport): Promise<void> {
    const { store, clocks, players, accountChanges, director, feed } = this.deps;
    const now = report.at;
    // `parlor token` is another process, and on SQLite has no way to tell us.
    for (const hash of await store.players.revokedSince(this.revocationsSeenTo - REVOCATION_OVERLAP_MS)) {
      players.revoke(hash);
    }
    this.revocationsSeenTo = now;
    await feed.readUnread();
    await accountChanges.resumeLeft(now);
    await director.resumeDue();
    // If one of these keeps failing, the other must still be done.
    await clocks.sweep(report).finally(() => store.receipts.prune(now));
  }
}
