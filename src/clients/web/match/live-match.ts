import { useComputed } from '@preact/signals';
import { useState } from 'preact/hooks';
import type { Match, MoveRecord, Schemas } from '../../sdk/types';
import { api } from '../api/client';
import { session } from '../api/session';
import { turns } from '../api/turns';
import { type FeedStatus, useFeed } from '../ui/feed';

export interface MatchWithMoves {
  match: Match;
  /** Oldest first. */
  moves: MoveRecord[];
}

export type Receive = (match: Match, moves?: MoveRecord[]) => void;

interface LiveMatch {
  current: MatchWithMoves | null;
  status: FeedStatus;
  /** Takes the answer to a request, which may come before or after the stream tells of the same change. */
  receive: Receive;
}

export function useLiveMatch(id: string): LiveMatch {
  const token = session.value?.token;
  // What one player was shown must not be left on the screen for the next.
  const [seen, setSeen] = useState<MatchWithMoves & { token?: string }>();

  const receive: Receive = (match, moves = []) => {
    const { token } = session.value ?? {};
    setSeen((old) => ({
      ...(old && old.token === token ? merged(old, { match, moves }) : { match, moves }),
      token,
    }));
  };

  const status = useFeed<{ id: string; update: Schemas['Update'] }>(
    {
      open: (signal, last) => api.with({ signal }).updates(id, last?.id),
      onValue: ({ update }) => receive(update.match, update.moves),
      wakeOn: useComputed(() => turns.value.find((turn) => turn.id === id)?.version),
    },
    [id, token],
  );

  const current = seen && (seen.token === token || seen.match.you === null) ? seen : null;
  return { current, status, receive };
}

function merged(old: MatchWithMoves, incoming: MatchWithMoves): MatchWithMoves {
  const ahead = incoming.match.version - old.match.version;
  // At one keyboard a version is seen from two seats: the one that moved, and the one to move next.
  const handedOver = incoming.match.legalMoves.length > old.match.legalMoves.length;
  // A restart may take the game away, or bring it back, and leave the match as it was.
  const reloaded = (incoming.match.view === null) !== (old.match.view === null);
  const better = ahead > 0 || (ahead === 0 && (handedOver || reloaded));
  const byNumber = new Map([...old.moves, ...incoming.moves].map((move) => [move.number, move]));
  return {
    match: better ? incoming.match : old.match,
    moves: [...byNumber.values()].sort((one, other) => one.number - other.number),
  };
}
