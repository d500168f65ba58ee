import type { VNode } from 'preact';
import { pendingChanges } from '../api/client';

/** Says that a change is on its way, from the tap until the answer. */
export function Outbox(): VNode {
  const [change] = pendingChanges.value;
  return (
    <div role="status">
      {change && (
        <p class="toast sending">
          {change.what} is on its way…
          {change.stalled && (
            <small>No answer yet. It is kept, and sent again while this page is open.</small>
          )}
        </p>
      )}
    </div>
  );
}
