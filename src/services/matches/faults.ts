import { LRUCache } from 'lru-cache';
import { Refusal } from '../../contract/problems';
import { GameFault } from '../../engine/referee';
import type { Draft } from '../../match/draft';
import { hasEnded } from '../../match/record';
import type { Budget } from '../concurrency/budget';
import type { MatchWriter } from './writer';

/** A match is aborted once its rules have failed this many times in a row. */
const MOST_FAULTS = 3;

/** Keeps a match whose rules fail from hanging for ever, and from holding up a tournament or an erasure. */
export class GameFaults {
  private readonly inARow = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    private readonly writer: MatchWriter,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Runs a player's change of a match. A fault fails the request, and too many in a row abort the match. */
  async watch<T>(id: string, budget: Budget, change: () => Promise<T>): Promise<T> {
    try {
      const answer = await change();
      this.inARow.delete(id);
      return answer;
    } catch (error) {
      // A player who is losing must not get out by sending what the game never offered.
      if (!(error instanceof GameFault) || error.provoked) throw error;
      const faults = (this.inARow.get(id) ?? 0) + 1;
      this.inARow.set(id, faults);
      if (faults < MOST_FAULTS) throw error;
      this.report(error);
      await this.writer.update(id, abortAsFaulty, { budget });
      throw new Refusal(
        'match-not-active',
        `The game ${error.gameId} keeps failing, so the match was aborted.`,
      );
    }
  }

  /** For a change that the server must make. If the rules keep failing at it, `abort` ends the match without them. */
  async updateOrAbort(
    id: string,
    budget: Budget,
    decide: (draft: Draft) => void | Promise<void>,
    abort = abortAsFaulty,
  ): Promise<void> {
    for (let tries = 1; tries <= MOST_FAULTS; tries++) {
      try {
        return await this.writer.update(id, decide, { budget });
      } catch (error) {
        if (!(error instanceof GameFault)) throw error;
        this.report(error);
        if (error.timedOut) break;
      }
    }
    await this.writer.update(id, abort, { budget });
  }
}

function abortAsFaulty(draft: Draft): void {
  if (!hasEnded(draft.match)) draft.abort('game-fault');
}
