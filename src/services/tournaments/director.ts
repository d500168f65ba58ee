import { LRUCache } from 'lru-cache';
import { quoted, Refusal } from '../../contract/problems';
import { isBot, searches } from '../../engine/bots';
import type { Game } from '../../engine/game';
import type { Draft } from '../../match/draft';
import { PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import { tournamentRowsOf } from '../../store/tournaments/rows';
import type { Write } from '../../store/writing/write';
import { accountWithdrawal, withoutAccount } from '../../tournament/entry';
import {
  legOf,
  legsToStart,
  matchOrders,
  scored,
  type StartedLeg,
  withOrdersDone,
  withStarted,
} from '../../tournament/legs';
import { hasWork, roundIsOver, settled, withNextRound } from '../../tournament/progress';
import { seatsIn, type TournamentRecord } from '../../tournament/record';
import { nextSwissRound } from '../../tournament/swiss';
import type { Now } from '../caller';
import { Background } from '../concurrency/background';
import type { Budget, Budgets } from '../concurrency/budget';
import { Locks } from '../concurrency/locks';
import { retryLostRaces } from '../concurrency/retry';
import { ID_PATTERN } from '../ids';
import type { JobPool } from '../jobs/pool';
import type { MatchFeed } from '../live/feed';
import type { MatchWriter } from '../matches/writer';
import type { TournamentMatches } from './matches';

/** The most matches that one write scores, and that it starts. More would hold up other people's moves. */
const LEGS_AT_ONCE = 24;

/** A tournament's next version, and what is stored with it. */
export interface Decision extends Partial<Pick<Write, 'guards'>> {
  next: TournamentRecord;
  /** Is given the version as it is stored. */
  receipt?(stored: TournamentRecord): Write['receipt'];
  /** The new matches, and their places. */
  drafts?: readonly Draft[];
  started?: readonly StartedLeg[];
}

/** A tournament as it is stored, and as it stands once its latest matches are scored. */
interface Scored {
  stored: TournamentRecord | null;
  current: TournamentRecord;
  scoredIds: readonly string[];
}

export async function findTournament(store: Store, id: string): Promise<TournamentRecord> {
  const tournament = ID_PATTERN.test(id) ? await store.tournaments.current(id) : null;
  if (!tournament)
    throw new Refusal('not-found', `There is no tournament ${quoted(id)}. GET /v1/tournaments lists them.`);
  return tournament;
}

/** A match of searching bots takes seconds, so each gets a write of its own, after the people's matches have started. */
function startedTogether<Leg extends { players: readonly string[] }>(
  game: Game,
  legs: readonly Leg[],
): Leg[] {
  const quick = legs.filter(
    ({ players }) => !(players.every(isBot) && players.some((id) => searches(game, id))),
  );
  return quick.length > 0 ? quick.slice(0, LEGS_AT_ONCE) : legs.slice(0, 1);
}

/**
 * The one path by which tournaments change, and all that they do by themselves: score the matches that have ended,
 * draw rounds, start matches. Each step is one write, conditional on the version, and what is left to do is stored
 * with it. So any node may take any step, and a kill loses none.
 */
export class TournamentDirector {
  readonly background: Background;
  /** For requests alone. The tournament's own steps take no lock, so nobody waits while its bots play. */
  private readonly locks = new Locks();
  private readonly putOffUntil = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly store: Store,
    private readonly matches: TournamentMatches,
    private readonly writer: MatchWriter,
    private readonly feed: MatchFeed,
    private readonly pool: JobPool,
    private readonly budgets: Budgets,
    private readonly now: Now,
    private readonly report: (error: unknown) => void,
  ) {
    this.background = new Background((id) => this.work(id), report);
    feed.onLegEnded = (id) => this.background.kick(id);
  }

  create(decision: Decision): Promise<TournamentRecord> {
    return this.save({ stored: null, current: decision.next, scoredIds: [] }, decision);
  }

  /** `decide` is given the tournament with its latest matches scored. It is called again after a lost race. */
  update(
    id: string,
    decide: (tournament: TournamentRecord) => Decision | Promise<Decision>,
  ): Promise<TournamentRecord> {
    const attempt = async (): Promise<TournamentRecord> => {
      const found = await this.read(id);
      return this.save(found, await decide(found.current));
    };
    return this.locks.with(id, () => retryLostRaces(attempt));
  }

  /** Brings the matches in play into line with a withdrawal, a cancellation or a pause, and scores those that end. */
  async adjustMatches(changed: TournamentRecord, budget: Budget): Promise<TournamentRecord> {
    for (let tournament = changed; ;) {
      const orders = matchOrders(tournament).slice(0, LEGS_AT_ONCE);
      if (orders.length === 0) return tournament;
      await Promise.all(orders.map((order) => this.matches.carryOut(order, changed.id, budget)));
      tournament = await this.update(changed.id, (current) => ({ next: withOrdersDone(current, orders) }));
    }
  }

  /**
   * Does what follows from a request's change. That is stored already, so a failure here is not its caller's. With
   * `wait`, it returns only once the next matches have started.
   */
  async followUp(changed: TournamentRecord, budget: Budget, wait: boolean): Promise<void> {
    try {
      await this.adjustMatches(changed, budget);
      if (wait) await this.background.run(changed.id);
      else this.background.kick(changed.id);
    } catch (error) {
      if (!(error instanceof Refusal)) this.report(error);
    }
  }

  /** Takes up what was left by a kill, by another process, or by a failure. */
  async resumeDue(): Promise<void> {
    for (const id of await this.store.tournaments.due())
      if (!this.background.isRunning(id) && (this.putOffUntil.get(id) ?? 0) <= this.now())
        this.background.kick(id);
  }

  /** Draws the next round of a tournament whose round is over, or finishes it. */
  nextRound(tournament: TournamentRecord): Promise<TournamentRecord> {
    return withNextRound(tournament, this.now(), (swiss) =>
      this.pool.runOwn('swissRound', nextSwissRound(swiss)),
    );
  }

  private async read(id: string): Promise<Scored> {
    const stored = await findTournament(this.store, id);
    const ended = stored.round === 0 ? [] : await this.store.tournaments.endedMatches(id, LEGS_AT_ONCE);
    const current = settled(
      scored(
        stored,
        ended.map((match) => legOf(match, seatsIn(stored))),
      ),
    );
    return { stored, current, scoredIds: ended.map(({ matchId }) => matchId) };
  }

  private async save(
    { stored, scoredIds }: Scored,
    { next, guards = [], receipt, drafts = [], started }: Decision,
  ): Promise<TournamentRecord> {
    if (next === stored && scoredIds.length === 0 && !receipt) return stored;
    const after = { ...next, version: (stored?.version ?? 0) + 1 };
    const tournament = tournamentRowsOf(stored, after, { started, scored: scoredIds });
    if (drafts.length > 0)
      await this.writer.write(() => drafts, { budget: this.budgetOf(after), tournament });
    else await this.store.queue.write({ changes: [], guards, tournament, receipt: receipt?.(after) });
    this.store.tournaments.remember(after);
    this.feed.tournaments.tell(after.id, true);
    return after;
  }

  /** Apart from the organiser's own, whose moves must not wait behind their tournaments. */
  budgetOf({ organiserId }: TournamentRecord): Budget {
    return this.budgets.of(`tournaments of ${organiserId}`);
  }

  /** Takes steps until the tournament waits for a match, or for its game to be loaded. */
  private async work(id: string): Promise<void> {
    const budget = this.budgetOf(await findTournament(this.store, id));
    const step = async (): Promise<boolean> => {
      this.background.throwIfStopping();
      const found = await budget.read(() => this.read(id));
      const saved = await this.save(found, await budget.step(() => this.nextStep(found.current, budget)));
      const after = await this.adjustMatches(saved, budget);
      return after !== found.stored && (hasWork(after) || found.scoredIds.length === LEGS_AT_ONCE);
    };
    try {
      while (await retryLostRaces(() => retryLostRaces(step), PlayerChanged));
    } catch (error) {
      // An organiser who is past a limit has their tournaments put off, which is no failure of ours.
      const seconds = error instanceof Refusal && error.particulars.retryAfter;
      if (!seconds) throw error;
      this.putOffUntil.set(id, this.now() + 1000 * seconds);
    }
  }

  private async nextStep(current: TournamentRecord, budget: Budget): Promise<Decision> {
    if (roundIsOver(current)) return { next: await this.nextRound(current) };
    const game = this.matches.rulesOf(current);
    const legs = game ? startedTogether(game, legsToStart(current)) : [];
    if (legs.length === 0 || !game) return { next: current };

    const players = await this.store.players.withIds([
      current.organiserId,
      ...legs.flatMap((leg) => leg.players),
    ]);
    // A suspension or an erasure may not have reached this tournament yet.
    let next = current;
    for (const { id, status } of players.values()) {
      if (status === 'active') continue;
      const change = await this.store.accountChanges.of(id);
      next = withoutAccount(
        next,
        id,
        accountWithdrawal(status, change?.erasedByOperator ?? false),
        this.now(),
      );
    }
    if (next !== current) return { next };

    const drafts: Draft[] = [];
    const started: StartedLeg[] = [];
    for (const leg of legs) {
      this.background.throwIfStopping();
      const draft = await this.matches.make(
        current,
        game,
        leg,
        leg.players.flatMap((id) => players.get(id) ?? []),
        budget,
      );
      if (draft) drafts.push(draft);
      started.push({ ...leg, matchId: draft?.match.id ?? null });
    }
    return {
      next: { ...settled(withStarted(current, started)), rulesVersion: game.rulesVersion },
      drafts,
      started,
    };
  }
}
