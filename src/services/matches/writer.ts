import { Refusal } from '../../contract/problems';
import { at } from '../../engine/at';
import { botTurn, memoryOf } from '../../engine/bots';
import type { Step } from '../../engine/referee';
import { Draft } from '../../match/draft';
import { botsOf, type MatchRecord, type Revision } from '../../match/record';
import { MOST_UNFINISHED_MATCHES, newcomersTo } from '../../match/seating';
import { type MatchAnswer, withResult } from '../../match/views';
import { Conflict } from '../../store/failures';
import type { Store } from '../../store/store';
import type { Guard } from '../../store/writing/matches';
import type { Receipt } from '../../store/writing/tasks';
import type { Now } from '../caller';
import { Locks } from '../concurrency/locks';
import { TimeSlice } from '../concurrency/time-slice';
import type { GameRegistry } from '../games';
import type { MatchFeed } from '../live/feed';
import { findMatch } from './access';

/** A lost race means that somebody else got through, so this many in a row take a crowd. */
const MOST_TRIES = 100;

/** How a request is answered, and where that answer is kept for its repeats. */
export interface Reply<T extends MatchAnswer | null> {
  /** Is given the first match that the write creates, or else the first that it was asked to update. */
  answer(revision: Revision): T;
  receipt?: Receipt;
}

export const NO_REPLY: Reply<null> = { answer: () => null };

/**
 * Edits the drafts, or throws a refusal, and returns any new matches that are to be stored with them. It may be
 * called again with newer versions, so it must have no other effect.
 */
type Decide<Drafts> = (drafts: Drafts) => Draft[] | void | Promise<Draft[] | void>;

/** Work whose write lost a race is done again, from a fresh read. */
export function rethrowUnlessWorthRetrying(error: unknown, tries: number): void {
  if (!(error instanceof Conflict) || tries === MOST_TRIES) throw error;
}

/** The one path by which matches change: decide, let the bots reply, commit, and only then tell anyone. */
export class MatchWriter {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly registry: GameRegistry,
    private readonly feed: MatchFeed,
    private readonly now: Now,
  ) {}

  update<T extends MatchAnswer | null>(id: string, decide: Decide<Draft>, reply: Reply<T>): Promise<T> {
    return this.updateAll([id], (drafts) => decide(at(drafts, 0)), reply);
  }

  /** Changes any number of matches, all or none. Each match's requests are taken one at a time. */
  updateAll<T extends MatchAnswer | null>(
    ids: readonly string[],
    decide: Decide<Draft[]>,
    reply: Reply<T>,
  ): Promise<T> {
    const { matches } = this.store;
    const decided = async (records: readonly MatchRecord[]): Promise<Draft[]> => {
      const now = this.now();
      const drafts = records.map((match) => new Draft(match, match, this.registry.rulesOf(match), now));
      return [...((await decide(drafts)) ?? []), ...drafts];
    };
    const attempt = async (): Promise<T> => {
      const guesses = ids.flatMap((id) => matches.guess(id) ?? []);
      const hopeful = guesses.length === ids.length ? await decided(guesses).catch(unlessRefused) : undefined;
      // Only a write is checked against the database. Any other answer needs the current versions.
      if (hopeful?.some(({ changed }) => changed)) return this.commit(hopeful, reply);
      const current: MatchRecord[] = [];
      for (const id of ids) current.push(await findMatch(this.store, id));
      return this.commit(await decided(current), reply);
    };
    return this.locks.withAll(ids, async () => {
      for (let tries = 1; ; tries++) {
        try {
          return await attempt();
        } catch (error) {
          // A game that failed half way may have spoilt the state that it was given.
          if (!(error instanceof Refusal) || error.code === 'illegal-move')
            for (const id of ids) matches.forget(id);
          rethrowUnlessWorthRetrying(error, tries);
        }
      }
    });
  }

  /** Stores the drafts that have changed. Throws `Conflict` if any of the matches has, since its draft was begun. */
  async commit<T extends MatchAnswer | null>(drafts: readonly Draft[], reply: Reply<T>): Promise<T> {
    const subject = at(drafts, 0);
    const changed = drafts.filter((draft) => draft.changed);
    if (changed.length === 0) return this.unchanged(subject.match, reply);
    for (const draft of changed) if (draft.active) await this.playBots(draft);

    const changes = changed.map((draft) => draft.toChange());
    const guards = [
      ...drafts.flatMap(({ changed, match }): Guard[] =>
        changed ? [] : [{ kind: 'unchanged', matchId: match.id, version: match.version }],
      ),
      ...changes
        .flatMap(newcomersTo)
        .map((playerId): Guard => ({ kind: 'room', playerId, limit: MOST_UNFINISHED_MATCHES })),
    ];
    const answer = reply.answer(subject.changed ? at(changes, 0) : { match: subject.match, steps: [] });
    const receipt = reply.receipt && answer ? { ...reply.receipt, answer } : undefined;
    const results = await this.store.matches.save({ changes, guards, receipt });

    for (const { match, steps } of changes) {
      const result = results.get(match.id);
      const revision = { match: result ? { ...match, result } : match, steps };
      this.store.moves.extend(revision);
      this.feed.publish(revision);
    }
    return answer && withResult(answer, results);
  }

  /** Answers a request that succeeds without changing the match. */
  async unchanged<T extends MatchAnswer | null>(
    match: MatchRecord,
    { answer, receipt }: Reply<T>,
  ): Promise<T> {
    const body = answer({ match, steps: [] });
    if (receipt) await this.store.receipts.store(receipt, body);
    return body;
  }

  private async playBots(draft: Draft): Promise<void> {
    const bots = botsOf(draft.match);
    if (!draft.position.awaiting.every((seat) => bots[seat])) return;
    const memory = Math.max(...bots.map((bot) => (bot ? memoryOf(draft.game, bot) : 0)));
    const stored = await this.store.moves.latest(
      draft.match.id,
      draft.before?.position?.moveCount ?? 0,
      memory,
    );
    const history: Step[] = [...stored, ...draft.steps];
    for (const slice = new TimeSlice(); draft.active; await slice.yieldIfSpent()) {
      const advance = botTurn(draft.context, draft.position, bots, history);
      if (!advance) return;
      draft.apply(advance);
      history.push(advance.step);
    }
  }
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}
