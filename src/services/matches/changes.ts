import { Refusal } from '../../contract/problems';
import { botTurn, memoryOf } from '../../engine/bots';
import type { Step } from '../../engine/referee';
import { Conflict } from '../../store/failures';
import type { MatchRecord, Receipt, Saved } from '../../store/records';
import type { Store } from '../../store/store';
import type { Now } from '../caller';
import type { Newsroom } from '../live/newsroom';
import { Locks } from '../locks';
import { Pace } from '../pace';
import type { Shelf } from '../shelf';
import { findMatch } from './access';
import { botsOf } from './context';
import { Draft } from './draft';

/** A lost race means that somebody else got through, so this many in a row take a crowd. */
const MOST_TRIES = 100;

/** How a request is answered, and where that answer is kept for its repeats. */
export interface Reply<T> {
  answer(saved: Saved): T;
  receipt?: Receipt;
}

/** Work whose write lost a race is done again, from a fresh read. */
export function rethrowUnlessWorthRetrying(error: unknown, tries: number): void {
  if (!(error instanceof Conflict) || tries === MOST_TRIES) throw error;
}

/** The one path by which matches change: decide, let the bots reply, commit, and only then tell anyone. */
export class Changes {
  private readonly locks = new Locks();

  constructor(
    private readonly store: Store,
    private readonly shelf: Shelf,
    private readonly newsroom: Newsroom,
    private readonly now: Now,
  ) {}

  /**
   * Takes a match's requests one at a time. `decide` edits the draft or throws a refusal. It may be
   * called again with a newer version, so it must have no other effect.
   */
  update<T>(id: string, decide: (draft: Draft) => void | Promise<void>, reply: Reply<T>): Promise<T> {
    const drafted = async (match: MatchRecord): Promise<Draft> => {
      const draft = new Draft(match, match, this.shelf.rulesOf(match), this.now());
      await decide(draft);
      return draft;
    };
    return this.locks.with(id, async () => {
      for (let tries = 1; ; tries++) {
        const guess = this.store.matches.guess(id);
        const hopeful = guess && (await drafted(guess).catch(unlessRefused));
        // Only a write is checked against the database. Any other answer needs the current version.
        const draft =
          hopeful && hopeful.match !== guess ? hopeful : await drafted(await findMatch(this.store, id));
        if (draft.match === draft.before) return this.unchanged(draft.match, reply);
        try {
          return await this.commit(draft, reply);
        } catch (error) {
          rethrowUnlessWorthRetrying(error, tries);
        }
      }
    });
  }

  /** Throws `Conflict` if the match has changed since the draft was begun. */
  async commit<T>(draft: Draft, { answer, receipt }: Reply<T>): Promise<T> {
    const subject = draft.offspring ?? draft;
    if (subject.active) await this.playBots(subject);
    const beside = draft.offspring ? draft.toChange() : undefined;
    const saved = await this.store.matches.save({
      change: subject.toChange(),
      beside,
      receipt: receipt && { ...receipt, answer },
    });
    this.store.moves.extend(saved);
    this.newsroom.publish(saved);
    if (beside) this.newsroom.publish(beside);
    return answer(saved);
  }

  /** Answers a request that succeeds without changing the match. */
  async unchanged<T>(match: MatchRecord, { answer, receipt }: Reply<T>): Promise<T> {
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
    for (const pace = new Pace(); draft.active; await pace.breathe()) {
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
