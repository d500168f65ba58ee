import { threadTimes, type ThreadTimes } from './proc';

/** Most moves come sooner than this, and then cost us no look at /proc. */
const FIRST_LOOK_MS = 20;
/** However busy the machine is, a turn ends after this many times its limit. */
const MOST_STRETCH = 5;

/**
 * How much of `elapsedMs` was the program's own. The time that it waited for a free core is not, unless its other
 * threads were running meanwhile.
 */
export function ownTime(elapsedMs: number, before: ThreadTimes, after: ThreadTimes): number {
  let [ranMs, waitedMs] = [0, 0];
  for (const [thread, { ran, waited }] of after) {
    ranMs += ran - (before.get(thread)?.ran ?? 0);
    waitedMs += waited - (before.get(thread)?.waited ?? 0);
  }
  return Math.min(elapsedMs, Math.max(ranMs, elapsedMs - waitedMs));
}

/** Calls `onLate` when the program has used `limitMs` of its own time. Returns a function that stops the clock. */
export function startClock(limitMs: number, pids: () => number[], onLate: () => void): () => void {
  let stopped = false;
  let timer = setTimeout(() => {
    const [began, before] = [performance.now(), threadTimes(pids())];
    const look = (): void => {
      const elapsedMs = performance.now() - began;
      const leftMs = limitMs - FIRST_LOOK_MS - ownTime(elapsedMs, before, threadTimes(pids()));
      if (leftMs >= 1 && elapsedMs < MOST_STRETCH * limitMs) timer = setTimeout(look, leftMs);
      // If we were busy ourselves, the answer may be in the pipe already. Node reads it before it runs this.
      else setImmediate(() => stopped || onLate());
    };
    timer = setTimeout(look, limitMs - FIRST_LOOK_MS);
  }, FIRST_LOOK_MS);
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
