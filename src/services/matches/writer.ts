import { Refusal } from '../../contract/problems';
import { at } from '../../engine/at';
import { memoryOf } from '../../engine/bots';
import { GameFault } from '../../engine/referee';
import { type Change, Draft } from '../../match/draft';
import { botsOf, type MatchRecord, type Revision } from '../../match/record';
import { MOST_UNFINISHED_MATCHES, newcomersTo, peopleNamedBy } from '../../match/seating';
import { type MatchAnswer, matchIn, withResult } from '../../match/views';
import { Conflict } from '../../store/failures';
import type { Store } from '../../store/store';
import type { Receipt } from '../../store/writing/receipts';
import {
  bytesOf,
  type Guard,
  isLargeWrite,
  type MoveRows,
  moveRowsOf,
  rowsOf,
  type Write,
} from '../../store/writing/write';
import type { Now } from '../caller';
import { Locks } from '../concurrency/locks';
import { type Scheduler, URGENT } from '../concurrency/scheduler';
import type { StorageMeter } from '../concurrency/storage-meter';
import type { GameRegistry } from '../games';
import type { MatchFeed } from '../live/feed';
import { findMatch } from './access';

/** A lost race means that somebody else got through, so this many in a row take a crowd. */
const MOST_TRIES = 100;
/** A change that has waited longer than this starts the next player's clock anew. */
const NOTICEABLE_MS = 20;

/** Whose request it is, how it is answered, and where that answer is kept for its repeats. */
export interface Reply<T extends MatchAnswer | null> {
  /** Is charged for the time and the bytes. */
  who: string;
  /** The change needs no rules, or can do without them, so it is made even while the game is not loaded. */
  ruleless?: boolean;
  /** If the change may be so large that it must wait before it is begun: whose turn it waits for, and who is then charged. */
  longFor?(draft: Draft): string | false;
  /** Is given the first match that the write creates, or else the first that it was asked to update. */
  answer(revision: Revision, large: boolean): T;
  receipt?: Receipt;
}

export const NO_REPLY: Reply<null> = { who: 'server', answer: () => null };

/** Thrown to let go of the matches while a long change waits for its turn. */
class MustWait extends Error {
  constructor(readonly who: string) {
    super();
  }
}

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
    private readonly scheduler: Scheduler,
    private readonly meter: StorageMeter,
    private readonly now: Now,
  ) {}

  update<T extends MatchAnswer | null>(id: string, decide: Decide<Draft>, reply: Reply<T>): Promise<T> {
    return this.updateAll([id], (drafts) => decide(at(drafts, 0)), reply);
  }

  /** Changes any number of matches, all or none. Each match's requests are taken one at a time. */
  async updateAll<T extends MatchAnswer | null>(
    ids: readonly string[],
    decide: Decide<Draft[]>,
    reply: Reply<T>,
  ): Promise<T> {
    try {
      return await this.locked(ids, decide, reply);
    } catch (error) {
      if (!(error instanceof MustWait)) throw error;
      return this.long(error.who, () =>
        this.locked(ids, decide, { ...reply, who: error.who, longFor: undefined }),
      );
    }
  }

  /** For a change that may be large: it waits for its turn, and is not begun for a caller who could not store it. */
  long<T>(who: string, change: () => Promise<T>): Promise<T> {
    return this.scheduler.long(who, async () => {
      await this.meter.take(who);
      return change();
    });
  }

  /** Stores the drafts that have changed. Throws `Conflict` if any of the matches has, since its draft was begun. */
  async commit<T extends MatchAnswer | null>(
    drafts: readonly Draft[],
    reply: Reply<T>,
    tournament?: Write['tournament'],
  ): Promise<T> {
    const subject = at(drafts, 0);
    const { who } = reply;
    const changed = drafts.filter((draft) => draft.changed);
    if (changed.length === 0) return this.unchanged(subject.match, reply);
    for (const draft of changed) if (draft.awaitsOnlyBots) await this.playBots(who, draft);

    const moves = await this.scheduler.through(who, encodeMoves(changed), URGENT);
    const prepare = (): { changes: Change[]; write: Write; answer: T; large: boolean } => {
      const changes = changed.map((draft) => draft.toChange());
      const rows = changes.map((change, index) => rowsOf(change, at(moves, index)));
      const large = isLargeWrite({ changes: rows });
      const answer = reply.answer(
        subject.changed ? at(changes, 0) : { match: subject.match, steps: [] },
        large,
      );
      const write = {
        changes: rows,
        guards: guardsOf(drafts, changes),
        tournament,
        receipt: receiptOf(reply, answer),
      };
      return { changes, write, answer, large };
    };
    let prepared = prepare();
    // A rewording takes the place of what was stored, and adds nothing.
    const added = subject.rewording ? 0 : bytesOf(prepared.write);
    await this.meter.take(who, added + (reply.receipt ? JSON.stringify(prepared.answer).length : 0));
    if (this.now() - subject.now > NOTICEABLE_MS) {
      for (const draft of changed) draft.restartTurn(this.now());
      prepared = prepare();
    }

    const { changes, write, answer, large } = prepared;
    const results = await this.store.matches.save(
      write,
      changes.map(({ match }) => match),
    );

    for (const { match, steps } of changes) {
      const result = results.find(({ matchId }) => matchId === match.id);
      // Whoever follows the match reads a large change back from the store, as fast as they can take it.
      const revision = { match: result ? { ...match, result } : match, steps: large ? [] : steps };
      this.store.moves.extend(revision);
      this.feed.publish(revision);
    }
    for (const [index, { endsBoard }] of write.changes.entries())
      if (endsBoard) this.feed.onBoardEnded(at(changes, index).match.tournamentId ?? '');
    return answer && withResult(answer, results);
  }

  /** Answers a request that succeeds without changing the match. */
  private async unchanged<T extends MatchAnswer | null>(match: MatchRecord, reply: Reply<T>): Promise<T> {
    const answer = reply.answer({ match, steps: [] }, false);
    const receipt = receiptOf(reply, answer);
    if (!receipt) return answer;
    await this.meter.take(reply.who, JSON.stringify(answer).length);
    // Or a renaming could pass between our read and the receipt.
    const guards: Guard[] = [{ kind: 'unchanged', matchId: match.id, version: match.version }];
    await this.store.matches.save({ changes: [], guards, receipt }, []);
    return answer;
  }

  private locked<T extends MatchAnswer | null>(
    ids: readonly string[],
    decide: Decide<Draft[]>,
    reply: Reply<T>,
  ): Promise<T> {
    const { registry } = this;
    const { matches } = this.store;
    const decided = async (records: readonly MatchRecord[]): Promise<Draft[]> => {
      const now = this.now();
      const drafts = records.map(
        (match) =>
          new Draft(match, match, reply.ruleless ? registry.find(match) : registry.rulesOf(match), now),
      );
      const waitsFor = drafts.map((draft) => reply.longFor?.(draft)).find(Boolean);
      if (waitsFor) throw new MustWait(waitsFor);
      return [...((await this.scheduler.step(reply.who, () => decide(drafts), URGENT)) ?? []), ...drafts];
    };
    const attempt = async (): Promise<T> => {
      const guesses = ids.map((id) => matches.guess(id)).filter((match) => match !== undefined);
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
          if (error instanceof GameFault || (error instanceof Refusal && error.code === 'illegal-move'))
            for (const id of ids) matches.forget(id);
          rethrowUnlessWorthRetrying(error, tries);
        }
      }
    });
  }

  /** Moves for the bots until a person is awaited. `commit` does so for any draft that still needs it. */
  async playBots(who: string, draft: Draft): Promise<void> {
    const bots = botsOf(draft.match);
    const memory = Math.max(...bots.map((bot) => (bot ? memoryOf(draft.game, bot) : 0)));
    const stored = await this.store.moves.latest(
      draft.match.id,
      draft.before?.position?.moveCount ?? 0,
      memory,
    );
    await this.scheduler.through(who, draft.playBots(stored), URGENT);
  }
}

function* encodeMoves(drafts: readonly Draft[]): Generator<void, MoveRows[]> {
  const rows: MoveRows[] = [];
  for (const { match, steps, rewording, retold } of drafts)
    rows.push(yield* moveRowsOf(match.id, rewording ? retold : steps));
  return rows;
}

function receiptOf({ receipt }: Pick<Reply<null>, 'receipt'>, answer: MatchAnswer | null): Write['receipt'] {
  return receipt && answer ? { ...receipt, answer, matchId: matchIn(answer).id } : undefined;
}

function guardsOf(drafts: readonly Draft[], changes: readonly Change[]): Guard[] {
  const guards: Guard[] = [];
  for (const { changed, match } of drafts)
    if (!changed) guards.push({ kind: 'unchanged', matchId: match.id, version: match.version });
  for (const change of changes) {
    for (const playerId of newcomersTo(change))
      guards.push({ kind: 'room', playerId, limit: MOST_UNFINISHED_MATCHES });
    for (const { id, name, arrives } of peopleNamedBy(change))
      guards.push({ kind: 'player', playerId: id, name, active: arrives });
  }
  return guards;
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}
