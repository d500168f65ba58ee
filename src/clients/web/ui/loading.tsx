import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Page } from '../../sdk/types';
import { messageOf } from '../api/client';
import { route } from '../router';
import { useAction } from './action';
import { Warning } from './page';

export interface Load<Value> {
  /** The last value stays while the next is on its way, and if that fails. */
  value?: Value;
  error?: string;
  reload(): void;
}

/** Loads again whenever an input changes, and every `everyMs` while the tab is in view. */
export function useLoad<Value>(
  load: (unwanted: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  everyMs?: number,
): Load<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  const reload = (): void => setAttempt((count) => count + 1);
  useEffect(() => {
    const unwanted = new AbortController();
    let loading = true;
    load(unwanted.signal)
      .finally(() => (loading = false))
      .then(
        (value) => unwanted.signal.aborted || setState({ value }),
        (error: unknown) =>
          unwanted.signal.aborted || setState(({ value }) => ({ value, error: messageOf(error) })),
      );
    const timer = everyMs && setInterval(() => loading || document.hidden || reload(), everyMs);
    return () => {
      unwanted.abort();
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
  if (value === undefined && error === undefined) return <Loading />;
  return (
    <>
      {error !== undefined && (
        <div class="stack">
          <Warning text={error} />
          <p>
            <button class="button small" onClick={reload}>
              Try again
            </button>
          </p>
        </div>
      )}
      {value !== undefined && props.children(value)}
    </>
  );
}

export function Loading(): VNode {
  return <p class="loading">Loading…</p>;
}

const MOST_REMEMBERED = 20;

/** The pages that the latest visits had loaded, for Back to find. */
const remembered = new Map<string, Page<unknown>[]>();

/** A list that grows a page at a time. A page has one at most. Give it a `key` that changes with its query. */
export function Paged<Item>(props: {
  load: (cursor?: string) => Promise<Page<Item>>;
  empty: ComponentChildren;
  children: (items: Item[]) => ComponentChildren;
}): VNode {
  const [visit] = useState(route.value.visit);
  // The cast: a visit has one address, and so all its pages hold the same kind of item.
  const [earlier] = useState(remembered.get(visit) as Page<Item>[] | undefined);
  const first = useLoad(async () => earlier?.[0] ?? props.load(), []);
  const [later, setLater] = useState(earlier?.slice(1) ?? []);
  useEffect(() => {
    if (first.value && later.length > 0) remembered.set(visit, [first.value, ...later]);
    for (const old of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(old);
  }, [later]);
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
