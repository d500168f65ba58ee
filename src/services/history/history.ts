import { z } from 'zod';
import type {
  ExportFormat,
  GroupsQuery,
  LeaderboardPage,
  LeaderboardQuery,
  ResultFilters,
  ResultPage,
  ResultsQuery,
  Stats,
  StatsGroupPage,
} from '../../contract/types';
import type { ResultPlace } from '../../store/results/search';
import type { Store } from '../../store/store';
import type { Caller } from '../caller';
import type { GameRegistry } from '../games';
import type { Job, JobPool } from '../jobs/pool';
import { Pager, place } from '../paging';
import { figuresOf, type PlayerService } from '../players/players';
import type { ExportTask, Piece } from './export';
import { filterOf } from './filters';
import { type GroupsTask, timeZoneOf } from './groups';
import type { MovePlace } from './move-export';
import { withNotations } from './notations';

const RESULT_PLACE = z.object({ finishedAt: place.time, number: place.count });
/** Every page of groups covers the results that the first one did, so no group moves between pages. */
const GROUP_PLACE = z.object({ before: RESULT_PLACE, skip: place.count });
const LEADERBOARD_PLACES = {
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
  ) {}

  async results(caller: Caller, query: ResultsQuery): Promise<ResultPage> {
    const pager = new Pager('results', RESULT_PLACE, query);
    const filter = await filterOf(query, caller, this.players, this.registry);
    return pager.page(
      await pager.gather(caller, (before, limit) => this.store.results.searchSome(filter, before, limit)),
      (hit) => hit.place,
      (hit) => hit.result,
    );
  }

  async stats(caller: Caller, query: ResultFilters): Promise<Stats> {
    const filter = await filterOf(query, caller, this.players, this.registry);
    return this.pool.with(caller, (job) => job.run('stats', { filter, cancelled: job.cancelled }));
  }

  async groups(caller: Caller, query: GroupsQuery): Promise<StatsGroupPage> {
    const { pager, task } = await this.groupsAsked(caller, query);
    const { items, truncated, before } = await this.pool.with(caller, (job) =>
      withNotations(this.registry, job, (known) =>
        job.run('groups', { ...task, ...known, cancelled: job.cancelled }),
      ),
    );
    const nextCursor = before ? pager.cursorAt({ before, skip: task.skip + task.limit }) : null;
    return { items, nextCursor, truncated };
  }

  /** Every group, unless the query asks for a page. */
  async *groupsCsv(caller: Caller, query: GroupsQuery): AsyncGenerator<Uint8Array> {
    const { task } = await this.groupsAsked(caller, query);
    const limit = query.limit || query.cursor ? task.limit : Infinity;
    const job = this.pool.admit(caller);
    try {
      yield await withNotations(this.registry, job, (known) =>
        job.run('groupsCsv', { ...task, ...known, limit, cancelled: job.cancelled }),
      );
    } finally {
      job.release();
    }
  }

  exportResults(caller: Caller, query: ResultFilters, format: ExportFormat): AsyncGenerator<Uint8Array> {
    return this.export<ResultPlace>(caller, query, format, (job, task) => job.run('exportPiece', task));
  }

  exportMoves(caller: Caller, query: ResultFilters, format: ExportFormat): AsyncGenerator<Uint8Array> {
    return this.export<MovePlace>(caller, query, format, (job, task) =>
      withNotations(this.registry, job, (known) => job.run('movesPiece', { ...task, ...known })),
    );
  }

  async leaderboard(caller: Caller, gameId: string, query: LeaderboardQuery): Promise<LeaderboardPage> {
    if (!this.registry.absent.includes(gameId)) this.registry.named(gameId);
    const { by = this.registry.rankingOf(gameId), provisional } = query;
    const pager = new Pager(`${gameId} ${by}`, LEADERBOARD_PLACES[by], query);
    const rankOf = (index: number): number => (pager.after?.rank ?? 0) + index + 1;
    return pager.page(
      await caller.budget.read(() =>
        this.store.ratings.leaderboard({ game: gameId, by, provisional }, pager.after, pager.wanted),
      ),
      (row, index) => ({ rank: rankOf(index), value: row[by], playerId: row.playerId }),
      (row, index) => ({ rank: rankOf(index), player: row.player.name, ...figuresOf(row) }),
    );
  }

  private async groupsAsked(
    caller: Caller,
    query: GroupsQuery,
  ): Promise<{ pager: Pager<z.infer<typeof GROUP_PLACE>>; task: Omit<GroupsTask, 'cancelled'> }> {
    const { by } = query;
    const timeZone = timeZoneOf(query);
    const pager = new Pager(`groups ${by} ${timeZone}`, GROUP_PLACE, query);
    const filter = await filterOf(query, caller, this.players, this.registry);
    return { pager, task: { filter, by, timeZone, skip: 0, ...pager.after, limit: pager.limit } };
  }

  /** A file in pieces. The next is read only when it is asked for, so a slow reader costs no memory. */
  private async *export<Place>(
    caller: Caller,
    query: ResultFilters,
    format: ExportFormat,
    read: (job: Job, task: ExportTask<Place>) => Promise<Piece<Place>>,
  ): AsyncGenerator<Uint8Array> {
    const filter = await filterOf(query, caller, this.players, this.registry);
    const job = this.pool.admit(caller);
    try {
      let from: Place | undefined;
      do {
        const piece: Piece<Place> = await read(job, { filter, format, from });
        yield piece.bytes;
        from = piece.next;
      } while (from);
    } finally {
      job.release();
    }
  }
}
