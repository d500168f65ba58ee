import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Client } from '../database/database';
import { stepOf } from './rows';
import type { Revision, StepRecord } from '../../match/record';

/** Moves read in one go, between which other requests get their turn. */
const SLICE = 200;
const CACHED_MOVES = 50_000;

/** Reads moves. They never change, so what is read or cached is never out of date. */
export class Moves {
  private readonly tails = new LRUCache<string, { steps: readonly StepRecord[]; wanted: number }>({
    maxSize: CACHED_MOVES,
    sizeCalculation: ({ wanted }) => wanted,
  });

  constructor(private readonly reader: Client) {}

  /** The moves numbered above `after`, up to and including `last`. */
  async between(matchId: string, after: number, last: number): Promise<StepRecord[]> {
    const steps: StepRecord[] = [];
    for (let gt = after; gt < last; gt += SLICE) {
      if (gt > after) await nextTurn();
      const where = { matchId, number: { gt, lte: Math.min(last, gt + SLICE) } };
      steps.push(...(await this.reader.move.findMany({ where, orderBy: { number: 'asc' } })).map(stepOf));
    }
    return steps;
  }

  /** The moves of the rounds from `first` to `last`, among the first `moveCount`. */
  async ofRounds(matchId: string, first: number, last: number, moveCount: number): Promise<StepRecord[]> {
    const where = { matchId, round: { gte: first, lte: last }, number: { lte: moveCount } };
    return (await this.reader.move.findMany({ where, orderBy: { number: 'asc' } })).map(stepOf);
  }

  /** The last `wanted` of the first `moveCount` moves: a bot's memory, which it asks for at every turn. */
  async latest(matchId: string, moveCount: number, wanted: number): Promise<readonly StepRecord[]> {
    if (wanted === 0) return [];
    const tail = this.tails.get(matchId);
    if (tail?.wanted === wanted && (tail.steps.at(-1)?.number ?? 0) === moveCount) return tail.steps;
    const steps = await this.between(matchId, Math.max(0, moveCount - wanted), moveCount);
    this.tails.set(matchId, { steps, wanted });
    return steps;
  }

  /** Keeps a cached memory in step with a commit. */
  extend({ match, steps }: Revision): void {
    const tail = this.tails.get(match.id);
    if (!tail) return;
    const follows = (tail.steps.at(-1)?.number ?? 0) + steps.length === match.position?.moveCount;
    if (follows && match.status === 'active') tail.steps = [...tail.steps, ...steps].slice(-tail.wanted);
    else this.tails.delete(match.id);
  }
}
