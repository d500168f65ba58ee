import type { Refusal } from '../../contract/problems';

interface Limits {
  each: number;
  tooManyOfYours(): Refusal;
  inAll?: number;
  tooManyInAll?(): Refusal;
}

/** Counts what callers hold at once, against a limit for each and a limit in all. */
export class Quota {
  private readonly held = new Map<string, number>();
  total = 0;

  constructor(private readonly limits: Limits) {}

  /** Returns what gives it back, to be called once. */
  take(holder: string, amount = 1): () => void {
    if ((this.held.get(holder) ?? 0) >= this.limits.each) throw this.limits.tooManyOfYours();
    const { inAll = Infinity, tooManyInAll = this.limits.tooManyOfYours } = this.limits;
    if (this.total >= inAll) throw tooManyInAll();
    this.add(holder, amount);
    return () => this.add(holder, -amount);
  }

  private add(holder: string, amount: number): void {
    const count = (this.held.get(holder) ?? 0) + amount;
    if (count === 0) this.held.delete(holder);
    else this.held.set(holder, count);
    this.total += amount;
  }
}
