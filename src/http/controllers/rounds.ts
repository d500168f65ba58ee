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
  MoveQuery,
  RoundPage,
  RoundRecord,
  RoundsQuery,
  RoundsRequest,
  SeatQuery,
  Update,
} from '../../contract/types';
import { Controller } from '../routing/controller';
import { roundsText, updateText } from '../text/matches';

@Route('v1/matches/{id}/rounds')
@Tags('Rounds')
export class RoundsController extends Controller {
  /**
   * Sends `continue` up to `count` times, stopping at the end of the match. For the games that have that move.
   * @summary Play several rounds
   */
  @Post()
  @Security('bearer')
  @SuccessResponse(201, 'The match and the new moves.')
  @Extension('x-parlor', {
    text: true,
    problems: ['match-not-active', 'stale-turn', 'not-supported'],
  })
  playRounds(
    @Path() id: string,
    @Body() request: RoundsRequest,
    @Queries() query: MoveQuery,
  ): Promise<Update> {
    return this.orText(this.services.play.rounds(this.caller, id, request, query), updateText);
  }

  /**
   * Every round that was begun, oldest first, with its events.
   * @summary List the rounds
   */
  @Get()
  @Extension('x-parlor', { text: true })
  listRounds(@Path() id: string, @Queries() query: RoundsQuery): Promise<RoundPage> {
    return this.orText(this.services.log.rounds(this.caller, id, query), roundsText);
  }

  /**
   * One round, with its winner and events.
   * @summary Read a round
   * @param number Rounds count from 1.
   */
  @Get('{number}')
  @Extension('x-parlor', { text: true })
  getRound(@Path() id: string, @Path() number: number, @Queries() query: SeatQuery): Promise<RoundRecord> {
    const round = this.services.log.round(this.caller, id, number, query);
    return this.orText<RoundRecord>(round, (one) => roundsText({ items: [one], nextCursor: null }));
  }
}
