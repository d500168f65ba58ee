import { Extension, Get, Path, Queries, Route, Tags } from '@tsoa/runtime';
import type {
  ExportQuery,
  GameId,
  LeaderboardPage,
  LeaderboardQuery,
  Result,
  ResultFilters,
  ResultPage,
  ResultsQuery,
  Stats,
  Transcript,
} from '../../contract/types';
import { Controller } from '../routing/controller';
import { sendPieces } from '../responses/send';
import { leaderboardText, resultsText, resultText, statsText } from '../text/history';

const EXPORT_TYPES = { csv: 'text/csv; charset=utf-8', ndjson: 'application/x-ndjson' };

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
    const { format = 'csv' } = query;
    const headers = {
      'Content-Type': EXPORT_TYPES[format],
      'Content-Disposition': `attachment; filename="results.${format}"`,
    };
    return sendPieces(this.call, headers, this.services.history.export(this.caller, query, format));
  }

  /**
   * Figures over the newest 100,000 results that pass the filters. With `player` and `opponent`, it is their
   * head-to-head.
   * @summary Get statistics
   */
  @Get('stats')
  @Extension('x-parlor', { text: true })
  getStats(@Queries() query: ResultFilters): Promise<Stats> {
    return this.orText(this.services.history.stats(this.caller, query), statsText);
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
}
