/** Runs work that shares a key one at a time, in order of arrival. OpenStreams nothing for an idle key. */
export class Locks {
  private readonly lines = new Map<string, (() => void)[]>();

  /** Takes the keys in one order, so that two holders never wait for each other. */
  withAll<T>(keys: readonly string[], work: () => Promise<T>): Promise<T> {
    return [...new Set(keys)].sort().reduce((inner, key) => () => this.with(key, inner), work)();
  }

  async with<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.lines.get(key);
    if (line) await new Promise<void>((resolve) => line.push(resolve));
    else this.lines.set(key, []);
    try {
      return await work();
    } finally {
      const next = this.lines.get(key)?.shift();
      if (next) next();
      else this.lines.delete(key);
    }
  }
}
