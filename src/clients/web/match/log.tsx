import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { Panel } from '../ui/page';
import { Scroller } from '../ui/scroller';
import { eventText, eventTexts } from './event-text';
import type { Story } from './live-match';
import { turnText } from './turn';

const MOST_LINES = 500;
const MOST_SPOKEN = 12;
const STRESSED = ['hero-died', 'duel-ended', 'game-over', 'uno'];

export function Log({ match, moves }: Story): VNode {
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
export function Announcer({ match, moves }: Story): VNode {
  const told = useRef(match.moveCount);
  const news = useMemo(() => {
    const fresh = moves.filter(({ number }) => number > told.current);
    told.current = match.moveCount;
    const texts = eventTexts(match, fresh);
    return [...texts.slice(-MOST_SPOKEN), match.status === 'active' ? turnText(match) : ''].join('. ');
  }, [match.moveCount, match.status]);
  return (
    <p class="unseen" aria-live="polite">
      {news}
    </p>
  );
}
