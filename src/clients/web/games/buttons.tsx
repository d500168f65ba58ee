// The buttons that the boards share.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Match } from '../../sdk/types';
import type { Controls } from '../match/controls';
import { useFocusOnArrival } from '../ui/focus';

/** The controls of a game of pure chance. */
export function NextRound({ match, controls }: { match: Match; controls?: Controls }): VNode | null {
  return controls && match.legalMoves.length > 0 ? <RoundButtons controls={controls} /> : null;
}

function RoundButtons({ controls }: { controls: Controls }): VNode {
  const next = useFocusOnArrival<HTMLButtonElement>();
  useEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent): void => {
      const taken = target instanceof Element && target.closest('a, button, input, select, summary, dialog');
      if (key === 'Enter' && !taken) next.current?.click();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <div class="actions centered next-round">
      <button
        ref={next}
        class="button primary"
        aria-keyshortcuts="Enter"
        onClick={() => controls.playRounds(1)}
      >
        Next round <kbd aria-hidden>Enter</kbd>
      </button>
      <button class="button" onClick={() => controls.playRounds(Infinity)}>
        Play to the end
      </button>
    </div>
  );
}

/** `advice` is the hinted move in words. */
export function HintButton(props: {
  match: Match;
  controls?: Controls;
  advice?: string | false;
}): VNode | null {
  const { match, controls, advice } = props;
  if (!controls || !match.hints || match.status !== 'active' || match.you === null) return null;
  const myTurn = match.legalMoves.length > 0;
  return (
    <div class="hint">
      <button
        type="button"
        class="button small"
        aria-disabled={!myTurn}
        onClick={() => myTurn && controls.askForHint()}
      >
        Hint
      </button>
      <span role="status">{advice && `The expert suggests: ${advice}`}</span>
    </div>
  );
}
