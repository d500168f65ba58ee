/** Listeners by key. Holds nothing for a key that nobody listens to. */
export class Topics<T> {
  private readonly listeners = new Map<string, Set<(item: T) => void>>();

  /** Returns what stops listening. */
  listen(key: string, listener: (item: T) => void): () => void {
    const listeners = this.listeners.get(key) ?? new Set();
    this.listeners.set(key, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(key);
    };
  }

  tell(key: string, item: T): void {
    this.listeners.get(key)?.forEach((listener) => listener(item));
  }

  has(key: string): boolean {
    return this.listeners.has(key);
  }

  keys(): string[] {
    return [...this.listeners.keys()];
  }
}
