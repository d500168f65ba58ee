import type { Health } from '../contract/types';
import type { Game } from '../engine/game';
import type { RulesId } from '../match/record';
import { Views } from '../match/views';
import type { Store } from '../store/store';
import type { Audit, Now } from './caller';
import { Budgets } from './concurrency/budget';
import { Scheduler } from './concurrency/scheduler';
import { StorageMeter } from './concurrency/storage-meter';
import type { GameRegistry } from './games';
import { HistoryService } from './history/history';
import { Idempotency } from './idempotency';
import { Ids } from './ids';
import { JobPool, type WorkerSetup } from './jobs/pool';
import type { InSlices } from './jobs/search-task';
import { Searcher } from './jobs/searcher';
import { TrialService } from './jobs/trials';
import { LargeAnswers } from './large-answers';
import { MatchFeed } from './live/feed';
import { OpenStreams } from './live/open-streams';
import { WatchService } from './live/watching';
import { GameAbsences } from './matches/absences';
import { BotService } from './matches/bots';
import { ClockService } from './matches/clocks';
import { GameFaults } from './matches/faults';
import { MatchLists } from './matches/lists';
import { LobbyService } from './matches/lobby';
import { MatchLogService } from './matches/log';
import { MatchmakingService } from './matches/matchmaking';
import { drawingSafely } from './matches/pictures';
import { PlayService } from './matches/play';
import { MatchSearchService } from './matches/search';
import { MatchWriter } from './matches/writer';
import { AccountChangeService } from './players/account-changes';
import { AccountService } from './players/accounts';
import { PlayerService } from './players/players';
import { TokenService } from './players/tokens';
import { ContestHost } from './tournaments/contests';
import { TournamentDirector } from './tournaments/director';
import { TournamentMatches } from './tournaments/matches';
import { TournamentService } from './tournaments/organising';
import { TournamentReadService } from './tournaments/reading';
import { OUTAGE_TOLERANCE_MS, Upkeep } from './upkeep';

export interface ServiceDependencies {
  store: Store;
  registry: GameRegistry;
  worker: WorkerSetup;
  /** The games that worker threads cannot load. */
  localGames: readonly Game[];
  /** For the searches of those games' bots. */
  inSlices: InSlices;
  /** The rules of the stored matches that have not ended. */
  unfinishedRules: readonly RulesId[];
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
  readonly search: MatchSearchService;
  readonly bots: BotService;
  readonly play: PlayService;
  readonly watch: WatchService;
  readonly log: MatchLogService;
  readonly tournaments: TournamentService;
  readonly tournamentReads: TournamentReadService;
  readonly contests: ContestHost;
  readonly history: HistoryService;
  readonly trials: TrialService;
  readonly budgets: Budgets;
  readonly answers: LargeAnswers;
  readonly clocks: ClockService;
  readonly upkeep: Upkeep;
  readonly writer: MatchWriter;
  private readonly scheduler = new Scheduler();
  private readonly store: Store;
  private readonly streams: OpenStreams;
  private readonly pool: JobPool;
  private readonly searcher: Searcher;

  constructor({
    store,
    registry,
    worker,
    localGames,
    inSlices,
    unfinishedRules,
    streamLimit,
    storageLimit,
    now,
    report,
    audit,
  }: ServiceDependencies) {
    const ids = new Ids();
    const views = new Views((match) => registry.find(match), drawingSafely(report));
    const feed = new MatchFeed(store);
    const lists = new MatchLists(store, views, report);
    const idempotency = new Idempotency(store, views, now);
    this.store = store;
    this.registry = registry;
    this.streams = new OpenStreams(store, streamLimit);
    this.pool = new JobPool(worker);
    this.searcher = new Searcher(this.pool, localGames, inSlices);
    this.budgets = new Budgets(this.scheduler, new StorageMeter(storageLimit, now));
    this.answers = new LargeAnswers();
    this.players = new PlayerService(store, registry, this.streams);
    this.bots = new BotService(store, registry, this.searcher, report);
    this.writer = new MatchWriter(store, registry, this.bots, feed, now);
    const { streams, pool, budgets, answers, players, bots, writer } = this;
    const faults = new GameFaults(writer, report);
    const absences = new GameAbsences(store.uptime, registry, unfinishedRules);

    this.tokens = new TokenService(store, players, idempotency, ids, now, audit);
    this.lobby = new LobbyService(store, registry, players, writer, idempotency, views, ids, now);
    this.matchmaking = new MatchmakingService(store, registry, writer, idempotency, views, ids, now);
    this.search = new MatchSearchService(store.matchReader, players, views, lists);
    this.clocks = new ClockService(
      store,
      registry,
      writer,
      faults,
      absences,
      budgets,
      now,
      OUTAGE_TOLERANCE_MS,
    );
    this.play = new PlayService(writer, faults, idempotency, views, lists, registry, audit, this.clocks);
    this.log = new MatchLogService(store, registry, views, lists, answers);
    this.watch = new WatchService(store, views, lists, answers, feed, streams);
    this.history = new HistoryService(store, registry, players, pool);
    this.trials = new TrialService(registry, localGames, pool, this.searcher, idempotency, now);

    const matches = new TournamentMatches(store.tournaments, registry, bots, faults, ids, now, report);
    const director = new TournamentDirector(store, matches, writer, feed, pool, budgets, now, report);
    this.contests = new ContestHost(store, director, matches, bots, views, now, report);
    this.tournamentReads = new TournamentReadService(store, players, feed, this.watch, pool);
    this.tournaments = new TournamentService(
      store,
      registry,
      players,
      idempotency,
      ids,
      now,
      audit,
      director,
      matches,
      this.tournamentReads,
    );
    const accountChanges = new AccountChangeService(
      store,
      writer,
      faults,
      this.tournaments,
      feed,
      budgets,
      now,
      report,
    );
    this.accounts = new AccountService(store.players, players, accountChanges, idempotency, now, audit);
    this.upkeep = new Upkeep(
      { store, clocks: this.clocks, players, accountChanges, director, feed, now },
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
    this.searcher.stop();
    this.upkeep.interrupt();
  }

  async close(): Promise<void> {
    // A round may be being paired on one of the pool's threads.
    await this.upkeep.stop();
    await this.pool.close();
  }
}
