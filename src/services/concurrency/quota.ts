import type { Refusal } from '../../contract/problems';

interface Limits {
  each: number;
  inAll: number;
  tooManyOfYours(): Refusal;
  tooManyInAll(): Refusal;
}

/** Counts what callers hold at once, against a limit for each and a limit in all. */
export class Quota {
  private readonly held = new Map<string, number>();
  total = 0;

  constructor(private readonly limits: Limits) {}

  /** Returns what gives it back, to be called once. */
  take(holder: string): () => void {
    if ((this.held.get(holder) ?? 0) >= this.limits.each) throw this.limits.tooManyOfYours();
    if (this.total >= this.limits.inAll) throw this.limits.tooManyInAll();
    this.add(holder, 1);
    return () => this.add(holder, -1);
  }

  private add(holder: string, amount: number): void {
    const count = (this.held.get(holder) ?? 0) + amount;
    if (count === 0) this.held.delete(holder);
    else this.held.set(holder, count);
    this.total += amount;
  }
}
