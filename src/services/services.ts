import type { Health } from '../contract/types';
import type { Game } from '../engine/game';
import type { Store } from '../store/store';
import type { Now } from './caller';
import { HistoryService } from './history/history';
import { Ids } from './ids';
import { JobPool, type WorkerSetup } from './jobs/pool';
import { TrialService } from './jobs/trials';
import { Holds } from './live/holds';
import { Newsroom } from './live/newsroom';
import { WatchService } from './live/watching';
import { ArchiveService } from './matches/archive';
import { Changes } from './matches/changes';
import { ClockService } from './matches/clocks';
import { LobbyService } from './matches/lobby';
import { MatchmakingService } from './matches/matchmaking';
import { PlayService } from './matches/play';
import { Retries } from './matches/retries';
import { Views } from './matches/views';
import { PlayerService } from './players/players';
import { Shelf } from './shelf';
import { OUTAGE_TOLERANCE_MS, Upkeep } from './upkeep';

export interface Ingredients {
  store: Store;
  games: readonly Game[];
  worker: WorkerSetup;
  streamLimit: number;
  now: Now;
  /** Hears of failures that no request is there to see. */
  report(error: unknown): void;
}

export interface Load {
  holds: number;
  jobs: number;
  queuedWrites: number;
  commits: number;
}

/** All that the HTTP layer can ask for. */
export class Services {
  readonly shelf: Shelf;
  readonly players: PlayerService;
  readonly lobby: LobbyService;
  readonly matchmaking: MatchmakingService;
  readonly play: PlayService;
  readonly watch: WatchService;
  readonly archive: ArchiveService;
  readonly history: HistoryService;
  readonly trials: TrialService;
  readonly upkeep: Upkeep;
  private readonly store: Store;
  private readonly holds: Holds;
  private readonly pool: JobPool;

  constructor({ store, games, worker, streamLimit, now, report }: Ingredients) {
    const shelf = new Shelf(games);
    const ids = new Ids();
    const views = new Views(shelf);
    const newsroom = new Newsroom(store);
    this.store = store;
    this.shelf = shelf;
    this.holds = new Holds(store, streamLimit);
    this.pool = new JobPool(worker);
    this.players = new PlayerService(store, this.holds, ids, now);
    const { players } = this;
    const changes = new Changes(store, shelf, newsroom, now);
    const parts = {
      store,
      shelf,
      players,
      changes,
      retries: new Retries(store, now),
      views,
      ids,
      now,
    };

    this.lobby = new LobbyService(parts);
    this.matchmaking = new MatchmakingService(parts);
    this.play = new PlayService(parts);
    this.archive = new ArchiveService(parts);
    this.watch = new WatchService(store, views, newsroom, this.holds);
    this.history = new HistoryService(store, shelf, players, this.pool);
    this.trials = new TrialService(shelf, this.pool, now);
    const clocks = new ClockService(parts, OUTAGE_TOLERANCE_MS);
    this.upkeep = new Upkeep({ store, clocks, players, newsroom, now }, report);
  }

  async health(): Promise<Health> {
    await this.store.ping();
    return { status: 'ok', writable: this.store.queue.healthy };
  }

  load(): Load {
    const { length: queuedWrites, commits } = this.store.queue;
    return { holds: this.holds.count, jobs: this.pool.jobs, queuedWrites, commits };
  }

  /** Ends all that could keep a request open for long. */
  interrupt(): void {
    this.holds.stop();
    this.pool.cancelAll();
  }

  async close(): Promise<void> {
    await Promise.all([this.upkeep.stop(), this.pool.close()]);
  }
}
