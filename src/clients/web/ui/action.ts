import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../api/client';

interface Action {
  /** Does nothing while earlier work is under way, so a double click counts once. */
  run(work: () => Promise<unknown>): void;
  busy: boolean;
  /** Why the last run failed. */
  error: string | null;
}

export function useAction(): Action {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const run = (work: () => Promise<unknown>): void => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(null);
    void work()
      .catch((failure: unknown) => setError(messageOf(failure)))
      .finally(() => {
        running.current = false;
        setBusy(false);
      });
  };
  return { run, busy, error };
}
