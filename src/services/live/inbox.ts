/** A reader that falls this far behind skips to the newest item, so that it cannot use up memory. */
const MOST_WAITING = 32;

/** Hands items to one reader, in order, until it is closed. */
export class Inbox<T> {
  private waiting: T[] = [];
  private wake: (() => void) | null = null;
  private closed = false;

  put(item: T): void {
    if (this.waiting.length === MOST_WAITING) this.waiting = [];
    this.waiting.push(item);
    this.wake?.();
  }

  close(): void {
    this.closed = true;
    this.wake?.();
  }

  /** The next item, or `undefined` once closed. */
  async take(): Promise<T | undefined> {
    if (!this.closed && this.waiting.length === 0)
      await new Promise<void>((resolve) => (this.wake = resolve));
    this.wake = null;
    return this.closed ? undefined : this.waiting.shift();
  }
}
