import { LRUCache } from 'lru-cache';
import { quoted, Refusal } from '../../contract/problems';
import { isBot } from '../../engine/bots';
import { GameFault } from '../../engine/referee';
import type { Draft } from '../../match/draft';
import { forfeit } from '../../match/leaving';

import { seatFor } from '../../match/seating';
import { newMatch } from '../../match/terms';
import { PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import { type Progress, tournamentRowsOf } from '../../store/tournaments/rows';
import type { Write } from '../../store/writing/write';
import {
  legsToStart,
  hasWork,
  matchesToEnd,
  roundIsOver,
  scored,
  settled,
  type StartedLeg,
  withNextRound,
  withStarted,
  withWithdrawn,
} from '../../tournament/progress';
import type { TournamentRecord } from '../../tournament/record';
import { nextSwissRound } from '../../tournament/swiss';
import { Background } from '../concurrency/background';
import { Locks } from '../concurrency/locks';
import { ID_PATTERN, newSeed, type Ids } from '../ids';
import type { JobPool } from '../jobs/pool';
import type { MatchFeed } from '../live/feed';
import type { PlayerRecord } from '../../player/record';
import type { Now } from '../caller';
import type { Budgets, Budget } from '../concurrency/budget';
import { retryLostRaces } from '../concurrency/retry';
import type { GameRegistry } from '../games';
import type { BotService } from '../matches/bots';
import type { MatchWriter } from '../matches/writer';

/** The most matches that one write scores, and that it starts. More would hold up other people's moves. */
const LEGS_AT_ONCE = 24;

/** A tournament's next version, and what is stored with it. */
export interface Decision extends Partial<Pick<Write, 'guards'>> {
  next: TournamentRecord;
  /** Is given the version as it is stored. */
  receipt?(stored: TournamentRecord): Write['receipt'];
  /** The new matches, and their places. */
  drafts?: readonly Draft[];
  started?: Progress['started'];
}

export async function findTournament(store: Store, id: string): Promise<TournamentRecord> {
  const tournament = ID_PATTERN.test(id) ? await store.tournaments.current(id) : null;
  if (!tournament)
    throw new Refusal('not-found', `There is no tournament ${quoted(id)}. GET /v1/tournaments lists them.`);
  return tournament;
}

/**
 * The one path by which tournaments change, and all that they do by themselves: score the matches that have ended,
 * draw rounds, start matches. Each step is one write, conditional on the version, and what is left to do is stored
 * with it. So any node may take any step, and a kill loses none.
 */
export class TournamentDirector {
  readonly background: Background;
  private readonly locks = new Locks();
  private readonly putOffUntil = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly writer: MatchWriter,
    private readonly bots: BotService,
    private readonly budgets: Budgets,
    private readonly ids: Ids,
    private readonly now: Now,
    private readonly feed: MatchFeed,
    private readonly pool: JobPool,
    private readonly report: (error: unknown) => void,
  ) {
    this.background = new Background((id) => this.work(id), report);
    feed.onLegEnded = (id) => this.background.kick(id);
  }

  /** Takes up what was left by a kill, by another process, or by a failure. */
  async resumeDue(): Promise<void> {
    for (const id of await this.store.tournaments.due())
      if (!this.background.isRunning(id) && (this.putOffUntil.get(id) ?? 0) <= this.now())
        this.background.kick(id);
  }

  /** Waits for the steps that follow from a change. The change is stored, so their failure is not its caller's. */
  async carryOn(id: string): Promise<void> {
    await this.background.run(id).catch((error: unknown) => error instanceof Refusal || this.report(error));
  }

  /** `decide` is given the tournament with its latest matches scored. It may be called again with a newer version. */
  update(
    id: string,
    decide: (tournament: TournamentRecord) => Decision | Promise<Decision>,
  ): Promise<TournamentRecord> {
    return this.locks.with(id, () =>
      retryLostRaces(async () => {
        const before = await findTournament(this.store, id);
        const budget = this.budgetOf(before);
        const ended =
          before.round === 0
            ? []
            : await budget.read(() => this.store.tournaments.endedLegs(id, LEGS_AT_ONCE));
        const decision = await budget.step(() => decide(settled(scored(before, ended))));
        if (decision.next === before && ended.length === 0) return before;
        return this.save(
          before,
          decision,
          ended.map(({ matchId }) => matchId),
        );
      }),
    );
  }

  /** `before` is `null` for a new one. */
  async save(
    before: TournamentRecord | null,
    { next, guards = [], receipt, drafts = [], started }: Decision,
    scoredIds: readonly string[] = [],
  ): Promise<TournamentRecord> {
    const after = { ...next, version: (before?.version ?? 0) + 1 };
    const tournament = tournamentRowsOf(before, after, { started, scored: scoredIds });
    if (drafts.length > 0)
      await this.writer.write(() => drafts, { budget: this.budgetOf(after), tournament });
    else await this.store.queue.write({ changes: [], guards, tournament, receipt: receipt?.(after) });
    this.store.tournaments.remember(after);
    this.feed.tournaments.tell(after.id, true);
    return after;
  }

  /** Of a tournament whose round is over. */
  nextRound(tournament: TournamentRecord): Promise<TournamentRecord> {
    return withNextRound(tournament, this.now(), (swiss) =>
      this.pool.runOwn('swissRound', nextSwissRound(swiss)),
    );
  }

  /** An organiser's own moves must not wait behind their tournaments. */
  private budgetOf({ organiserId }: TournamentRecord): Budget {
    return this.budgets.of(`tournaments of ${organiserId}`);
  }

  private async work(id: string): Promise<void> {
    for (let more = true; more;) {
      this.background.throwIfStopping();
      try {
        const tournament = await this.update(id, (current) => this.nextStep(current));
        await this.endMatches(tournament);
        // One whose game is not loaded waits for it.
        more = hasWork(tournament) && this.registry.ids.includes(tournament.game);
      } catch (error) {
        // An organiser who is past a limit has their tournaments put off, which is no failure of ours.
        const seconds = error instanceof Refusal && error.particulars.retryAfter;
        if (seconds) return void this.putOffUntil.set(id, this.now() + 1000 * seconds);
        if (!(error instanceof PlayerChanged)) throw error;
      }
    }
    if ((await this.store.tournaments.endedLegs(id, 1)).length > 0) this.background.kick(id);
  }

  private async nextStep(current: TournamentRecord): Promise<Decision> {
    if (roundIsOver(current)) return { next: await this.nextRound(current) };
    const places = legsToStart(current).slice(0, LEGS_AT_ONCE);
    if (places.length === 0 || !this.registry.ids.includes(current.game)) return { next: current };

    const players = await this.store.players.withIds(places.flatMap((place) => place.players));
    const gone = [...players.values()].filter(({ status }) => status !== 'active').map(({ id }) => id);
    if (gone.length > 0) return { next: settled(withWithdrawn(current, gone)) };

    const drafts: Draft[] = [];
    const started: StartedLeg[] = [];
    for (const place of places) {
      const draft = await this.matchFor(
        current,
        place.players.flatMap((id) => players.get(id) ?? []),
      );
      if (draft) drafts.push(draft);
      started.push({ ...place, matchId: draft?.match.id ?? null });
    }
    return { next: settled(withStarted(current, started)), drafts, started };
  }

  /** With its bots' first moves made. `null` if the game fails at that, which must not hold up the round. */
  private async matchFor(
    tournament: TournamentRecord,
    players: readonly PlayerRecord[],
  ): Promise<Draft | null> {
    const { id: tournamentId, terms } = tournament;
    const budget = this.budgetOf(tournament);
    const make = async (): Promise<Draft> => {
      const draft = await budget.step(() =>
        newMatch(
          {
            id: this.ids.match(this.now()),
            secretSeed: newSeed(),
            game: this.registry.named(tournament.game),
            options: terms.options,
            clock: terms.clock,
            // Left open, it is decided for each match: one between two bots cannot be rated.
            rated: terms.rated ? undefined : false,
            creatorId: tournamentId,
            tournamentId,
            seats: players.map((player) => seatFor(player, player.id, {})),
          },
          this.now(),
        ),
      );
      if (draft.needsBots) await this.bots.reply(draft, budget);
      return draft;
    };
    try {
      // A match of bots alone is played to its end at once.
      return await (players.every(({ id }) => isBot(id)) ? budget.largeChange(make) : make());
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      this.report(error);
      return null;
    }
  }

  private async endMatches(tournament: TournamentRecord): Promise<void> {
    const reply = { budget: this.budgetOf(tournament) };
    const end = async ({
      matchId,
      forfeitedBy,
    }: {
      matchId: string;
      forfeitedBy?: string;
    }): Promise<void> => {
      await this.writer.update(
        matchId,
        (draft) => {
          if (draft.active)
            return forfeitedBy && draft.rules ? forfeit(draft, forfeitedBy) : draft.abort('cancelled');
        },
        reply,
      );
    };
    await Promise.all(matchesToEnd(tournament).slice(0, LEGS_AT_ONCE).map(end));
  }
}
