import {
  Body,
  Extension,
  Get,
  Header,
  Path,
  Post,
  Queries,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type {
  EventsQuery,
  JoinRequest,
  Match,
  MatchesQuery,
  MatchmakingRequest,
  MatchQuery,
  MatchRequest,
  MatchSummaryPage,
  RematchQuery,
  ResignRequest,
  SeatQuery,
} from '../../contract/types';
import { sendEvents } from '../responses/send';
import { Controller } from '../routing/controller';
import { matchesText } from '../text/match-lists';
import { matchText } from '../text/matches';

@Route('v1')
@Tags('Matches')
export class MatchesController extends Controller {
  /**
   * The match starts as soon as every seat is taken, so at once against a bot. A match of bots alone is played
   * out before the answer.
   * @summary Create a match
   */
  @Post('matches')
  @Security('bearer')
  @SuccessResponse(201, 'The new match.')
  @Extension('x-parlor', {
    text: true,
    locates: true,
    problems: ['setup-conflict', 'too-many-matches'],
  })
  createMatch(@Body() request: MatchRequest): Promise<Match> {
    return this.orText(this.located(this.services.lobby.create(this.caller, request)), matchText);
  }

  /**
   * Newest first. `joinable=true` is the lobby. An unlisted match is left out while it waits and if it is aborted, except for
   * those who have a part in it.
   * @summary List matches
   */
  @Get('matches')
  @Extension('x-parlor', { text: true })
  listMatches(@Queries() query: MatchesQuery): Promise<MatchSummaryPage> {
    return this.orText<MatchSummaryPage>(this.services.search.list(this.caller, query), matchesText);
  }

  /**
   * Joins the oldest match that matchmaking opened for someone else on the same terms, or opens one. These
   * matches have two seats and are rated, and a lot gives the first seat when they start. Calling again while your
   * offer waits renews it, with the setup that you now give. Name the offer in `renew`, so that a call which comes
   * too late opens no second one.
   * @summary Meet whoever is waiting
   */
  @Post('matchmaking')
  @Security('bearer')
  @SuccessResponse(201, 'A new match, which waits for an opponent.')
  @Extension('x-parlor', {
    text: true,
    locates: true,
    found: 'The match that you have joined, or your own offer.',
    problems: ['too-many-matches'],
  })
  findMatch(@Body() request: MatchmakingRequest): Promise<Match> {
    return this.orText(this.located(this.services.matchmaking.meet(this.caller, request)), matchText);
  }

  /**
   * As your seat sees it, or as a spectator does. With `wait`, holds until it is your turn or the match has
   * ended; with `afterVersion` too, until the match has changed. It answers as it stands if the time runs out first.
   * @summary Read a match, or wait for a change
   */
  @Get('matches/{id}')
  @Extension('x-parlor', { text: true })
  getMatch(@Path() id: string, @Queries() query: MatchQuery): Promise<Match> {
    return this.orText(this.services.watch.match(this.caller, id, query), matchText);
  }

  /**
   * Takes the seat that is kept for you, or else the first open one.
   * @summary Join a match
   */
  @Post('matches/{id}/join')
  @Security('bearer')
  @Extension('x-parlor', {
    text: true,
    problems: [
      'no-open-seat',
      'already-seated',
      'options-mismatch',
      'setup-conflict',
      'match-not-active',
      'too-many-matches',
      'not-supported',
    ],
  })
  joinMatch(@Path() id: string, @Body() request: JoinRequest): Promise<Match> {
    return this.orText(this.located(this.services.lobby.join(this.caller, id, request)), matchText);
  }

  /**
   * For the creator of a waiting match, when somebody does not come. The seats that are not taken are removed, and
   * later seats move up, so read `you` again. A match that has started is answered as it is.
   * @summary Start with those who are seated
   */
  @Post('matches/{id}/start')
  @Security('bearer')
  @Extension('x-parlor', {
    text: true,
    problems: ['forbidden', 'too-few-players', 'setup-conflict', 'match-not-active', 'not-supported'],
  })
  startMatch(@Path() id: string): Promise<Match> {
    return this.orText(this.located(this.services.lobby.start(this.caller, id)), matchText);
  }

  /**
   * Server-sent events named `update`, whose data is an Update: one at once, then one for each change. The
   * first holds no moves, or every move since `after` or `Last-Event-ID`, so none is missed or repeated. The
   * stream stays open after the end, so that a rematch is heard. `EventSource` cannot send a token, so a
   * browser that wants its own seat's view reads the stream with `fetch`.
   * @summary Follow a match live
   * @param lastEventId The id of the last event that you got. It wins over `after`.
   */
  @Get('matches/{id}/events')
  @Extension('x-parlor', { streams: { 'text/event-stream': 'Update' } })
  followMatch(
    @Path() id: string,
    @Queries() query: EventsQuery,
    @Header('Last-Event-ID') lastEventId?: string,
  ): Promise<void> {
    return sendEvents(this.call, this.services.watch.follow(this.caller, id, query, lastEventId));
  }

  /**
   * In an active match the seat loses, whatever the scores. A waiting match is aborted if you created it or were
   * invited; otherwise your seat opens again.
   * @summary Resign, or leave a waiting match
   */
  @Post('matches/{id}/resign')
  @Security('bearer')
  @Extension('x-parlor', { text: true, problems: ['match-not-active', 'not-supported'] })
  resign(@Path() id: string, @Body() request: ResignRequest, @Queries() query: SeatQuery): Promise<Match> {
    return this.orText(this.services.play.resign(this.caller, id, query, request.fault), matchText);
  }

  /**
   * Never loses the match. On a waiting one it does what resigning does. One that has started can be called off only
   * by the operator, or by a player with no move to make who has waited 30 seconds for one who has never moved.
   * @summary Call a match off
   */
  @Post('matches/{id}/abort')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', {
    text: true,
    problems: ['match-started', 'match-not-active', 'not-supported'],
  })
  abortMatch(@Path() id: string): Promise<Match> {
    return this.orText(this.services.play.abort(this.caller, id), matchText);
  }

  /**
   * A new match with the same players and terms, and a fresh seed. Among people the seats rotate by one.
   * The first to ask creates it and invites the others, who join by asking too.
   * @summary Play again
   */
  @Post('matches/{id}/rematch')
  @Security('bearer')
  @SuccessResponse(201, 'The rematch, which you were the first to ask for.')
  @Extension('x-parlor', {
    text: true,
    locates: true,
    found: 'The rematch that was asked for already, and that you have now joined.',
    problems: ['forbidden', 'match-not-ended', 'too-many-matches', 'not-supported'],
  })
  rematch(@Path() id: string, @Queries() query: RematchQuery): Promise<Match> {
    return this.orText(this.located(this.services.lobby.rematch(this.caller, id, query)), matchText);
  }
}
