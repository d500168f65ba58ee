import type { Health } from '../contract/types';
import type { Game } from '../engine/game';
import { Views } from '../match/views';
import type { Store } from '../store/store';
import type { Audit, Now } from './caller';
import { Scheduler } from './concurrency/scheduler';
import { StorageMeter } from './concurrency/storage-meter';
import type { GameRegistry } from './games';
import { HistoryService } from './history/history';
import { Ids } from './ids';
import { JobPool, type WorkerSetup } from './jobs/pool';
import { TrialService } from './jobs/trials';
import { LargeAnswers } from './large-answers';
import { MatchFeed } from './live/feed';
import { OpenStreams } from './live/open-streams';
import { WatchService } from './live/watching';
import { ClockService } from './matches/clocks';
import { Idempotency } from './matches/idempotency';
import { MatchLists } from './matches/lists';
import { LobbyService } from './matches/lobby';
import { MatchLogService } from './matches/log';
import { MatchmakingService } from './matches/matchmaking';
import { PlayService } from './matches/play';
import { MatchWriter } from './matches/writer';
import { AccountService } from './players/accounts';
import { AmendmentService } from './players/amendments';
import { PlayerService } from './players/players';
import { TokenService } from './players/tokens';
import { TournamentDirector } from './tournaments/director';
import { TournamentService } from './tournaments/organising';
import { TournamentReadService } from './tournaments/reading';
import { OUTAGE_TOLERANCE_MS, Upkeep } from './upkeep';

export interface ServiceDependencies {
  store: Store;
  registry: GameRegistry;
  worker: WorkerSetup;
  /** The games that worker threads cannot load. */
  localGames: readonly Game[];
  streamLimit: number;
  /** In megabytes. */
  storageLimit: number;
  now: Now;
  /** Hears of failures that no request is there to see. */
  report(error: unknown): void;
  audit: Audit;
}

export interface Load {
  streams: number;
  jobs: number;
  queuedWrites: number;
  commits: number;
}

/** All that the HTTP layer can ask for. */
export class Services {
  readonly registry: GameRegistry;
  readonly players: PlayerService;
  readonly tokens: TokenService;
  readonly accounts: AccountService;
  readonly lobby: LobbyService;
  readonly matchmaking: MatchmakingService;
  readonly play: PlayService;
  readonly watch: WatchService;
  readonly log: MatchLogService;
  readonly tournaments: TournamentService;
  readonly tournamentReads: TournamentReadService;
  readonly history: HistoryService;
  readonly trials: TrialService;
  readonly scheduler = new Scheduler();
  readonly answers: LargeAnswers;
  readonly clocks: ClockService;
  readonly upkeep: Upkeep;
  private readonly store: Store;
  private readonly streams: OpenStreams;
  private readonly pool: JobPool;

  constructor({
    store,
    registry,
    worker,
    localGames,
    streamLimit,
    storageLimit,
    now,
    report,
    audit,
  }: ServiceDependencies) {
    const { scheduler } = this;
    const ids = new Ids();
    const views = new Views((match) => registry.find(match));
    const feed = new MatchFeed(store);
    this.store = store;
    this.registry = registry;
    this.streams = new OpenStreams(store, streamLimit);
    this.pool = new JobPool(worker, scheduler);
    this.answers = new LargeAnswers(scheduler);
    this.players = new PlayerService(store, registry, this.streams, scheduler);
    const { players } = this;
    this.tokens = new TokenService(store, players, ids, now, audit);
    const writer = new MatchWriter(
      store,
      registry,
      feed,
      scheduler,
      new StorageMeter(storageLimit, now),
      now,
    );
    const deps = {
      store,
      registry,
      players,
      writer,
      idempotency: new Idempotency(store, now),
      views,
      scheduler,
      lists: new MatchLists(store, views, scheduler),
      answers: this.answers,
      ids,
      now,
      audit,
    };

    this.lobby = new LobbyService(deps);
    this.matchmaking = new MatchmakingService(deps);
    this.clocks = new ClockService(deps, OUTAGE_TOLERANCE_MS);
    this.play = new PlayService(deps, this.clocks);
    this.log = new MatchLogService(deps);
    this.watch = new WatchService(deps, feed, this.streams);
    this.history = new HistoryService(store, registry, players, this.pool, scheduler);
    this.trials = new TrialService(registry, localGames, this.pool, now);
    const director = new TournamentDirector(deps, feed, this.pool, report);
    this.tournamentReads = new TournamentReadService(deps, feed, this.watch);
    this.tournaments = new TournamentService(deps, director, this.tournamentReads);
    const amendments = new AmendmentService(deps, this.tournaments, report);
    this.accounts = new AccountService(deps, amendments);
    this.upkeep = new Upkeep(
      { store, clocks: this.clocks, players, amendments, director, feed, now },
      report,
    );
  }

  async health(): Promise<Health> {
    await this.store.ping();
    return { status: 'ok', writable: this.store.queue.healthy };
  }

  load(): Load {
    const { length: queuedWrites, commits } = this.store.queue;
    return { streams: this.streams.count, jobs: this.pool.jobs, queuedWrites, commits };
  }

  /** Ends all that could keep a request open for long. */
  interrupt(): void {
    this.streams.stop();
    this.scheduler.stop();
    this.pool.cancelAll();
    this.upkeep.interrupt();
  }

  async close(): Promise<void> {
    // A round may be being paired on one of the pool's threads.
    await this.upkeep.stop();
    await this.pool.close();
  }
}
