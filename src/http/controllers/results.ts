import { Extension, Get, Path, Queries, Route, Tags } from '@tsoa/runtime';
import type {
  ExportFormat,
  ExportQuery,
  GameId,
  GroupsQuery,
  LeaderboardPage,
  LeaderboardQuery,
  Result,
  ResultFilters,
  ResultPage,
  ResultsQuery,
  Stats,
  StatsGroupPage,
  Transcript,
} from '../../contract/types';
import { Controller } from '../routing/controller';
import { CSV, sendPieces } from '../responses/send';
import { groupsText, leaderboardText, resultsText, resultText, statsText } from '../text/history';

const EXPORT_TYPES = { csv: CSV, ndjson: 'application/x-ndjson' };
/** NDJSON has no registered type, and goes by all of these. */
const NDJSON_TYPES = ['x-ndjson', 'ndjson', 'jsonl'].map((name) => `application/${name}; charset=utf-8`);

@Route('v1')
@Tags('Results')
export class ResultsController extends Controller {
  /**
   * Who won, the scores and the changes of rating. An aborted match has no result.
   * @summary Read a match's result
   */
  @Get('matches/{id}/result')
  @Extension('x-parlor', { text: true, problems: ['match-not-ended'] })
  getResult(@Path() id: string): Promise<Result> {
    return this.orText(this.services.log.result(id), resultText);
  }

  /**
   * An ended match whole, seed included. `parlor verify` recomputes it without the server.
   * @summary Download a transcript
   */
  @Get('matches/{id}/transcript')
  @Extension('x-parlor', { problems: ['match-not-ended'] })
  getTranscript(@Path() id: string): Promise<Transcript> {
    return this.streamed<Transcript>(this.services.log.transcript(this.caller, id));
  }

  /**
   * The results that pass every filter, newest first, each once. A name that nobody has finds nothing.
   * @summary Search the results
   */
  @Get('results')
  @Extension('x-parlor', { text: true })
  listResults(@Queries() query: ResultsQuery): Promise<ResultPage> {
    return this.orText(this.services.history.results(this.caller, query), resultsText);
  }

  /**
   * Every result that passes the filters, streamed. NDJSON has a Result on each line. CSV has a row for each
   * seat; text that a spreadsheet would run gets a leading apostrophe.
   * @summary Export results
   */
  @Get('results/export')
  @Extension('x-parlor', { streams: { 'text/csv': '', 'application/x-ndjson': 'Result' } })
  exportResults(@Queries() query: ExportQuery): Promise<void> {
    const format = this.formatOf(query);
    return this.download('results', format, this.services.history.exportResults(this.caller, query, format));
  }

  /**
   * A row for each move of the finished matches that pass the filters, streamed: the newest match first, and its
   * moves in order. A row has `matchId`, `game`, `number`, `round`, `seat`, `player`, `by`, `move`, `notation`, `at`,
   * `thinkingMs` and that seat's `outcome`. NDJSON adds `events`.
   * @summary Export moves
   */
  @Get('moves/export')
  @Extension('x-parlor', { streams: { 'text/csv': '', 'application/x-ndjson': '' } })
  exportMoves(@Queries() query: ExportQuery): Promise<void> {
    const format = this.formatOf(query);
    return this.download('moves', format, this.services.history.exportMoves(this.caller, query, format));
  }

  /**
   * Figures over the newest 100,000 results that pass the filters. With `player` and `opponent`, it is their
   * head-to-head.
   * @summary Get statistics
   */
  @Get('stats')
  @Extension('x-parlor', { text: true })
  getStats(@Queries() query: ResultFilters): Promise<Stats> {
    return this.orText(this.services.history.stats(this.caller, query), (stats) => statsText(stats, query));
  }

  /**
   * The totals of `/v1/stats` for each group of its results. Days come newest first, numbers of seats in rising
   * order, and other groups largest first. All pages cover the results that the first one did.
   * @summary Get statistics by group
   */
  @Get('stats/groups')
  @Extension('x-parlor', { text: true, csv: true })
  async listStatsGroups(@Queries() query: GroupsQuery): Promise<StatsGroupPage> {
    const { history } = this.services;
    if (!this.wantsCsv(query))
      return this.orText(history.groups(this.caller, query), (page) => groupsText(page, query));
    // Not `orCsv`, as there may be too many groups for the main thread. The router sends nothing more.
    await this.download(`stats-by-${query.by}`, 'csv', history.groupsCsv(this.caller, query));
    return { items: [], nextCursor: null, truncated: false };
  }

  /**
   * Counts rated matches. The board is live, so rows may move between pages.
   * @summary Read a leaderboard
   */
  @Get('leaderboards/{game}')
  @Extension('x-parlor', { text: true })
  getLeaderboard(@Path() game: GameId, @Queries() query: LeaderboardQuery): Promise<LeaderboardPage> {
    return this.orText(this.services.history.leaderboard(this.caller, game, query), leaderboardText);
  }

  private formatOf({ format }: ExportQuery): ExportFormat {
    const preferred = this.call.request.accepts(CSV, ...NDJSON_TYPES);
    return format ?? (preferred && preferred !== CSV ? 'ndjson' : 'csv');
  }

  private download(name: string, format: ExportFormat, pieces: AsyncIterable<Uint8Array>): Promise<void> {
    const headers = {
      'Content-Type': EXPORT_TYPES[format],
      'Content-Disposition': `attachment; filename="${name}.${format}"`,
    };
    return sendPieces(this.call, headers, pieces);
  }
}
