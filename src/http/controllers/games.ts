import { Body, Extension, Get, Path, Post, Queries, Route, Security, Tags } from '@tsoa/runtime';
import type {
  FairnessReport,
  FairnessTestRequest,
  GameId,
  GameInfo,
  GamePage,
  PageQuery,
  Simulation,
  SimulationRequest,
} from '../../contract/types';
import { Controller } from '../routing/controller';
import { fairnessText, gamesText, gameText, simulationText } from '../text/games';

@Route('v1')
@Tags('Games')
export class GamesController extends Controller {
  /**
   * Every game that this server plays, with its rules.
   * @summary List the games
   */
  @Get('games')
  @Extension('x-parlor', { text: true })
  listGames(@Queries() query: PageQuery): Promise<GamePage> {
    return this.orText(this.services.registry.list(query), gamesText);
  }

  /**
   * One game's seats, default options, notation and full rules.
   * @summary Read a game's rules
   */
  @Get('games/{game}')
  @Extension('x-parlor', { text: true })
  getGame(@Path() game: GameId): Promise<GameInfo> {
    return this.orText(this.services.registry.info(game), gameText);
  }

  /**
   * Draws many samples with the code that real matches use, and tests them against equal chances: the
   * computer's throw in Rock Paper Scissors, or a number in PseudoWar. Needs no token.
   * @summary Test a game's randomness
   */
  @Post('games/{game}/fairness-tests')
  @Extension('x-parlor', { text: true, problems: ['not-supported'] })
  testFairness(@Path() game: GameId, @Body() request: FairnessTestRequest): Promise<FairnessReport> {
    return this.orText(this.services.trials.testFairness(this.caller, game, request), fairnessText);
  }

  /**
   * Plays bots against each other and counts the outcomes. Nothing is stored. It stops after 20 seconds,
   * and reports what was played.
   * @summary Simulate matches among bots
   */
  @Post('simulations')
  @Security('bearer')
  @Extension('x-parlor', { text: true })
  simulate(@Body() request: SimulationRequest): Promise<Simulation> {
    return this.orText(this.services.trials.simulate(this.caller, request), (report) =>
      simulationText(report, request),
    );
  }
}
