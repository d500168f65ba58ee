import type {
  Page,
  PageQuery,
  PairingPage,
  PairingsQuery,
  StandingPage,
  Tournament,
  TournamentPage,
  TournamentQuery,
  TournamentsQuery,
} from '../../contract/types';
import type { Store } from '../../store/store';
import { isOver, type TournamentRecord } from '../../tournament/record';
import {
  RANKED_BY,
  type StandingRecord,
  standingsOf,
  standingsWithElo,
  winnersOf,
} from '../../tournament/standings';
import {
  type Names,
  shownPairing,
  shownSprt,
  shownStanding,
  shownSummary,
  shownTournament,
} from '../../tournament/views';
import type { Caller } from '../caller';
import type { JobPool } from '../jobs/pool';
import type { MatchFeed } from '../live/feed';
import type { WatchService } from '../live/watching';
import { Pager, place } from '../paging';
import type { PlayerService } from '../players/players';
import { findTournament } from './director';

/** A contest with more entrants has its Elo fitted on a worker thread. With 512, that takes up to a second. */
const FITTED_HERE = 24;

/** Tournaments, their standings and their pairings, as anyone may see them. */
export class TournamentReadService {
  /** All who read one version share its standings. */
  private readonly computed = new WeakMap<TournamentRecord, StandingRecord[]>();

  constructor(
    private readonly store: Store,
    private readonly players: PlayerService,
    private readonly feed: MatchFeed,
    private readonly watch: WatchService,
    private readonly pool: JobPool,
  ) {}

  async one(caller: Caller, id: string, { afterVersion, wait = 0 }: TournamentQuery): Promise<Tournament> {
    const read = (): Promise<TournamentRecord> => this.find(caller, id);
    const tournament = await this.watch.until(caller, {
      seconds: wait,
      topics: this.feed.tournaments,
      key: id,
      read,
      revise: read,
      ready: (known) => (afterVersion === undefined ? isOver(known) : known.version > afterVersion),
    });
    return this.show(caller, tournament);
  }

  async show(caller: Caller, tournament: TournamentRecord): Promise<Tournament> {
    const { status, organiserId, invited, terms, entrants } = tournament;
    const winners =
      status === 'finished' ? winnersOf(tournament, await this.standingsIn(caller, tournament)) : [];
    const ids = [
      organiserId,
      ...(invited ?? []),
      ...terms.barred,
      ...entrants.map(({ playerId }) => playerId),
    ];
    return shownTournament(tournament, winners, await this.namesOf(caller, ids));
  }

  async list(caller: Caller, query: TournamentsQuery): Promise<TournamentPage> {
    const pager = new Pager('tournaments', place.id, query);
    const [player, organiser] = await Promise.all(
      [query.player, query.organiser].map((name) =>
        name === undefined ? undefined : this.players.find(caller, name),
      ),
    );
    if (player === null || organiser === null) return { items: [], nextCursor: null };
    const filter = {
      game: query.game,
      status: query.status,
      playerId: player?.id,
      organiserId: organiser?.id,
    };
    const found = await caller.budget.read(() =>
      this.store.tournaments.search(filter, pager.after, pager.wanted),
    );
    const names = await this.namesOf(
      caller,
      found.map(({ organiserId }) => organiserId),
    );
    return pager.page(
      found,
      ({ id }) => id,
      (head) => shownSummary(head, head.entrantCount, names),
    );
  }

  async standings(caller: Caller, id: string, query: PageQuery): Promise<StandingPage> {
    const tournament = await this.find(caller, id);
    const standings = await this.standingsIn(caller, tournament);
    const page = await this.pageOf(
      caller,
      'standings',
      query,
      standings,
      ({ playerId }) => [playerId],
      shownStanding,
    );
    const tested = tournament.terms.contest?.sprt ? standings.map(({ playerId }) => playerId) : [];
    const sprt = tested.length > 0 ? shownSprt(tournament, await this.namesOf(caller, tested)) : null;
    return { ...page, rankedBy: RANKED_BY[tournament.format], tournamentId: id, sprt };
  }

  async pairings(caller: Caller, id: string, query: PairingsQuery): Promise<PairingPage> {
    const { pairings } = await this.find(caller, id);
    const wanted =
      query.round === undefined ? pairings : pairings.filter(({ round }) => round === query.round);
    return this.pageOf(caller, 'pairings', query, wanted, ({ players }) => players, shownPairing);
  }

  private async standingsIn(caller: Caller, tournament: TournamentRecord): Promise<StandingRecord[]> {
    const { terms, entrants } = tournament;
    const { computed } = this;
    const compute = terms.contest ? standingsWithElo : standingsOf;
    const standings = await (terms.contest && entrants.length > FITTED_HERE
      ? this.pool.inTurn(
          caller.budget.who,
          async (run) => computed.get(tournament) ?? run('contestStandings', tournament),
        )
      : caller.budget.step(() => computed.get(tournament) ?? compute(tournament)));
    computed.set(tournament, standings);
    return standings;
  }

  private async pageOf<Row, Item>(
    caller: Caller,
    list: string,
    query: PageQuery,
    rows: readonly Row[],
    playersIn: (row: Row) => readonly string[],
    show: (row: Row, names: Names) => Item,
  ): Promise<Page<Item>> {
    const pager = new Pager(list, place.count, query);
    const skipped = pager.after ?? 0;
    const found = rows.slice(skipped, skipped + pager.wanted);
    const names = await this.namesOf(caller, found.flatMap(playersIn));
    return pager.page(
      found,
      (_, index) => skipped + index + 1,
      (row) => show(row, names),
    );
  }

  private find(caller: Caller, id: string): Promise<TournamentRecord> {
    return caller.budget.read(() => findTournament(this.store, id));
  }

  private namesOf(caller: Caller, ids: readonly string[]): Promise<Names> {
    return caller.budget.read(() => this.store.players.namesOf(ids));
  }
}
