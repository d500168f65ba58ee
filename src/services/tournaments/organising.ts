import { invalid, quoted, Refusal } from '../../contract/problems';
import type {
  EntryRequest,
  Remover,
  Tournament,
  TournamentRequest,
  WithdrawalRequest,
} from '../../contract/types';
import { isBot } from '../../engine/bots';
import { fullOptions } from '../../match/terms';
import { NEWCOMER } from '../../ratings/glicko';
import type { Store } from '../../store/store';
import {
  cancelled,
  joined,
  paused,
  readmitted,
  removed,
  resumed,
  started,
  withdrawn,
  withoutAccount,
} from '../../tournament/entry';
import { founded } from '../../tournament/founding';
import {
  isOver,
  MOST_UNFINISHED_TOURNAMENTS,
  type TournamentRecord,
  type Withdrawal,
} from '../../tournament/record';
import { matchesPlayedIn } from '../../tournament/views';
import { actorOf, type Audit, type Caller, type Now, playerOf } from '../caller';
import type { Budget } from '../concurrency/budget';
import { Locks } from '../concurrency/locks';
import { URGENT } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import type { Idempotency } from '../idempotency';
import { type Ids, newSeed } from '../ids';
import type { PlayerService } from '../players/players';
import { type Decision, findTournament, type TournamentDirector } from './director';
import type { TournamentMatches } from './matches';
import type { TournamentReadService } from './reading';

/** What a receipt keeps of an answer. It holds no name, so a rename or an erasure need not look for it. */
type Kept = Omit<TournamentRecord, 'name' | 'pairings'> & { matchesPlayed?: number };

function keptOf(tournament: TournamentRecord): Kept {
  const { name: _name, pairings: _pairings, ...kept } = tournament;
  return { ...kept, matchesPlayed: matchesPlayedIn(tournament) };
}

/** Each is one line of the operator's log. */
type Act =
  | `${'create' | 'join' | 'start' | 'pause' | 'resume' | 'cancel'}-tournament`
  | `${'readmit' | 'withdraw'}-entrant`;

/** How many tournaments a suspended or erased player leaves in one go. */
const LEFT_AT_ONCE = 25;

type Stored = Pick<Decision, 'guards' | 'receipt'>;

/** What organisers and entrants ask for. Each answers once the matches that follow from it have started or ended. */
export class TournamentService {
  private readonly founding = new Locks();

  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly players: PlayerService,
    private readonly idempotency: Idempotency,
    private readonly ids: Ids,
    private readonly now: Now,
    private readonly audit: Audit,
    private readonly director: TournamentDirector,
    private readonly matches: TournamentMatches,
    private readonly reading: TournamentReadService,
  ) {}

  create(caller: Caller, request: TournamentRequest): Promise<Tournament> {
    const organiserId = actorOf(caller);
    return this.act(caller, 'create-tournament', async (stored) => {
      const game = this.registry.named(request.game);
      const named = await this.idsOf(caller, request.players ?? []);
      const options = fullOptions(game, request.options);
      const next = founded(request, {
        id: this.ids.match(this.now()),
        seed: newSeed(),
        organiserId,
        game,
        options,
        named,
        now: this.now(),
      });
      return this.founding.with(organiserId, async () => {
        if ((await this.store.tournaments.countUnfinished(organiserId)) >= MOST_UNFINISHED_TOURNAMENTS)
          throw new Refusal(
            'too-many-tournaments',
            `You have ${MOST_UNFINISHED_TOURNAMENTS} unfinished tournaments. Cancel one first.`,
          );
        return this.director.create({ next, ...stored });
      });
    });
  }

  /** With another player's name, it only lets them join again after a removal. */
  join(caller: Caller, id: string, { player: name }: EntryRequest): Promise<Tournament> {
    return this.change(
      caller,
      id,
      caller.operator ? 'readmit-entrant' : 'join-tournament',
      async (tournament) => {
        const otherId = await this.otherPlayer(caller, tournament, name, 'readmit somebody');
        if (otherId) return readmitted(tournament, otherId);
        return joined(tournament, playerOf(caller).id);
      },
    );
  }

  withdraw(caller: Caller, id: string, { player: name }: WithdrawalRequest): Promise<Tournament> {
    return this.change(caller, id, 'withdraw-entrant', async (tournament) => {
      const otherId = await this.otherPlayer(caller, tournament, name, 'withdraw somebody else');
      if (otherId) return removed(tournament, otherId, roleOf(caller));
      return withdrawn(tournament, playerOf(caller).id, { reason: 'left' });
    });
  }

  start(caller: Caller, id: string): Promise<Tournament> {
    return this.change(caller, id, 'start-tournament', async (tournament) => {
      const { game, entrants } = tournament;
      requireOrganiser(caller, tournament, 'start it');
      if (!this.matches.rulesOf(tournament))
        throw new Refusal(
          'not-supported',
          `This server lacks the version of ${quoted(game)} that the tournament was made with. Name its module in GAMES.`,
        );
      const ratings = await this.store.ratings.ratingsIn(
        game,
        entrants.map(({ playerId }) => playerId),
      );
      return this.director.nextRound(
        started(tournament, (playerId) => ratings.get(playerId) ?? NEWCOMER.rating, this.now()),
      );
    });
  }

  pause(caller: Caller, id: string): Promise<Tournament> {
    return this.change(caller, id, 'pause-tournament', (tournament) => {
      requireOrganiser(caller, tournament, 'pause it');
      return paused(tournament);
    });
  }

  resume(caller: Caller, id: string): Promise<Tournament> {
    return this.change(caller, id, 'resume-tournament', (tournament) => {
      requireOrganiser(caller, tournament, 'resume it');
      return resumed(tournament);
    });
  }

  cancel(caller: Caller, id: string): Promise<Tournament> {
    return this.change(caller, id, 'cancel-tournament', (tournament) => {
      requireOrganiser(caller, tournament, 'cancel it');
      return cancelled(tournament, roleOf(caller), this.now());
    });
  }

  /** Takes a suspended or erased player out of all that are unfinished. It waits for none of their bots. */
  async leaveAll(playerId: string, withdrawal: Withdrawal, budget: Budget): Promise<void> {
    const leave = async (id: string): Promise<void> => {
      const changed = await this.director.update(id, (tournament) => ({
        next: withoutAccount(tournament, playerId, withdrawal, this.now()),
      }));
      await this.director.adjustMatches(changed, budget);
      this.director.background.kick(id);
    };
    for (const ids = await this.store.tournaments.unfinishedOf(playerId); ids.length > 0;)
      await Promise.all(ids.splice(0, LEFT_AT_ONCE).map(leave));
  }

  /** The id of the player whom a request names, unless that is the caller. Only an organiser may name another. */
  private async otherPlayer(
    caller: Caller,
    tournament: TournamentRecord,
    name: string | undefined,
    deed: string,
  ): Promise<string | undefined> {
    const player = await this.players.find(caller, name ?? 'me');
    if (player && player.id === caller.player?.id) return undefined;
    requireOrganiser(caller, tournament, deed);
    if (!player)
      throw invalid('player', `must be a player's name, and nobody is called ${quoted(name ?? '')}`);
    return player.id;
  }

  private change(
    caller: Caller,
    id: string,
    act: Act,
    decide: (tournament: TournamentRecord) => TournamentRecord | Promise<TournamentRecord>,
  ): Promise<Tournament> {
    return this.act(caller, act, async (stored) => {
      const changed = await this.director.update(id, async (tournament) => ({
        next: await caller.budget.step(() => decide(tournament), URGENT),
        ...stored,
      }));
      // A match between two bots may wait long for its turn, and the operator must not wait with it.
      const botsMeet = changed.entrants.filter(({ playerId }) => isBot(playerId)).length > 1;
      const wait =
        changed.status === 'running' &&
        !changed.paused &&
        (act === 'start-tournament' || !caller.operator || !botsMeet);
      if (changed.round > 0) await this.director.followUp(changed, caller.budget, wait);
      return changed;
    });
  }

  private async act(
    caller: Caller,
    act: Act,
    work: (stored: Stored) => Promise<TournamentRecord>,
  ): Promise<Tournament> {
    const kept = await this.idempotency.once(caller, async (receipt) => {
      const tournament = await work({
        guards: caller.player ? [{ kind: 'player', playerId: caller.player.id, active: true }] : [],
        receipt: receipt && ((stored) => ({ ...receipt, answer: keptOf(stored) })),
      });
      if (caller.operator) this.audit(act, { tournamentId: tournament.id });
      return keptOf(tournament);
    });
    const current = await findTournament(this.store, kept.id);
    // An answer that an earlier release kept lacks `matchesPlayed` and `endReason`. It must not take a later end's reason.
    const endReason = isOver(kept) ? current.endReason : null;
    const shown = await this.reading.show(caller, { ...current, ...kept, endReason });
    return { ...shown, matchesPlayed: kept.matchesPlayed ?? shown.matchesPlayed };
  }

  private async idsOf(caller: Caller, names: readonly string[]): Promise<string[]> {
    const ids: string[] = [];
    for (const [index, name] of names.entries()) {
      const player = await caller.budget.read(() =>
        this.players.ableToPlay(caller, name, `players[${index}]`),
      );
      ids.push(player.id);
    }
    return ids;
  }
}

function roleOf({ operator }: Caller): Remover {
  return operator ? 'operator' : 'organiser';
}

function requireOrganiser(caller: Caller, { organiserId }: TournamentRecord, deed: string): void {
  if (!caller.operator && caller.player?.id !== organiserId)
    throw new Refusal('forbidden', `Only the tournament's organiser, or the operator, can ${deed}.`);
}
