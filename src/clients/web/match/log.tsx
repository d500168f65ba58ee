import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { MAX_PAGE } from '../../sdk/api';
import type { MoveRecord } from '../../sdk/types';
import { api } from '../api/client';
import { hasScreen } from '../games/screen';
import { useLoad } from '../ui/loading';
import { Panel, Scroller } from '../ui/page';
import type { MatchWithMoves } from './live-match';
import { mySeats } from './seats';
import { eventText, eventTexts } from './text';
import { turnText } from './turn';

const MOST_LINES = 500;

const MOST_SPOKEN = 12;
const STRESSED = ['hero-died', 'duel-ended', 'game-over', 'uno'];

/**
 * The moves that everyone at this screen may read. At one keyboard, nothing here knows which events of a game with
 * no screen hold a seat's secrets, so the latest are fetched as a spectator gets them.
 */
export function usePublicMoves({ match, moves }: MatchWithMoves): MoveRecord[] {
  const { game, rulesVersion, status, moveCount } = match;
  const mayHoldSecrets = status === 'active' && mySeats(match).length > 1 && !hasScreen(game, rulesVersion);
  const { value = [] } = useLoad(
    async () =>
      mayHoldSecrets ? api.with({ token: null }).movesAfter(match, Math.max(0, moveCount - MAX_PAGE)) : [],
    [mayHoldSecrets, moveCount],
  );
  return mayHoldSecrets ? value : moves;
}

export function Log({ match, moves }: MatchWithMoves): VNode {
  const all = moves.flatMap((move) => move.events.map((event, index) => ({ move, event, index })));
  const lines = all.slice(-MOST_LINES);
  return (
    <Panel title="Log">
      {lines.length === 0 ? (
        <p class="muted">Nothing has happened yet.</p>
      ) : (
        <Scroller label="Events so far" length={all.length}>
          {all.length > lines.length && <p class="muted">Earlier events are in the replay.</p>}
          <ol class="log">
            {lines.map(({ move, event, index }, place) => (
              <li key={`${move.number}-${index}`}>
                {move.round !== lines[place - 1]?.move.round && <small>Round {move.round}</small>}
                <span class={STRESSED.includes(event.type) ? 'stressed' : ''}>
                  {eventText(match, move, event)}
                </span>
              </li>
            ))}
          </ol>
        </Scroller>
      )}
    </Panel>
  );
}

/** Tells a screen reader what has happened since it last spoke, and whose turn it is. */
export function Announcer({ match, moves }: MatchWithMoves): VNode {
  const announced = useRef(match.moveCount);
  const latest = moves.at(-1)?.number ?? 0;
  const news = useMemo(() => {
    const fresh = moves.filter(({ number }) => number > announced.current);
    announced.current = Math.min(match.moveCount, Math.max(announced.current, latest));
    const texts = eventTexts(match, fresh);
    return [...texts.slice(-MOST_SPOKEN), match.status === 'active' ? turnText(match) : ''].join('. ');
  }, [latest, match.status]);
  return (
    <p class="unseen" aria-live="polite">
      {news}
    </p>
  );
}
