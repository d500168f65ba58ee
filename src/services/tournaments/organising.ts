import { invalid, quoted, Refusal } from '../../contract/problems';
import type { Tournament, TournamentRequest, WithdrawalRequest } from '../../contract/types';
import { BOT_NAMES } from '../../engine/bots';
import { fullOptions, requireTwoSeats } from '../../match/terms';
import { NEWCOMER } from '../../ratings/standings';
import type { Store } from '../../store/store';
import { cancelled, founded, isIn, joined, removed, started, withdrawn } from '../../tournament/entry';
import { isOver, MOST_UNFINISHED_TOURNAMENTS, type TournamentRecord } from '../../tournament/record';
import { actorOf, type Audit, type Caller, type Now, playerOf } from '../caller';
import { Locks } from '../concurrency/locks';
import type { GameRegistry } from '../games';
import type { Idempotency } from '../idempotency';
import { type Ids, newSeed } from '../ids';
import type { PlayerService } from '../players/players';
import { type Decision, findTournament, type TournamentDirector } from './director';
import type { TournamentReadService } from './reading';

/** What a receipt keeps of an answer. It holds no name, so that a renaming or an erasure need not look for it. */
type Kept = Omit<TournamentRecord, 'name' | 'pairings'>;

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
    private readonly reading: TournamentReadService,
  ) {}

  create(caller: Caller, request: TournamentRequest): Promise<Tournament> {
    const organiserId = actorOf(caller);
    return this.act(caller, 'create-tournament', async (stored) => {
      const game = this.registry.named(request.game);
      requireTwoSeats(game);
      const named = await this.idsOf(caller, request.players ?? []);
      const options = fullOptions(game, request.options);
      const next = founded(request, {
        id: this.ids.match(this.now()),
        seed: newSeed(),
        organiserId,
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
        return this.director.save(null, { next, ...stored });
      });
    });
  }

  join(caller: Caller, id: string): Promise<Tournament> {
    const { id: playerId } = playerOf(caller);
    return this.change(caller, id, 'join-tournament', (tournament) => joined(tournament, playerId));
  }

  withdraw(caller: Caller, id: string, { player: name = 'me' }: WithdrawalRequest): Promise<Tournament> {
    return this.change(caller, id, 'withdraw-entrant', async (tournament) => {
      const player = await this.players.find(caller, name);
      if (!player || player.id !== caller.player?.id)
        requireOrganiser(caller, tournament, 'withdraw somebody else');
      if (!player) throw invalid('player', `must be an entrant's name, and nobody is called ${quoted(name)}`);
      return (player.id === caller.player?.id ? withdrawn : removed)(tournament, player.id);
    });
  }

  start(caller: Caller, id: string): Promise<Tournament> {
    return this.change(caller, id, 'start-tournament', async (tournament) => {
      const { game, entrants } = tournament;
      requireOrganiser(caller, tournament, 'start it');
      if (!this.registry.ids.includes(game))
        throw new Refusal(
          'not-supported',
          `This server does not have ${quoted(game)} just this.now. Name its module in GAMES.`,
        );
      const ratings = await this.store.standings.ratingsIn(
        game,
        entrants.map(({ playerId }) => playerId),
      );
      return this.director.nextRound(
        started(tournament, (playerId) => ratings.get(playerId) ?? NEWCOMER.rating, this.now()),
      );
    });
  }

  cancel(caller: Caller, id: string): Promise<Tournament> {
    return this.change(caller, id, 'cancel-tournament', (tournament) => {
      requireOrganiser(caller, tournament, 'cancel it');
      return cancelled(tournament, this.now());
    });
  }

  /** Takes a suspended or erased player out of all that are unfinished. Of their own, those that have started play on. */
  async leaveAll(playerId: string): Promise<void> {
    const without = (tournament: TournamentRecord): TournamentRecord => {
      if (isOver(tournament)) return tournament;
      const left = isIn(tournament, playerId) ? withdrawn(tournament, playerId) : tournament;
      return left.status === 'open' && left.organiserId === playerId ? cancelled(left, this.now()) : left;
    };
    for (const id of await this.store.tournaments.unfinishedOf(playerId)) {
      await this.director.update(id, (tournament) => ({ next: without(tournament) }));
      await this.director.carryOn(id);
    }
  }

  private change(
    caller: Caller,
    id: string,
    act: string,
    decide: (tournament: TournamentRecord) => TournamentRecord | Promise<TournamentRecord>,
  ): Promise<Tournament> {
    return this.act(caller, act, async (stored) => {
      const changed = await this.director.update(id, async (tournament) => ({
        next: await decide(tournament),
        ...stored,
      }));
      if (changed.round > 0) await this.director.carryOn(id);
      return changed;
    });
  }

  private async act(
    caller: Caller,
    act: string,
    work: (stored: Stored) => Promise<TournamentRecord>,
  ): Promise<Tournament> {
    const keptOf = ({ name: _name, pairings: _pairings, ...kept }: TournamentRecord): Kept => kept;
    const kept = await this.idempotency.once(caller, async (receipt) => {
      const tournament = await work({
        guards: caller.player ? [{ kind: 'player', playerId: caller.player.id, active: true }] : [],
        receipt: receipt && ((stored) => ({ ...receipt, answer: keptOf(stored) })),
      });
      if (caller.operator) this.audit(act, { tournamentId: tournament.id });
      return keptOf(tournament);
    });
    return this.reading.show(caller, { ...kept, name: (await findTournament(this.store, kept.id)).name });
  }

  private async idsOf(caller: Caller, names: readonly string[]): Promise<string[]> {
    const ids: string[] = [];
    for (const [index, name] of names.entries()) {
      const player = await caller.budget.read(() => this.players.find(caller, name));
      if (!player)
        throw invalid(
          `players[${index}]`,
          `must be me, ${BOT_NAMES.join(', ')} or a player's name, and nobody is called ${quoted(name)}`,
        );
      ids.push(player.id);
    }
    return ids;
  }
}

function requireOrganiser(caller: Caller, { organiserId }: TournamentRecord, deed: string): void {
  if (!caller.operator && caller.player?.id !== organiserId)
    throw new Refusal('forbidden', `Only the tournament's organiser, or the operator, can ${deed}.`);
}
