import { randomUUID } from 'node:crypto';
import type { Game } from '../engine/game';
import { RulesId, rulesIdOf } from '../match/record';
import { AccountChanges } from './account-changes';
import type { Database, Listener } from './database/database';
import type { Location } from './database/location';
import { openDatabase } from './database/open';
import { Matches } from './matches/matches';
import { Moves } from './matches/moves';
import { MatchReader } from './matches/reader';
import { Players } from './players';
import { Receipts } from './receipts';
import { Ratings } from './results/ratings';
import { Results } from './results/results';
import { Tournaments } from './tournaments/tournaments';
import { Uptime } from './uptime';
import { WriteQueue } from './writing/queue';
import { CommitThread } from './writing/thread';

/** All that is stored, behind one write queue. Nothing outside this folder knows Prisma or SQL. */
export class Store {
  readonly queue: WriteQueue;
  readonly players: Players;
  readonly accountChanges: AccountChanges;
  readonly results: Results;
  readonly matchReader: MatchReader;
  readonly matches: Matches;
  readonly moves: Moves;
  readonly ratings: Ratings;
  readonly tournaments: Tournaments;
  readonly receipts: Receipts;
  readonly uptime: Uptime;
  /** Other nodes may be serving the same matches. */
  readonly shared: boolean;

  /** `games` are those that this process has loaded. */
  static async open(
    location: Location,
    options: { migrate: boolean; games: readonly Game[] },
  ): Promise<Store> {
    const node = randomUUID();
    const thread = new CommitThread({ commitsTo: location, node });
    // It gets ready while the database is opened, and connects only at its first batch.
    thread.start();
    try {
      return new Store(await openDatabase(location, options), thread, node, options.games.map(rulesIdOf));
    } catch (error) {
      await thread.close();
      throw error;
    }
  }

  /** `node` names this process among those that share the database. */
  private constructor(
    private readonly database: Database,
    private readonly thread: CommitThread,
    private readonly node: string,
    loaded: readonly RulesId[],
  ) {
    const { reader, query, shared } = database;
    this.shared = shared;
    this.queue = new WriteQueue(thread);
    this.players = new Players(reader, this.queue, query);
    this.accountChanges = new AccountChanges(reader, this.queue);
    this.results = new Results(reader);
    this.matchReader = new MatchReader(reader, this.players, this.results, loaded);
    this.matches = new Matches(this.matchReader, this.queue, query);
    this.moves = new Moves(query);
    this.ratings = new Ratings(reader);
    this.tournaments = new Tournaments(reader, query, this.queue);
    this.receipts = new Receipts(reader, this.queue);
    this.uptime = new Uptime(reader, this.queue, shared ? node : null, loaded);
  }

  /** Passes on what other nodes commit. It is the one way in which the store calls its users. */
  listen(listener: Listener): Promise<void> {
    this.queue.onOthersCommitted = () => listener.missed();
    return this.database.listen(this.node, listener);
  }

  /** Throws unless the database can be read. */
  async ping(): Promise<void> {
    await this.database.reader.heartbeat.findFirst();
  }

  /** Finishes the writes in the queue first. */
  async close(): Promise<void> {
    await this.queue.idle();
    await this.database.close();
    await this.thread.close();
  }
}
