import { at } from '../../engine/at';
import { GameFault } from '../../engine/referee';
import { Draft } from '../../match/draft';
import { expel } from '../../match/leaving';
import { hasEnded, type MatchRecord, type PlayerRecord, type StepRecord } from '../../match/record';
import { needsRetelling, relabel, type Renamed } from '../../match/relabelling';
import type { Amendment } from '../../store/amendments';
import { Conflict, PlayerChanged } from '../../store/failures';
import { Background } from '../concurrency/background';
import type { MatchDependencies } from '../matches/dependencies';
import { NO_REPLY, type Reply } from '../matches/writer';
import type { TournamentService } from '../tournaments/organising';

const READ_AT_ONCE = 20;
/** A commit is made as soon as it has this many moves or events to store. */
const EVENTS_AT_ONCE = 2000;
const NOTE_EVERY_MS = 1000;
/** An amendment that nobody has touched for this long was left by a process that has gone. */
const LEFT_AFTER_MS = 3 * NOTE_EVERY_MS;

/** Thrown when the player has been changed again, so that the work starts over. */
class Outdated extends Error {}

/**
 * Carries a renaming, a suspension or an erasure through a player's matches, a few at a time and in turn with
 * everybody else's requests. Each step may be taken twice, and the way is stored, so any node can go on after a kill.
 */
export class AmendmentService {
  readonly background: Background;

  constructor(
    private readonly deps: MatchDependencies,
    private readonly tournaments: TournamentService,
    report: (error: unknown) => void,
  ) {
    this.background = new Background((playerId) => this.work(playerId), report);
  }

  complete(playerId: string): Promise<void> {
    return this.background.run(playerId);
  }

  async resumeLeft(now: number): Promise<void> {
    for (const playerId of await this.deps.store.amendments.untouched(
      now - LEFT_AFTER_MS,
      now + LEFT_AFTER_MS,
    ))
      if (!this.background.isRunning(playerId)) this.background.kick(playerId);
  }

  private async work(playerId: string): Promise<void> {
    const { amendments, players } = this.deps.store;
    for (let amendment; (amendment = await amendments.of(playerId));) {
      const player = (await players.withIds([playerId])).get(playerId);
      try {
        if (player) await this.carryOut(amendment, player);
        await amendments.close(amendment);
      } catch (error) {
        if (!(error instanceof Outdated || error instanceof PlayerChanged)) throw error;
      }
    }
  }

  private async carryOut(amendment: Amendment, player: PlayerRecord): Promise<void> {
    const { store, scheduler, now } = this.deps;
    const { formerNames } = amendment;
    const reply = { ...NO_REPLY, who: `amending ${player.id}`, ruleless: true };
    let { doneUpTo } = amendment;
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
          if (!(await store.amendments.noteProgress(amendment, doneUpTo, now()))) throw new Outdated();
          notedAt = performance.now();
        }
        const ids = await scheduler.read(reply.who, () =>
          store.amendments.matchesAfter(player.id, after, READ_AT_ONCE, unfinished),
        );
        if (ids.length === 0) return;
        await visit(ids);
        after = at(ids, ids.length - 1);
        if (!unfinished) doneUpTo = after;
      }
    };

    if (player.status !== 'active') {
      await this.tournaments.leaveAll(player.id);
      await walk('', (ids) => this.expelFrom(ids, player, reply), true);
    }
    if (formerNames.length > 0)
      await walk(doneUpTo, (ids) => this.relabelAll(ids, { ...player, formerNames }, reply));
    if (player.status === 'erased') await store.amendments.dropBelongings(player.id);
  }

  private async expelFrom(
    ids: readonly string[],
    { id, status }: PlayerRecord,
    reply: Reply<null>,
  ): Promise<void> {
    const { writer } = this.deps;
    const abort = (draft: Draft): void => (hasEnded(draft.match) ? undefined : draft.abort('operator'));
    const leave = async (matchId: string): Promise<void> => {
      try {
        await writer.update(matchId, (draft) => expel(draft, id, status === 'suspended'), reply);
      } catch (error) {
        // A faulty game must not keep anyone from being erased.
        if (!(error instanceof GameFault)) throw error;
        await writer.update(matchId, abort, reply);
      }
    };
    await Promise.all(ids.map(leave));
  }

  /** Without the matches' locks, as nearly all have ended. Those that move on meanwhile are done under theirs. */
  private async relabelAll(ids: readonly string[], player: Renamed, reply: Reply<null>): Promise<void> {
    const { store, registry, writer, scheduler, now } = this.deps;
    const decide = async (draft: Draft): Promise<void> => {
      const stored = needsRetelling(draft, player) ? await this.movesOf(draft.match, reply.who) : null;
      await scheduler.through(reply.who, relabel(draft, player, stored));
    };
    const commit = async (drafts: readonly Draft[]): Promise<void> => {
      try {
        await writer.commit(drafts, reply);
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        for (const { match } of drafts) await writer.update(match.id, decide, reply);
      }
    };
    const drafts: Draft[] = [];
    for (const match of await scheduler.read(reply.who, () => store.matchReader.withIds(ids))) {
      const draft = new Draft(match, match, registry.find(match), now());
      await decide(draft);
      drafts.push(draft);
      const events = drafts
        .flatMap(({ retold }) => retold)
        .reduce((sum, step) => sum + step.events.length + 1, 0);
      if (events >= EVENTS_AT_ONCE) await commit(drafts.splice(0));
    }
    if (drafts.length > 0) await commit(drafts);
  }

  private async movesOf({ id, position }: MatchRecord, who: string): Promise<StepRecord[]> {
    const { store, scheduler } = this.deps;
    const last = position?.moveCount ?? 0;
    const steps: StepRecord[] = [];
    while (steps.length < last) {
      const slice = await scheduler.read(who, () => store.moves.slice(id, steps.length, last));
      if (slice.length === 0) break;
      steps.push(...slice);
    }
    return steps;
  }
}
