import {
  Body,
  Extension,
  Get,
  Path,
  Post,
  Queries,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type {
  EntryRequest,
  PairingPage,
  PairingsQuery,
  StandingPage,
  TableQuery,
  Tournament,
  TournamentPage,
  TournamentQuery,
  TournamentRequest,
  TournamentsQuery,
  WithdrawalRequest,
} from '../../contract/types';
import { Controller } from '../routing/controller';
import {
  pairingsText,
  standingsCsv,
  standingsText,
  tournamentsText,
  tournamentText,
} from '../text/tournaments';

@Route('v1/tournaments')
@Tags('Tournaments')
export class TournamentsController extends Controller {
  /**
   * You are its organiser, and need not play. It is open for joining until you start it.
   * @summary Create a tournament
   */
  @Post()
  @Security('bearer')
  @Security('operator')
  @SuccessResponse(201, 'The new tournament.')
  @Extension('x-parlor', { text: true, locates: true, problems: ['too-many-tournaments'] })
  createTournament(@Body() request: TournamentRequest): Promise<Tournament> {
    return this.orText(
      this.createdIn('tournaments', this.services.tournaments.create(this.caller, request)),
      tournamentText,
    );
  }

  /**
   * Newest first.
   * @summary List tournaments
   */
  @Get()
  @Extension('x-parlor', { text: true })
  listTournaments(@Queries() query: TournamentsQuery): Promise<TournamentPage> {
    return this.orText(this.services.tournamentReads.list(this.caller, query), tournamentsText);
  }

  /**
   * With `afterVersion` and `wait`, holds until it has changed; with `wait` alone, until it has ended. It answers as
   * it stands if the time runs out first.
   * @summary Read a tournament, or wait for a change
   * @param id The tournament's `id`.
   */
  @Get('{id}')
  @Extension('x-parlor', { text: true })
  getTournament(@Path() id: string, @Queries() query: TournamentQuery): Promise<Tournament> {
    return this.orText(this.services.tournamentReads.one(this.caller, id, query), tournamentText);
  }

  /**
   * Your matches then start by themselves, and show up among your turns. A Swiss can be joined until its last round
   * begins: you enter the next round with no points. With `player`, the organiser or the operator lets somebody whom
   * they removed before the start join again.
   * @summary Join a tournament
   * @param id The tournament's `id`.
   */
  @Post('{id}/join')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', {
    text: true,
    problems: ['already-entered', 'tournament-not-open', 'tournament-full', 'tournament-ended'],
  })
  joinTournament(@Path() id: string, @Body() request: EntryRequest): Promise<Tournament> {
    return this.orText(this.services.tournaments.join(this.caller, id, request), tournamentText);
  }

  /**
   * Once it has started, a match in play is forfeited, and each that was still owed is the opponent's without play.
   * The organiser and the operator may remove anyone: that player's match is aborted, unrated, and counts as a walkover.
   * @summary Withdraw from a tournament
   * @param id The tournament's `id`.
   */
  @Post('{id}/withdraw')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', { text: true, problems: ['not-entered', 'tournament-ended'] })
  withdrawFromTournament(@Path() id: string, @Body() request: WithdrawalRequest): Promise<Tournament> {
    return this.orText(this.services.tournaments.withdraw(this.caller, id, request), tournamentText);
  }

  /**
   * For the organiser or the operator. Each later round starts by itself when the one before has ended.
   * @summary Start a tournament
   * @param id The tournament's `id`.
   */
  @Post('{id}/start')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', {
    text: true,
    problems: ['too-few-entrants', 'tournament-not-open', 'tournament-ended', 'not-supported'],
  })
  startTournament(@Path() id: string): Promise<Tournament> {
    return this.orText(this.services.tournaments.start(this.caller, id), tournamentText);
  }

  /**
   * For the organiser or the operator. No further match starts, and the clocks of those in play stop. Their players may
   * still move.
   * @summary Pause a tournament
   * @param id The tournament's `id`.
   */
  @Post('{id}/pause')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', { text: true, problems: ['tournament-not-started', 'tournament-ended'] })
  pauseTournament(@Path() id: string): Promise<Tournament> {
    return this.orText(this.services.tournaments.pause(this.caller, id), tournamentText);
  }

  /**
   * For the organiser or the operator. Each player who is to move gets a whole turn's time. In a contest, the matches in
   * play are aborted and played again.
   * @summary Resume a tournament
   * @param id The tournament's `id`.
   */
  @Post('{id}/resume')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', { text: true, problems: ['tournament-not-started', 'tournament-ended'] })
  resumeTournament(@Path() id: string): Promise<Tournament> {
    return this.orText(this.services.tournaments.resume(this.caller, id), tournamentText);
  }

  /**
   * For the organiser or the operator. Its matches in play are aborted, and those that were finished stand. An organiser
   * who plays loses their own match, if a person has moved in it.
   * @summary Cancel a tournament
   * @param id The tournament's `id`.
   */
  @Post('{id}/cancel')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', { text: true, problems: ['tournament-ended'] })
  cancelTournament(@Path() id: string): Promise<Tournament> {
    return this.orText(this.services.tournaments.cancel(this.caller, id), tournamentText);
  }

  /**
   * The best first, counting every match that has ended. The table is live, so rows may move between pages.
   * @summary Read the standings
   * @param id The tournament's `id`.
   */
  @Get('{id}/standings')
  @Extension('x-parlor', { text: true, csv: true })
  getStandings(@Path() id: string, @Queries() query: TableQuery): Promise<StandingPage> {
    return this.orCsv(query, (page) => this.services.tournamentReads.standings(this.caller, id, page), {
      text: standingsText,
      csv: standingsCsv,
      filename: 'standings.csv',
    });
  }

  /**
   * By round. A round is drawn when the one before has ended.
   * @summary List the pairings
   * @param id The tournament's `id`.
   */
  @Get('{id}/pairings')
  @Extension('x-parlor', { text: true })
  listPairings(@Path() id: string, @Queries() query: PairingsQuery): Promise<PairingPage> {
    return this.orText(this.services.tournamentReads.pairings(this.caller, id, query), pairingsText);
  }
}
