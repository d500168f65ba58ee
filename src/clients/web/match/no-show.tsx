import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { NO_SHOW_MS } from '../../sdk/matchmaking';
import { absentSeats } from '../../sdk/state';
import { listed } from '../../sdk/wording';
import { api, serverNow } from '../api/client';
import { useAction } from '../ui/action';
import { Warning } from '../ui/page';
import type { MatchWithMoves, Receive } from './live-match';
import { labelOf } from './seats';

/** The way out of a match with somebody who never came, once the server allows it. */
export function NoShow({ match, moves, receive }: MatchWithMoves & { receive: Receive }): VNode | null {
  const { run, error } = useAction();
  const absent = absentSeats(match, moves);
  // A match does not say when it started, so its first turn is timed from when this page saw it.
  const seenAt = useMemo(serverNow, [match.status]);
  const since = Date.parse(moves.at(-1)?.at ?? '') || seenAt;
  const [waitedSince, setWaitedSince] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setWaitedSince(since), since + NO_SHOW_MS - serverNow());
    return () => clearTimeout(timer);
  }, [since]);
  if (absent.length === 0 || waitedSince !== since) return null;
  return (
    <>
      <div class="notice actions" role="status">
        <p>
          {listed(absent.map((seat) => labelOf(match, seat)))} {absent.length > 1 ? 'have' : 'has'} not moved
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
