import type { MatchesQuery, MatchSummaryPage } from '../../contract/types';
import type { Views } from '../../match/views';
import type { Listed, MatchReader } from '../../store/matches/reader';
import type { Caller } from '../caller';
import type { Streamed } from '../large-answers';
import { Pager, place } from '../paging';
import type { PlayerService } from '../players/players';
import type { MatchLists } from './lists';

const THINNED_AT_ONCE = 250;

type Search = (
  before: string | undefined,
  limit: number,
) => Promise<{ found: Listed[]; resumeBefore?: string }>;

/** Finds matches by their game, status, player, tag or tournament. */
export class MatchSearchService {
  constructor(
    private readonly reader: MatchReader,
    private readonly players: PlayerService,
    private readonly views: Views,
    private readonly lists: MatchLists,
  ) {}

  async list(caller: Caller, query: MatchesQuery): Promise<Streamed<MatchSummaryPage>> {
    const { game, status, tag, tournament: tournamentId, joinable, perCreator } = query;
    const pager = new Pager('matches', place.id, query);
    const player = query.player === undefined ? undefined : await this.players.find(caller, query.player);
    if (player === null) return { items: [], nextCursor: null };
    const filter = {
      viewerId: caller.player?.id,
      game,
      status,
      playerId: player?.id,
      tag,
      tournamentId,
      joinable,
    };
    const search: Search = (before, limit) => this.reader.search(filter, before, limit);
    const found = await pager.gather(caller, perCreator ? thinned(search, perCreator, player?.id) : search);
    return this.lists.matches(
      caller,
      pager,
      found,
      ({ id }) => id,
      (match) => [this.views.summary(match)],
    );
  }
}

/** The same search, but with at most `most` waiting matches from each creator other than `sparedId`. */
function thinned(search: Search, most: number, sparedId: string | undefined): Search {
  const counts = new Map<string, number>();
  function hasRoom({ offeredBy }: Listed): boolean {
    if (offeredBy === null || offeredBy === sparedId) return true;
    const count = (counts.get(offeredBy) ?? 0) + 1;
    counts.set(offeredBy, count);
    return count <= most;
  }
  return async (before, limit) => {
    const read = await search(before, THINNED_AT_ONCE);
    const found = read.found.filter(hasRoom).slice(0, limit);
    const next = read.found.length === THINNED_AT_ONCE ? read.found.at(-1)?.id : read.resumeBefore;
    return { found, resumeBefore: found.length < limit ? next : undefined };
  };
}
