import type { Database, Listener } from './database/database';
import type { Location } from './database/location';
import { openDatabase } from './database/open';
import { Matches } from './matches/matches';
import { Moves } from './matches/moves';
import { MatchReader } from './matches/reader';
import { Players } from './players';
import { Receipts } from './receipts';
import { Results } from './results/results';
import { Standings } from './results/standings';
import { Uptime } from './uptime';
import { WriteQueue } from './writing/queue';

/** All that is stored, behind one write queue. Nothing outside this folder knows Prisma or SQL. */
export class Store {
  readonly queue: WriteQueue;
  readonly players: Players;
  readonly results: Results;
  readonly matchReader: MatchReader;
  readonly matches: Matches;
  readonly moves: Moves;
  readonly standings: Standings;
  readonly receipts: Receipts;
  readonly uptime: Uptime;
  /** Other nodes may be serving the same matches. */
  readonly shared: boolean;

  static async open(location: Location, options: { migrate: boolean }): Promise<Store> {
    return new Store(await openDatabase(location, options));
  }

  constructor(private readonly database: Database) {
    const { reader } = database;
    this.shared = database.shared;
    this.queue = new WriteQueue(database);
    this.players = new Players(reader, this.queue);
    this.results = new Results(reader);
    this.matchReader = new MatchReader(reader, this.players, this.results);
    this.matches = new Matches(this.matchReader, this.queue, database);
    this.moves = new Moves(reader);
    this.standings = new Standings(reader);
    this.receipts = new Receipts(reader, this.queue);
    this.uptime = new Uptime(reader, this.queue);
  }

  /** Passes on what other nodes commit. It is the one way in which the store calls its users. */
  listen({ heard, missed }: Listener): Promise<void> {
    return this.database.listen({
      heard,
      missed: () => {
        this.matches.forgetAll();
        missed();
      },
    });
  }

  /** Throws unless the database can be read. */
  async ping(): Promise<void> {
    await this.database.reader.heartbeat.findFirst();
  }

  /** Finishes the writes in the queue first. */
  async close(): Promise<void> {
    await this.queue.idle();
    await this.database.close();
  }
}
