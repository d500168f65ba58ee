import { Refusal } from '../../contract/problems';
import { at } from '../../engine/at';
import { GameFault } from '../../engine/referee';
import { Draft } from '../../match/draft';
import type { MatchRecord } from '../../match/record';
import type { Store } from '../../store/store';
import type { Now } from '../caller';
import { Locks } from '../concurrency/locks';
import { retryLostRaces } from '../concurrency/retry';
import { URGENT } from '../concurrency/scheduler';
import type { GameRegistry } from '../games';
import type { MatchFeed } from '../live/feed';
import { findMatch } from './access';
import type { BotService } from './bots';
import { commit, type WriteRequest } from './commit';

/**
 * Edits the drafts or throws a refusal, and returns any new matches that are to be stored with them. It is called
 * again after a lost race, so it must have no other effect.
 */
type Decide<Drafts> = (drafts: Drafts) => Draft[] | void | Promise<Draft[] | void>;

/** The one path by which matches change, whether a person, a bot, a clock or a tournament changes them. */
export class MatchWriter {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly bots: BotService,
    private readonly feed: MatchFeed,
    private readonly now: Now,
  ) {}

  /**
   * Decides, lets the bots reply, commits, and only then tells anyone. Throws `Conflict` if one of the matches has
   * changed since its draft was begun.
   */
  async write<T = void>(
    decide: () => readonly Draft[] | Promise<readonly Draft[]>,
    request: WriteRequest<T>,
  ): Promise<T> {
    const drafts = await request.budget.step(decide, URGENT);
    for (const draft of drafts) if (draft.needsBots) await this.bots.reply(draft, request.budget);
    const { revisions, answer } = await commit(this.store, drafts, request, this.now);
    for (const revision of revisions) this.feed.publish(revision);
    return answer as T; // `T` is `void` for a request that makes no answer.
  }

  update<T = void>(id: string, decide: Decide<Draft>, request: WriteRequest<T>): Promise<T> {
    return this.updateAll([id], (drafts) => decide(at(drafts, 0)), request);
  }

  /** Changes stored matches, all or none. Each match's requests are taken one at a time. */
  updateAll<T = void>(ids: readonly string[], decide: Decide<Draft[]>, request: WriteRequest<T>): Promise<T> {
    const attempt = async (): Promise<T> => {
      const matches: MatchRecord[] = [];
      for (const id of ids) matches.push(await this.latestKnown(id));
      try {
        return await this.write(async () => {
          const drafts = matches.map((match) => this.draftOf(match));
          return [...((await decide(drafts)) ?? []), ...drafts];
        }, request);
      } catch (error) {
        await this.afterFailure(matches, error);
        throw error;
      }
    };
    return this.locks.withAll(ids, () => retryLostRaces(attempt));
  }

  /** From the cache if it is there, so it may be out of date. The commit checks its version. */
  latestKnown(id: string): MatchRecord | Promise<MatchRecord> {
    return this.store.matches.cached(id) ?? findMatch(this.store, id);
  }

  draftOf(match: MatchRecord): Draft {
    return new Draft(match, match, this.registry.find(match), this.now());
  }

  private async afterFailure(matches: readonly MatchRecord[], error: unknown): Promise<void> {
    if (!(error instanceof Refusal || error instanceof GameFault)) return;
    if (error instanceof GameFault) error.matchId ??= matches[0]?.id;
    // A refusal that rests on an outdated copy is a lost race too.
    await this.store.matches.requireCurrent(matches);
    // Rules that stopped half way may have changed the cached state that they were given.
    if (error instanceof GameFault || error.code === 'illegal-move')
      for (const { id } of matches) this.store.matches.forget(id);
  }
}
