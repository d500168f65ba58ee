import { LRUCache } from 'lru-cache';
import { pictureOf } from '../../engine/picture';
import { GameFault } from '../../engine/referee';
import type { Draw } from '../../match/views';

/**
 * Draws pictures so that a fault in one costs nobody a move: the answer goes without it, and clients show the text.
 * A match's first fault is reported. One that ran out of time is not tried again, as it holds up the whole server.
 */
export function drawingSafely(report: (error: unknown) => void): Draw {
  const failed = new LRUCache<string, { timedOut: boolean }>({ max: 10_000 });
  return (matchId, game, scene, legalMoves) => {
    if (failed.get(matchId)?.timedOut) return null;
    try {
      return pictureOf(game, scene, legalMoves);
    } catch (error) {
      if (!(error instanceof GameFault)) throw error;
      error.matchId = matchId;
      if (!failed.has(matchId) || error.timedOut) report(error);
      failed.set(matchId, { timedOut: error.timedOut });
      return null;
    }
  };
}
