import {
  Body,
  Delete,
  Extension,
  Get,
  Patch,
  Path,
  Post,
  Queries,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type {
  Credentials,
  MatchPage,
  PlayerChange,
  PlayerPage,
  PlayersQuery,
  Profile,
  SignUpRequest,
  TurnsQuery,
} from '../../contract/types';
import { Controller } from '../routing/controller';
import { turnsText } from '../text/match-lists';
import { playersText, profileText, tokenText } from '../text/players';

@Route('v1/players')
@Tags('Players')
export class PlayersController extends Controller {
  /**
   * Makes a player and returns their token. As text, the answer is the token alone. Needs no token, but on a
   * server with a sign-up key it takes that key as its bearer token. The operator needs no other, and has no limit.
   * A repeat gets the token again only if its `Idempotency-Key` is too long to guess, such as a random UUID.
   * @summary Sign up
   */
  @Post()
  @Security('signupKey')
  @Security('operator')
  @SuccessResponse(201, 'The new player.')
  @Extension('x-parlor', { text: true, problems: ['name-taken'] })
  signUp(@Body() request: SignUpRequest): Promise<Credentials> {
    return this.orText(this.services.tokens.signUp(this.caller, request), tokenText);
  }

  /**
   * In the order of their names.
   * @summary Find players
   */
  @Get()
  @Extension('x-parlor', { text: true })
  listPlayers(@Queries() query: PlayersQuery): Promise<PlayerPage> {
    return this.orText(this.services.players.list(this.caller, query), playersText);
  }

  /**
   * The player whose token this is, with a standing for each game in which they have finished a rated match.
   * @summary Read my profile
   */
  @Get('me')
  @Security('bearer')
  @Extension('x-parlor', { text: true })
  getMe(): Promise<Profile> {
    return this.orText(this.services.players.profile(this.caller, 'me'), profileText);
  }

  /**
   * The old token stops working, and its streams and waits end. If the answer is lost, repeat the request with the
   * old token and the same `Idempotency-Key`, which must be too long to guess, such as a random UUID.
   * @summary Replace my token
   */
  @Post('me/token')
  @Security('bearer')
  @SuccessResponse(201, 'The player, with the new token.')
  @Extension('x-parlor', { text: true })
  replaceToken(): Promise<Credentials> {
    return this.orText(this.services.tokens.replaceOwn(this.caller), tokenText);
  }

  /**
   * The matches in which it is your turn, longest waiting first. With `wait`, holds until there is one.
   * A bot needs only this and a move. A screen that shows the list can wait for a change with `afterDigest`.
   * @summary List my turns
   */
  @Get('me/turns')
  @Security('bearer')
  @Extension('x-parlor', { text: true })
  listTurns(@Queries() query: TurnsQuery): Promise<MatchPage> {
    return this.orText<MatchPage>(this.services.watch.turns(this.caller, query), turnsText);
  }

  /**
   * A player or a bot, with a standing for each game in which they have finished a rated match.
   * @summary Read a profile
   * @param name The player's name, or `id:` and their id. Letter case and Unicode composition do not matter.
   */
  @Get('{name}')
  @Extension('x-parlor', { text: true })
  getPlayer(@Path() name: string): Promise<Profile> {
    return this.orText(this.services.players.profile(this.caller, name), profileText);
  }

  /**
   * A renamed player keeps their id, token, ratings and history, and all their matches take the new name. A suspended
   * one leaves the leaderboards and all that is unfinished, and loses no rating. The answer comes once that is done;
   * it is done even if you hang up.
   * @summary Rename, suspend or restore a player
   * @param name The player's name now, `id:` and their id, or `me`.
   */
  @Patch('{name}')
  @Security('bearer')
  @Security('operator')
  @Extension('x-parlor', { text: true, problems: ['name-taken'] })
  changePlayer(@Path() name: string, @Body() request: PlayerChange): Promise<Profile> {
    return this.orText(this.services.accounts.change(this.caller, name, request), profileText);
  }

  /**
   * For good. Their name and the labels that they chose go, their tokens stop working, and what is unfinished is
   * forfeited or called off. Their opponents keep their results, against an anonymous player.
   * @summary Erase a player
   * @param name The player's name, `id:` and their id, or `me`.
   */
  @Delete('{name}')
  @Security('bearer')
  @Security('operator')
  @SuccessResponse(204, 'The player has been erased.')
  @Extension('x-parlor', { text: true })
  erasePlayer(@Path() name: string): Promise<void> {
    return this.services.accounts.erase(this.caller, name);
  }

  /**
   * For the operator. Any token that the player had stops working.
   * @summary Replace a lost token
   * @param name The player's name, or `id:` and their id.
   */
  @Post('{name}/token')
  @Security('operator')
  @SuccessResponse(201, 'The player, with the new token.')
  @Extension('x-parlor', { text: true })
  replaceLostToken(@Path() name: string): Promise<Credentials> {
    return this.orText(this.services.tokens.replaceLost(this.caller, name), tokenText);
  }
}
