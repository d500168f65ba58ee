import type { VNode } from 'preact';
import type { Match } from '../../sdk/types';
import type { Controls } from '../match/controls';

/** `advice` is the hinted move in words. Only unrated matches have hints. */
export function HintButton(props: {
  match: Match;
  controls?: Controls;
  advice?: string | false;
}): VNode | null {
  const { match, controls, advice } = props;
  if (!controls || match.rated || match.status !== 'active' || match.you === null) return null;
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
