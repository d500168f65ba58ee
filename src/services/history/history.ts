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
import type { ResultPlace } from '../../store/result-search';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import type { JobPool } from '../jobs/pool';
import { Pager, place } from '../paging';
import { figuresOf } from '../players/figures';
import type { PlayerService } from '../players/players';
import type { Shelf } from '../shelf';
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
    private readonly shelf: Shelf,
    private readonly players: PlayerService,
    private readonly pool: JobPool,
  ) {}

  async results(caller: Caller, query: ResultsQuery): Promise<ResultPage> {
    const pager = new Pager('results', RESULT_PLACE, query);
    const filter = await filterOf(query, caller, this.players, this.shelf);
    return pager.page(
      await this.store.results.search(filter, pager.after, pager.wanted),
      (hit) => hit.place,
      (hit) => hit.result,
    );
  }

  async stats(caller: Caller, query: ResultFilters): Promise<Stats> {
    const filter = await filterOf(query, caller, this.players, this.shelf);
    return this.pool.with(caller, (job) => job.run('stats', { filter, cancelled: job.cancelled }));
  }

  /** The file in pieces. The next is read only when it is asked for, so a slow reader costs no memory. */
  async *export(caller: Caller, query: ResultFilters, format: ExportFormat): AsyncGenerator<Uint8Array> {
    const filter = await filterOf(query, caller, this.players, this.shelf);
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

  async leaderboard(gameId: string, query: LeaderboardQuery): Promise<LeaderboardPage> {
    const game = this.shelf.named(gameId);
    const { by = game.ranking } = query;
    const pager = new Pager(`${game.id} ${by}`, BOARD_PLACES[by], query);
    const rankOf = (index: number): number => (pager.after?.rank ?? 0) + index + 1;
    return pager.page(
      await this.store.standings.board(game.id, by, pager.after, pager.wanted),
      (row, index) => ({ rank: rankOf(index), value: row[by], playerId: row.playerId }),
      (row, index) => ({ rank: rankOf(index), player: row.player.name, ...figuresOf(row) }),
    );
  }
}
