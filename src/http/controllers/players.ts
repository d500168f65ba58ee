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
import type { Credentials, MatchPage, Profile, SignUpRequest, TurnsQuery } from '../../contract/types';
import { Controller } from '../routing/controller';

@Route('v1/players')
@Tags('Players')
export class PlayersController extends Controller {
  /**
   * Makes a player and returns their token, which is shown only this once. As text, the answer is the token
   * alone. Needs no token, but on a server with a sign-up key it takes that key as its bearer token.
   * @summary Sign up
   */
  @Post()
  @Security('signupKey')
  @SuccessResponse(201, 'The new player.')
  @Extension('x-parlor', { text: true, problems: ['name-taken'] })
  signUp(@Body() request: SignUpRequest): Promise<Credentials> {
    return this.orText(this.services.players.signUp(request), ({ token }) => token);
  }

  /**
   * The player whose token this is, with a standing for each game in which they have finished a rated match.
   * @summary Read my profile
   */
  @Get('me')
  @Security('bearer')
  getMe(): Promise<Profile> {
    return this.services.players.profile(this.caller, 'me');
  }

  /**
   * The old token stops working, and its streams and waits end.
   * @summary Replace my token
   */
  @Post('me/token')
  @Security('bearer')
  @SuccessResponse(201, 'The player, with the new token.')
  replaceToken(): Promise<Credentials> {
    return this.services.players.replaceToken(this.caller);
  }

  /**
   * The matches in which it is your turn, longest waiting first. With `wait`, holds until there is one.
   * A bot needs only this and a move.
   * @summary List my turns
   */
  @Get('me/turns')
  @Security('bearer')
  listTurns(@Queries() query: TurnsQuery): Promise<MatchPage> {
    return this.streamed<MatchPage>(this.services.watch.turns(this.caller, query));
  }

  /**
   * A player or a bot, with a standing for each game in which they have finished a rated match.
   * @summary Read a profile
   * @param name Letter case and Unicode composition do not matter.
   */
  @Get('{name}')
  getPlayer(@Path() name: string): Promise<Profile> {
    return this.services.players.profile(this.caller, name);
  }
}
