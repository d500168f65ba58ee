import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside the components, and that they can watch. */
export class Cell<Value> {
  private readonly watchers = new Set<(value: Value) => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    this.value = value;
    for (const watcher of this.watchers) watcher(value);
  }

  watch(watcher: (value: Value) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, setSeen] = useState(cell.value);
  useLayoutEffect(() => cell.watch(setSeen), [cell]);
  return cell.value;
}
