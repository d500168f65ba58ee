import { z } from 'zod';
import type {
  ExportFormat,
  LeaderboardPage,
  LeaderboardQuery,
  ResultFilters,
  ResultPage,
  ResultsQuery,
  Stats,
} from '../../contract/types';
import type { ResultPlace } from '../../store/results/search';
import type { Store } from '../../store/store';
import { type Caller, whoIs } from '../caller';
import type { Scheduler } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import type { JobPool } from '../jobs/pool';
import { Pager, place } from '../paging';
import { figuresOf, type PlayerService } from '../players/players';
import { filterOf } from './filters';

const RESULT_PLACE = z.object({ finishedAt: place.time, number: place.count });
const BOARD_PLACES = {
  rating: z.object({ rank: place.count, value: z.number().min(-1e9).max(1e9), playerId: place.id }),
  wins: z.object({ rank: place.count, value: place.count, playerId: place.id }),
};

/** Questions about many matches. */
export class HistoryService {
  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly players: PlayerService,
    private readonly pool: JobPool,
    private readonly scheduler: Scheduler,
  ) {}

  async results(caller: Caller, query: ResultsQuery): Promise<ResultPage> {
    const pager = new Pager('results', RESULT_PLACE, query);
    const filter = await filterOf(query, caller, this.players, this.registry);
    return pager.page(
      await pager.gather(this.scheduler, caller, (before, limit) =>
        this.store.results.searchSome(filter, before, limit),
      ),
      (hit) => hit.place,
      (hit) => hit.result,
    );
  }

  async stats(caller: Caller, query: ResultFilters): Promise<Stats> {
    const filter = await filterOf(query, caller, this.players, this.registry);
    return this.pool.with(caller, (job) => job.run('stats', { filter, cancelled: job.cancelled }));
  }

  /** The file in pieces. The next is read only when it is asked for, so a slow reader costs no memory. */
  async *export(caller: Caller, query: ResultFilters, format: ExportFormat): AsyncGenerator<Uint8Array> {
    const filter = await filterOf(query, caller, this.players, this.registry);
    const job = this.pool.admit(caller);
    try {
      let before: ResultPlace | undefined;
      do {
        const piece = await job.run('exportPiece', { filter, format, before });
        yield piece.bytes;
        before = piece.next;
      } while (before);
    } finally {
      job.release();
    }
  }

  async leaderboard(caller: Caller, gameId: string, query: LeaderboardQuery): Promise<LeaderboardPage> {
    if (!this.registry.absent.includes(gameId)) this.registry.named(gameId);
    const { by = this.registry.rankingOf(gameId), provisional } = query;
    const pager = new Pager(`${gameId} ${by}`, BOARD_PLACES[by], query);
    const rankOf = (index: number): number => (pager.after?.rank ?? 0) + index + 1;
    return pager.page(
      await this.scheduler.read(whoIs(caller), () =>
        this.store.standings.board({ game: gameId, by, provisional }, pager.after, pager.wanted),
      ),
      (row, index) => ({ rank: rankOf(index), value: row[by], playerId: row.playerId }),
      (row, index) => ({ rank: rankOf(index), player: row.player.name, ...figuresOf(row) }),
    );
  }
}
