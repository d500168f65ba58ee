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
import { type LegPlace, type MatchOrder, seedFor } from '../../tournament/legs';
import type { TournamentRecord } from '../../tournament/record';
import type { Now } from '../caller';
import type { Budget } from '../concurrency/budget';
import type { GameRegistry } from '../games';
import { type Ids, newSeed } from '../ids';
import type { BotService } from '../matches/bots';
import type { GameFaults } from '../matches/faults';

/** Makes a tournament's matches, and carries out its orders for those in play. */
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
    place: LegPlace,
    players: readonly PlayerRecord[],
    budget: Budget,
  ): Promise<Draft | null> {
    const { id: tournamentId, version, terms } = tournament;
    const { options, contest, hints } = terms;
    const id = this.ids.match(this.now());
    const seats = players.map((player) => seatFor(player, player.id, {}));
    // Left open, it is decided for each match: one between two bots cannot be rated.
    const rated = terms.rated ? undefined : false;
    const match = {
      id,
      secretSeed: seedFor(tournament, place) ?? newSeed(),
      game,
      options,
      clock: contest ? undefined : terms.clock,
      rated,
      hints,
      creatorId: tournamentId,
      tournamentId,
      seats,
    };
    // It may have waited long for its turn or its bots, and the tournament may have been cancelled meanwhile.
    const requireCurrent = async (): Promise<void> => {
      // A hosted contest changes whenever another of its pairings is stored, and checks that for itself.
      if (contest?.hosted) return;
      if ((await this.tournaments.current(tournamentId))?.version !== version) throw new Conflict();
    };
    const begin = async (): Promise<Draft> => {
      const draft = await budget.step(() => newMatch(match, this.now()));
      if (contest) draft.holdClock(true);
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

  carryOut(order: MatchOrder, tournamentId: string, budget: Budget): Promise<void> {
    if (order.clockDue === undefined) return this.end(order, budget);
    // It always writes, so an earlier order that arrives late loses the race and reads the tournament again.
    return this.faults.updateOrAbort(order.matchId, budget, async (draft) => {
      const tournament = await this.tournaments.current(tournamentId);
      if (draft.active) draft.holdClock(tournament?.paused ?? false);
    });
  }

  private end({ matchId, leaverId, removedBy, cancellerId }: MatchOrder, budget: Budget): Promise<void> {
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
