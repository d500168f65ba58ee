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
  Hint,
  Match,
  MovePage,
  MoveQuery,
  MovesQuery,
  Replay,
  ReplayQuery,
  SeatQuery,
  Update,
} from '../../contract/types';
import type { Services } from '../../services/services';
import { Controller } from '../routing/controller';
import { hintText, movesText, replayText, updateText } from '../text/matches';

@Route('v1/matches/{id}')
@Tags('Moves')
export class MovesController extends Controller {
  /**
   * Post one of `legalMoves` unchanged, or the game's notation as plain text, such as `b2`. The answer comes
   * once the move is on disk, and includes the bots' replies. With `turn`, a repeated click plays only once.
   * @summary Make a move
   */
  @Post('moves')
  @Security('bearer')
  @SuccessResponse(201, 'The match and the new moves, as the seat that moved sees them.')
  @Extension('x-parlor', {
    text: true,
    notation: true,
    problems: ['match-not-active', 'stale-turn', 'not-your-turn', 'illegal-move', 'not-supported'],
  })
  makeMove(@Path() id: string, @Body() move: string, @Queries() query: MoveQuery): Promise<Update> {
    return this.orText(this.services.play.move(this.caller, id, move, query), updateText);
  }

  /**
   * Oldest first, with what this viewer may see of each. Once a match has ended, all of it is public.
   * @summary List the moves
   */
  @Get('moves')
  @Extension('x-parlor', { text: true })
  listMoves(@Path() id: string, @Queries() query: MovesQuery): Promise<MovePage> {
    return this.orText<MovePage>(
      this.services.log.moves(this.caller, id, query),
      this.inMatch(id, query, movesText),
    );
  }

  /**
   * What `bot:expert` would play in your seat, knowing only what you know. A rated match gives no hints. As text,
   * the answer is the move's notation alone.
   * @summary Ask for a hint
   */
  @Get('hint')
  @Security('bearer')
  @Extension('x-parlor', { text: true, problems: ['match-not-active', 'not-your-turn', 'not-supported'] })
  getHint(@Path() id: string, @Queries() query: SeatQuery): Promise<Hint> {
    return this.orText(this.services.bots.hint(this.caller, id, query), this.inMatch(id, query, hintText));
  }

  /**
   * The view after that many moves. In an ended match, hidden cards are shown.
   * @summary Look back at a position
   */
  @Get('replay')
  @Extension('x-parlor', { text: true, problems: ['match-not-active', 'not-supported'] })
  getReplay(@Path() id: string, @Queries() query: ReplayQuery): Promise<Replay> {
    return this.orText(this.services.log.replay(this.caller, id, query), this.inMatch(id, query, replayText));
  }

  /** For a rendering that needs the match too, as the same caller sees it. */
  private inMatch<T>(
    id: string,
    { seat }: SeatQuery,
    render: (answer: T, match: Match, services: Services) => string,
  ): (answer: T) => Promise<string> {
    return async (answer) =>
      render(answer, await this.services.log.setting(this.caller, id, seat), this.services);
  }
}
