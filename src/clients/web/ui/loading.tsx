// Shows what is read from the server. The answers are kept in `api/cache.ts`.
import {
  InfiniteQueryObserver,
  type QueryKey,
  QueryObserver,
  type QueryObserverResult,
} from '@tanstack/query-core';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Api, randomHex } from '../../sdk/api';
import { hasStatus } from '../../sdk/transport';
import type { Page } from '../../sdk/types';
import { cache } from '../api/cache';
import { api, messageOf } from '../api/client';
import { session } from '../api/session';
import { useAction } from './action';
import { Warning } from './page';

export interface Load<Value> {
  /** The last value stays while the next is on its way, and if that fails. */
  value?: Value;
  error?: string;
  /** The server says that there is no such thing, or no longer is. */
  missing?: boolean;
  reload(): void;
}

/**
 * Reads something that may change, and keeps it for other pages and for Back. `key` must hold all that `read` depends
 * on. With `everyMs`, it is also read that often while the tab is in view.
 */
export function useQuery<Value>(
  key: QueryKey,
  read: (server: Api) => Promise<Value>,
  everyMs?: number,
): Load<Value> {
  const queryKey = ownKey(key);
  const observer = useObserver(
    () =>
      new QueryObserver<Value>(cache, {
        queryKey,
        queryFn: ({ signal }) => read(api.with({ signal })),
        refetchInterval: everyMs,
      }),
    [JSON.stringify(queryKey), everyMs],
  );
  return loadOf(observer.getCurrentResult());
}

/**
 * Loads something for one component alone, such as a seat's view, and forgets it with the component. It loads again
 * only when an input changes, and every `everyMs` while the tab is in view.
 */
export function useLoad<Value>(
  load: (unwanted: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  everyMs?: number,
): Load<Value> {
  const observer = useObserver(
    () =>
      new QueryObserver<[Value]>(cache, {
        queryKey: [randomHex()],
        // The library takes no `undefined` for an answer.
        queryFn: async ({ signal }) => [await load(signal)],
        refetchInterval: everyMs,
        staleTime: 'static',
        gcTime: 0,
      }),
    inputs,
  );
  const { value, ...state } = loadOf(observer.getCurrentResult());
  const last = useRef(value);
  last.current = value ?? last.current;
  return { ...state, value: last.current?.[0] };
}

/** An answer may depend on who asks. */
function ownKey(key: QueryKey): QueryKey {
  return [...key, session.value?.id];
}

/** Makes an observer anew whenever an input changes, and draws the component again whenever it has news. */
function useObserver<Observer extends { subscribe(listener: () => void): () => void }>(
  make: () => Observer,
  inputs: unknown[],
): Observer {
  const observer = useMemo(make, inputs);
  const [, redraw] = useState({});
  useLayoutEffect(() => observer.subscribe(() => redraw({})), [observer]);
  return observer;
}

function loadOf<Value>({
  data,
  error,
  isFetchedAfterMount,
  refetch,
}: QueryObserverResult<Value>): Load<Value> {
  // The failure of an earlier visit is not shown while this one is still asking.
  const failure = isFetchedAfterMount ? error : null;
  return {
    value: data,
    error: failure ? messageOf(failure) : undefined,
    missing: hasStatus(failure, 404),
    reload: () => void refetch(),
  };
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

/** A list that grows a page at a time. It is kept as `useQuery` keeps a value, and all its pages are read again. */
export function Paged<Item>(props: {
  /** Holds all that `read` depends on. */
  of: QueryKey;
  read: (server: Api, cursor?: string) => Promise<Page<Item>>;
  everyMs?: number;
  empty: ComponentChildren;
  children: (items: Item[]) => ComponentChildren;
}): VNode {
  const queryKey = ownKey(props.of);
  const observer = useObserver(
    () =>
      new InfiniteQueryObserver(cache, {
        queryKey,
        queryFn: ({ signal, pageParam }) => props.read(api.with({ signal }), pageParam || undefined),
        initialPageParam: '',
        getNextPageParam: ({ nextCursor }: Page<Item>) => nextCursor,
        refetchInterval: props.everyMs,
      }),
    [JSON.stringify(queryKey)],
  );
  const result = observer.getCurrentResult();
  const { run, error } = useAction();
  const showMore = async (): Promise<void> => {
    // Asking for the next page would cancel a refresh that is under way.
    if (result.isFetching) await result.refetch({ cancelRefetch: false });
    await result.fetchNextPage({ throwOnError: true });
  };
  const load = loadOf(result);
  return (
    <Loaded load={result.isFetchNextPageError ? { ...load, error: undefined } : load}>
      {({ pages }) => {
        const items = pages.flatMap((page) => page.items);
        if (items.length === 0) return <p class="empty">{props.empty}</p>;
        return (
          <>
            {props.children(items)}
            <Warning text={error} />
            {result.hasNextPage && (
              <p class="actions centered">
                <button class="button" onClick={() => run(showMore)}>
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
