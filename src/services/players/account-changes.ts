import { at } from '../../engine/at';
import { GameFault } from '../../engine/referee';
import { Draft } from '../../match/draft';
import { expel } from '../../match/leaving';
import { hasEnded, type MatchRecord, type StepRecord } from '../../match/record';
import { changesLabels, type Renamed, renameIn } from '../../match/renaming';
import type { PlayerRecord } from '../../player/record';
import type { AccountChange } from '../../store/account-changes';
import { Conflict, PlayerChanged } from '../../store/failures';
import type { Store } from '../../store/store';
import type { Now } from '../caller';
import { Background } from '../concurrency/background';
import type { Budget, Budgets } from '../concurrency/budget';
import type { MatchWriter } from '../matches/writer';
import type { TournamentService } from '../tournaments/organising';

const READ_AT_ONCE = 20;
/** A commit is made as soon as it has this many moves or events to store. */
const EVENTS_AT_ONCE = 2000;
const NOTE_EVERY_MS = 1000;
/** A change that nobody has touched for this long was left by a process that has gone. */
const LEFT_AFTER_MS = 3 * NOTE_EVERY_MS;

/** Thrown when the player has been changed again, so that the work starts over. */
class Outdated extends Error {}

/**
 * Carries a renaming, a suspension or an erasure through a player's matches, a few at a time and in turn with
 * everybody else's requests. Each step may be taken twice, and the way is stored, so any node can go on after a kill.
 */
export class AccountChangeService {
  readonly background: Background;

  constructor(
    private readonly store: Store,
    private readonly writer: MatchWriter,
    private readonly budgets: Budgets,
    private readonly now: Now,
    private readonly tournaments: TournamentService,
    report: (error: unknown) => void,
  ) {
    this.background = new Background((playerId) => this.work(playerId), report);
  }

  complete(playerId: string): Promise<void> {
    return this.background.run(playerId);
  }

  async resumeLeft(now: number): Promise<void> {
    for (const playerId of await this.store.accountChanges.untouched(
      now - LEFT_AFTER_MS,
      now + LEFT_AFTER_MS,
    ))
      if (!this.background.isRunning(playerId)) this.background.kick(playerId);
  }

  private async work(playerId: string): Promise<void> {
    const { accountChanges, players } = this.store;
    for (let change; (change = await accountChanges.of(playerId));) {
      const player = (await players.withIds([playerId])).get(playerId);
      try {
        if (player) await this.carryOut(change, player);
        await accountChanges.close(change);
      } catch (error) {
        if (!(error instanceof Outdated || error instanceof PlayerChanged)) throw error;
      }
    }
  }

  private async carryOut(change: AccountChange, player: PlayerRecord): Promise<void> {
    const { formerNames } = change;
    const budget = this.budgets.ofServer(`account ${player.id}`);
    let { doneUpTo } = change;
    let notedAt = performance.now();

    /** Oldest first, and until none is left, so that it meets even a rematch that has copied an old label meanwhile. */
    const walk = async (
      from: string,
      visit: (ids: string[]) => Promise<void>,
      unfinished?: true,
    ): Promise<void> => {
      for (let after = from; ;) {
        this.background.throwIfStopping();
        if (performance.now() - notedAt > NOTE_EVERY_MS) {
          if (!(await this.store.accountChanges.noteProgress(change, doneUpTo, this.now())))
            throw new Outdated();
          notedAt = performance.now();
        }
        const ids = await budget.read(() =>
          this.store.accountChanges.matchesAfter(player.id, after, READ_AT_ONCE, unfinished),
        );
        if (ids.length === 0) return;
        await visit(ids);
        after = at(ids, ids.length - 1);
        if (!unfinished) doneUpTo = after;
      }
    };

    if (player.status !== 'active') {
      await this.tournaments.leaveAll(player.id);
      await walk('', (ids) => this.expelFrom(ids, player, budget), true);
    }
    if (formerNames.length > 0)
      await walk(doneUpTo, (ids) => this.renameInAll(ids, { ...player, formerNames }, budget));
    if (player.status === 'erased') await this.store.accountChanges.dropBelongings(player.id);
  }

  private async expelFrom(
    ids: readonly string[],
    { id, status }: PlayerRecord,
    budget: Budget,
  ): Promise<void> {
    const abort = (draft: Draft): void => (hasEnded(draft.match) ? undefined : draft.abort('operator'));
    const leave = async (matchId: string): Promise<void> => {
      try {
        await this.writer.update(matchId, (draft) => expel(draft, id, status === 'suspended'), { budget });
      } catch (error) {
        // A faulty game must not keep anyone from being erased.
        if (!(error instanceof GameFault)) throw error;
        await this.writer.update(matchId, abort, { budget });
      }
    };
    await Promise.all(ids.map(leave));
  }

  /** Without the matches' locks, as nearly all have ended. Those that move on meanwhile are done under theirs. */
  private async renameInAll(ids: readonly string[], player: Renamed, budget: Budget): Promise<void> {
    const decide = async (draft: Draft): Promise<void> => {
      const stored = changesLabels(draft, player) ? await this.movesOf(draft.match, budget) : null;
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
      const events = drafts
        .flatMap(({ renamedSteps = [] }) => renamedSteps)
        .reduce((sum, step) => sum + step.events.length + 1, 0);
      if (events >= EVENTS_AT_ONCE) await commit(drafts.splice(0));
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
