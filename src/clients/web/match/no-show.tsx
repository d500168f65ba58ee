import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { noShowFor } from '../../sdk/state';
import { listed } from '../../sdk/wording';
import { api, serverNow } from '../api/client';
import { useAction } from '../ui/action';
import { Warning } from '../ui/page';
import type { MatchWithMoves, Receive } from './live-match';
import { labelOf } from './seats';

/** The way out of a match with somebody who never came, once the server allows it. */
export function NoShow({ match, moves, receive }: MatchWithMoves & { receive: Receive }): VNode | null {
  const { run, error } = useAction();
  const { seats = [], abortableAt } = noShowFor(match, moves) ?? {};
  const [reached, setReached] = useState<string>();
  useEffect(() => {
    if (!abortableAt) return;
    const timer = setTimeout(() => setReached(abortableAt), Date.parse(abortableAt) - serverNow());
    return () => clearTimeout(timer);
  }, [abortableAt]);
  if (!abortableAt || reached !== abortableAt) return null;
  return (
    <>
      <div class="notice actions" role="status">
        <p>
          {listed(seats.map((seat) => labelOf(match, seat)))} {seats.length > 1 ? 'have' : 'has'} not moved
          yet. You can wait, or call the match off, and nobody loses.
        </p>
        <button class="button small" onClick={() => run(async () => receive(await api.abort(match.id)))}>
          Call it off
        </button>
      </div>
      <Warning text={error} />
    </>
  );
}
