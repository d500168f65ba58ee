// Keeps a page up to date with a match or a tournament, and reconnects after every break.
import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ApiError, noAnswer, retry } from '../../sdk/transport';
import { messageOf, pause } from '../api/client';
import { Loading } from './loading';
import { NoticePage } from './page';

/** A browser allows six connections to a server, so a hidden tab holds none open, and only checks this often. */
const HIDDEN_POLL_MS = 10_000;

interface Feed<Value> {
  /** Yields the present value, and then each new one. After a break, `last` is the one that came before it. */
  open(signal: AbortSignal, last?: Value): AsyncIterable<Value>;
  onValue(value: Value): void;
  /** A hidden tab checks at once when this changes. */
  wakeOn?: ReadonlySignal<unknown>;
}

export interface FeedStatus {
  connected: boolean;
  /** Why the server will not show it at all. */
  refusal?: ApiError;
}

/** Follows a feed while the component is shown, and from the start again whenever an input changes. */
export function useFeed<Value>(feed: Feed<Value>, inputs: unknown[]): FeedStatus {
  const [connected, setConnected] = useState(true);
  const [refusal, setRefusal] = useState<ApiError>();
  useEffect(() => {
    const stop = new AbortController();
    setRefusal(undefined);
    follow(feed, setConnected, stop.signal).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      if (!stop.signal.aborted) setRefusal(error);
    });
    return () => stop.abort();
  }, inputs);
  return { connected, refusal };
}

async function follow<Value>(
  feed: Feed<Value>,
  setConnected: (connected: boolean) => void,
  stop: AbortSignal,
): Promise<void> {
  let last: Value | undefined;
  let woken = new AbortController();
  const unsubscribe = feed.wakeOn?.subscribe(() => woken.abort());

  async function connect(resetBackoff: () => void): Promise<void> {
    if (stop.aborted) return;
    woken = new AbortController();
    const connection = new AbortController();
    const { signal } = connection;
    const close = (): void => connection.abort(noAnswer('closed'));
    stop.addEventListener('abort', close, { signal });
    document.addEventListener('visibilitychange', () => document.hidden && close(), { signal });
    try {
      for await (last of feed.open(signal, last)) {
        if (stop.aborted) return;
        resetBackoff();
        setConnected(true);
        feed.onValue(last);
        if (document.hidden) break;
      }
    } finally {
      close();
    }
    throw signal.reason;
  }

  await retry(connect, {
    shouldRetry: ({ temporary, status }) => !stop.aborted && (temporary || status >= 500),
    pause(ms) {
      if (document.hidden) return pause(HIDDEN_POLL_MS, woken.signal);
      setConnected(false);
      return pause(ms, stop);
    },
  }).finally(unsubscribe);
}

/** The page of a match or a tournament, as `what` says. It is loading until it has `children`. */
export function FeedPage(props: { what: string; status: FeedStatus; children: ComponentChildren }): VNode {
  const {
    what,
    status: { connected, refusal },
  } = props;
  if (refusal?.status === 404)
    return <NoticePage title={`No such ${what}`} text="Check that the link is complete." />;
  if (refusal) return <NoticePage title={`This ${what} can't be shown`} text={messageOf(refusal)} />;
  return (
    <>
      <div role="status">{!connected && <p class="toast">Connection lost. Reconnecting…</p>}</div>
      {props.children ?? <Loading />}
    </>
  );
}
