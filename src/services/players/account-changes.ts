import { at } from '../../engine/at';
import type { Draft } from '../../match/draft';
import { abortForLeaving, expel } from '../../match/leaving';
import type { MatchRecord, StepRecord } from '../../match/record';
import { changesMoves, type Renamed, renameIn } from '../../match/renaming';
import type { PlayerRecord } from '../../player/record';
import type { AccountChange } from '../../store/account-changes';
import { Conflict, PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import { accountWithdrawal } from '../../tournament/entry';
import type { Now } from '../caller';
import { Background } from '../concurrency/background';
import type { Budget, Budgets } from '../concurrency/budget';
import { retryLostRaces } from '../concurrency/retry';
import type { MatchFeed } from '../live/feed';
import type { GameFaults } from '../matches/faults';
import type { MatchWriter } from '../matches/writer';
import type { TournamentService } from '../tournaments/organising';

const READ_AT_ONCE = 20;
/** A commit is made as soon as it has this many moves or events to store. */
const EVENTS_AT_ONCE = 2000;
const NOTE_EVERY_MS = 1000;
/** A change that nobody has worked on for this long was left by a process that has gone. */
const LEFT_AFTER_MS = 3 * NOTE_EVERY_MS;

/** One run of the work for one player. */
interface Job {
  change: AccountChange;
  player: PlayerRecord;
  budget: Budget;
  /** When its progress was last stored. */
  notedAt: number;
}

/**
 * Carries a rename, a suspension or an erasure through a player's tournaments and matches, a few at a time and in turn
 * with everybody else's requests. Each step may be taken twice and the progress is stored, so any node can go on after
 * a kill.
 */
export class AccountChangeService {
  readonly background: Background;

  constructor(
    private readonly store: Store,
    private readonly writer: MatchWriter,
    private readonly faults: GameFaults,
    private readonly tournaments: TournamentService,
    private readonly feed: MatchFeed,
    private readonly budgets: Budgets,
    private readonly now: Now,
    report: (error: unknown) => void,
  ) {
    // If the player is changed again meanwhile, the work starts over.
    this.background = new Background(
      (playerId) => retryLostRaces(() => this.work(playerId), PlayerChanged),
      report,
    );
  }

  complete(playerId: string): Promise<void> {
    return this.background.run(playerId);
  }

  /** Completes a suspension, without waiting for an earlier rename that may take minutes. */
  async applyStatus(playerId: string): Promise<void> {
    const job = await this.jobFor(playerId);
    if (!job || job.change.formerNames.length === 0) return this.complete(playerId);
    await this.leaveAll(job);
    this.background.kick(playerId);
  }

  async resumeLeft(now: number): Promise<void> {
    for (const playerId of await this.store.accountChanges.untouched(
      now - LEFT_AFTER_MS,
      now + LEFT_AFTER_MS,
    ))
      if (!this.background.isRunning(playerId)) this.background.kick(playerId);
  }

  private async jobFor(playerId: string): Promise<Job | null> {
    const change = await this.store.accountChanges.of(playerId);
    const player = change && (await this.store.players.withIds([playerId])).get(playerId);
    const budget = this.budgets.ofServer(`account ${playerId}`);
    return change && player ? { change, player, budget, notedAt: performance.now() } : null;
  }

  private async work(playerId: string): Promise<void> {
    for (let job; (job = await this.jobFor(playerId));) {
      await this.leaveAll(job);
      if (job.change.formerNames.length > 0) await this.renameAll(job);
      if (job.player.status === 'erased') await this.store.accountChanges.dropBelongings(playerId);
      await this.store.accountChanges.close(job.change);
    }
  }

  private async leaveAll(job: Job): Promise<void> {
    const { player, change, budget } = job;
    if (player.status === 'active') return;
    const withdrawal = accountWithdrawal(player.status, change.erasedByOperator);
    const by = withdrawal.removedBy ? 'operator' : 'player';
    await this.tournaments.leaveAll(player.id, withdrawal, budget);
    const leave = (id: string): Promise<void> =>
      this.faults.updateOrAbort(
        id,
        budget,
        (draft) => expel(draft, player.id, by),
        (draft) => abortForLeaving(draft, player.id, by),
      );
    for await (const ids of this.matchesOf(job, '', true)) await Promise.all(ids.map(leave));
  }

  private async renameAll(job: Job): Promise<void> {
    const { player, change, budget } = job;
    const noteRename = (): Promise<string[]> =>
      this.store.tournaments.noteRename(player.id, player.status === 'erased');
    for (const id of await retryLostRaces(noteRename)) this.feed.tournaments.tell(id, true);
    for await (const ids of this.matchesOf(job, change.doneUpTo)) {
      await this.renameInMatches(ids, { ...player, formerNames: change.formerNames }, budget);
      change.doneUpTo = at(ids, ids.length - 1);
    }
  }

  /** Oldest first, and until none is left, so it also finds a rematch that has copied an old label meanwhile. */
  private async *matchesOf(job: Job, afterId: string, unfinished?: true): AsyncGenerator<string[]> {
    const { accountChanges } = this.store;
    for (let after = afterId; ;) {
      this.background.throwIfStopping();
      if (!unfinished && performance.now() - job.notedAt > NOTE_EVERY_MS) {
        if (!(await accountChanges.noteProgress(job.change, this.now()))) throw new PlayerChanged();
        job.notedAt = performance.now();
      }
      const ids = await job.budget.read(() =>
        accountChanges.matchesAfter(job.player.id, after, READ_AT_ONCE, unfinished),
      );
      if (ids.length === 0) return;
      yield ids;
      after = at(ids, ids.length - 1);
    }
  }

  /** Without the matches' locks, as nearly all have ended. Those that move on meanwhile are done again under theirs. */
  private async renameInMatches(ids: readonly string[], player: Renamed, budget: Budget): Promise<void> {
    const decide = async (draft: Draft): Promise<void> => {
      const stored = changesMoves(draft, player) ? await this.movesOf(draft.match, budget) : null;
      await budget.through(renameIn(draft, player, stored));
    };
    const commit = async (drafts: readonly Draft[]): Promise<void> => {
      try {
        await this.writer.write(() => drafts, { budget });
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        for (const { match } of drafts) await this.writer.update(match.id, decide, { budget });
      }
    };
    const drafts: Draft[] = [];
    for (const match of await budget.read(() => this.store.matchReader.withIds(ids))) {
      const draft = this.writer.draftOf(match);
      await decide(draft);
      drafts.push(draft);
      const steps = drafts.flatMap(({ renamedSteps = [] }) => renamedSteps);
      if (steps.reduce((sum, { events }) => sum + events.length + 1, 0) >= EVENTS_AT_ONCE)
        await commit(drafts.splice(0));
    }
    if (drafts.length > 0) await commit(drafts);
  }

  private async movesOf({ id, position }: MatchRecord, budget: Budget): Promise<StepRecord[]> {
    const last = position?.moveCount ?? 0;
    const steps: StepRecord[] = [];
    while (steps.length < last) {
      const slice = await budget.read(() => this.store.moves.slice(id, steps.length, last));
      if (slice.length === 0) break;
      steps.push(...slice);
    }
    return steps;
  }
}
