import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../api/calls';
import { useAction } from './action';
import { Warning } from './page';

export interface Load<Value> {
  /** The last value stays while the next is on its way. */
  value?: Value;
  error?: string;
  reload(): void;
}

/** Loads again whenever an input changes, and every `everyMs` while the tab is in view. */
export function useLoad<Value>(load: () => Promise<Value>, inputs: unknown[], everyMs?: number): Load<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  const reload = (): void => setAttempt((count) => count + 1);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error: unknown) => wanted && setState({ error: messageOf(error) }),
    );
    const timer = everyMs && setInterval(() => document.hidden || reload(), everyMs);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [...inputs, attempt]);
  return { ...state, reload };
}

export function Loaded<Value>(props: {
  load: Load<Value>;
  children: (value: Value) => ComponentChildren;
}): VNode {
  const { value, error, reload } = props.load;
  if (value !== undefined) return <>{props.children(value)}</>;
  if (error === undefined) return <Loading />;
  return (
    <div class="stack">
      <Warning text={error} />
      <p>
        <button class="button" onClick={reload}>
          Try again
        </button>
      </p>
    </div>
  );
}

export function Loading(): VNode {
  return <p class="loading">Loading…</p>;
}

interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A list that grows a page at a time. Give it a `key` that changes with its query. */
export function Paged<Item>(props: {
  load: (cursor?: string) => Promise<Page<Item>>;
  empty: ComponentChildren;
  children: (items: Item[]) => ComponentChildren;
}): VNode {
  const first = useLoad(() => props.load(), []);
  const [later, setLater] = useState<Page<Item>[]>([]);
  const { run, error } = useAction();
  return (
    <Loaded load={first}>
      {(page) => {
        if (page.items.length === 0) return <p class="empty">{props.empty}</p>;
        const { nextCursor } = later.at(-1) ?? page;
        return (
          <>
            {props.children([page, ...later].flatMap(({ items }) => items))}
            <Warning text={error} />
            {nextCursor && (
              <p class="actions centered">
                <button
                  class="button"
                  onClick={() => run(async () => setLater([...later, await props.load(nextCursor)]))}
                >
                  Show more
                </button>
              </p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
