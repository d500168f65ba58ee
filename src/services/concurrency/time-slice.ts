import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 4;

/** Lets a long loop share the thread with other requests. */
export class TimeSlice {
  private since = performance.now();

  /** Await it on each pass. It pauses only once the loop has had its slice. */
  async yieldIfSpent(): Promise<void> {
    if (performance.now() - this.since < SLICE_MS) return;
    await nextTurn();
    this.since = performance.now();
  }
}
