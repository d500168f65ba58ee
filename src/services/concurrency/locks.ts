/** Runs work that shares a key in order of arrival, one at a time or a few. Holds nothing for an idle key. */
export class Locks {
  private readonly lines = new Map<string, { running: number; waiting: (() => void)[] }>();

  constructor(private readonly atOnce = 1) {}

  /** Takes the keys in one order, so that two holders never wait for each other. */
  withAll<T>(keys: readonly string[], work: () => Promise<T>): Promise<T> {
    const [only] = keys;
    if (keys.length === 1 && only !== undefined) return this.with(only, work);
    return [...new Set(keys)].sort().reduce((inner, key) => () => this.with(key, inner), work)();
  }

  async with<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.lines.get(key) ?? { running: 0, waiting: [] };
    this.lines.set(key, line);
    if (line.running < this.atOnce) line.running++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else if (--line.running === 0) this.lines.delete(key);
    }
  }
}
