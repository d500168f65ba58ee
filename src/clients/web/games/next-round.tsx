import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Match } from '../../sdk/types';
import type { Controls } from '../match/controls';
import { useFocusOnArrival } from '../ui/focus';

/** The controls of a game of pure chance. */
export function NextRound({ match, controls }: { match: Match; controls?: Controls }): VNode | null {
  return controls && match.legalMoves.length > 0 ? <Buttons controls={controls} /> : null;
}

function Buttons({ controls }: { controls: Controls }): VNode {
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
