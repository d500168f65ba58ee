import type { ContinueMove } from '../engine/shapes';

/** The only move in a game of pure chance. */
export const CONTINUE: ContinueMove = { type: 'continue' };

export const CONTINUE_NOTATION = 'Type c, or just press Enter, to play the next round.';

export function parseContinue(notation: string): ContinueMove | null {
  return notation === '' || notation === 'c' ? CONTINUE : null;
}

export function formatContinue(): string {
  return 'c';
}
