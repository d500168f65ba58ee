import { isBot, searches } from '../../engine/bots';
import type { Game } from '../../engine/game';
import { GameFault } from '../../engine/referee';
import type { Draft } from '../../match/draft';
import { abortForLeaving, forfeit } from '../../match/leaving';
import { botsOf } from '../../match/record';
import { resultOf } from '../../match/result';
import { seatFor } from '../../match/seating';
import { newMatch } from '../../match/terms';
import type { PlayerRecord } from '../../player/record';
import { Conflict } from '../../store/failures';
import type { Tournaments } from '../../store/tournaments/tournaments';
import type { MatchToEnd } from '../../tournament/legs';
import type { TournamentRecord } from '../../tournament/record';
import type { Now } from '../caller';
import type { Budget } from '../concurrency/budget';
import type { GameRegistry } from '../games';
import { type Ids, newSeed } from '../ids';
import type { BotService } from '../matches/bots';
import type { GameFaults } from '../matches/faults';

/** Makes a tournament's matches, and ends those that must not go on. */
export class TournamentMatches {
  constructor(
    private readonly tournaments: Tournaments,
    private readonly registry: GameRegistry,
    private readonly bots: BotService,
    private readonly faults: GameFaults,
    private readonly ids: Ids,
    private readonly now: Now,
    private readonly report: (error: unknown) => void,
  ) {}

  /** The rules that it was made with, if they are loaded. Without them it waits. */
  rulesOf({ game, rulesVersion, terms }: TournamentRecord): Game | undefined {
    return rulesVersion === null
      ? this.registry.newestTaking(game, terms.options)
      : this.registry.find({ game, rulesVersion });
  }

  /** A match that is yet to be stored, with its bots' first moves made. `null` if the game fails at that. */
  async make(
    tournament: TournamentRecord,
    game: Game,
    players: readonly PlayerRecord[],
    budget: Budget,
  ): Promise<Draft | null> {
    const { id: tournamentId, version, terms } = tournament;
    const { options, clock, hints } = terms;
    const id = this.ids.match(this.now());
    const seats = players.map((player) => seatFor(player, player.id, {}));
    // Left open, it is decided for each match: one between two bots cannot be rated.
    const rated = terms.rated ? undefined : false;
    const match = {
      id,
      secretSeed: newSeed(),
      game,
      options,
      clock,
      rated,
      hints,
      creatorId: tournamentId,
      tournamentId,
      seats,
    };
    // It may have waited long for its turn or its bots, and the tournament may have been cancelled meanwhile.
    const requireCurrent = async (): Promise<void> => {
      if ((await this.tournaments.current(tournamentId))?.version !== version) throw new Conflict();
    };
    const begin = async (): Promise<Draft> => {
      const draft = await budget.step(() => newMatch(match, this.now()));
      if (draft.needsBots) await this.bots.reply(draft, budget, requireCurrent);
      // Scoring may fail too. At the commit, that would keep the whole tournament from going on.
      if (draft.match.status === 'finished') resultOf(draft.match, game, draft.now);
      return draft;
    };
    const playOut = async (): Promise<Draft> => {
      await requireCurrent();
      return begin();
    };
    try {
      if (!players.every((player) => isBot(player.id))) return await begin();
      const searching = players.some((player) => searches(game, player.id));
      return await budget.largeChange(playOut, { searching });
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      this.report(Object.assign(error, { matchId: id }));
      return null;
    }
  }

  end({ matchId, leaverId, removedBy, cancellerId }: MatchToEnd, budget: Budget): Promise<void> {
    const abort = (draft: Draft): void => {
      if (leaverId) abortForLeaving(draft, leaverId, removedBy ?? 'player');
      else if (draft.active) draft.abort('cancelled');
    };
    const decide = (draft: Draft): void => {
      if (leaverId && !removedBy) forfeit(draft, leaverId, 'player');
      else if (cancellerId && draft.rules && isUnderWay(draft)) forfeit(draft, cancellerId, 'player');
      else abort(draft);
    };
    return this.faults.updateOrAbort(matchId, budget, decide, abort);
  }
}

/** A person has moved in it. A bot's opening is made before anyone has seen the match. */
function isUnderWay({ match }: Draft): boolean {
  return match.position?.moved.some((seat) => !botsOf(match)[seat]) ?? false;
}
