import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '../api/calls';
import { follow } from '../api/follow';
import { session } from '../api/session';
import type { Match, MoveRecord } from '../api/types';
import { useCell } from '../ui/cell';

export interface Story {
  match: Match;
  /** Oldest first. */
  moves: MoveRecord[];
}

export type Receive = (match: Match, moves?: MoveRecord[]) => void;

export interface LiveMatch {
  story: Story | null;
  connected: boolean;
  refusal: Failure | null;
  /** Takes the answer to a request, which may come before or after the stream tells of the same change. */
  receive: Receive;
}

export function useLiveMatch(id: string): LiveMatch {
  const token = useCell(session)?.token;
  // What one player was shown must not be left on the screen for the next.
  const [seen, setSeen] = useState<Story & { token?: string }>();
  const [connected, setConnected] = useState(true);
  const [refusal, setRefusal] = useState<Failure | null>(null);
  const receive: Receive = (match, moves = []) => {
    const { token } = session.value ?? {};
    setSeen((old) => ({
      ...(old && old.token === token ? merged(old, { match, moves }) : { match, moves }),
      token,
    }));
  };

  useEffect(() => {
    const stop = new AbortController();
    setRefusal(null);
    void follow(
      id,
      {
        onUpdate({ match, moves }) {
          setConnected(true);
          receive(match, moves);
        },
        onInterrupted: () => setConnected(false),
        onRefused: setRefusal,
      },
      stop.signal,
    );
    return () => stop.abort();
  }, [id, token]);

  const story = seen && (seen.token === token || seen.match.you === null) ? seen : null;
  return { story, connected, refusal, receive };
}

function merged(old: Story, news: Story): Story {
  const ahead = news.match.version - old.match.version;
  // At one keyboard a version is seen from two seats: the one that moved, and the one to move next.
  const handedOver = news.match.legalMoves.length > old.match.legalMoves.length;
  // A restart may take the game away, or bring it back, and leave the match as it was.
  const reloaded = (news.match.view === null) !== (old.match.view === null);
  const better = ahead > 0 || (ahead === 0 && (handedOver || reloaded));
  const byNumber = new Map([...old.moves, ...news.moves].map((move) => [move.number, move]));
  return {
    match: better ? news.match : old.match,
    moves: [...byNumber.values()].sort((one, other) => one.number - other.number),
  };
}
