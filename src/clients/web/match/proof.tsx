import type { VNode } from 'preact';
import type { Match } from '../api/types';
import { hasScreen } from '../games/screens';
import { Panel } from '../ui/page';

export function Proof({ match: { id, game, rulesVersion, status, fairness } }: { match: Match }): VNode {
  const ended = status === 'finished' || status === 'aborted';
  return (
    <Panel title="Fair play">
      <p class="muted">All luck in this match comes from a seed that was fixed before it began.</p>
      <details>
        <summary>Show the proof</summary>
        <dl class="proof">
          <dt>Commitment (SHA-256 of the seed)</dt>
          <dd>{fairness.commitment}</dd>
          <dt>Seed</dt>
          <dd>{fairness.seed ?? 'Shown when the match ends'}</dd>
        </dl>
      </details>
      {ended && (
        <p>
          <a href={`v1/matches/${encodeURIComponent(id)}/transcript`} download={`parlor-${id}.json`}>
            Download the transcript
          </a>{' '}
          and check it with <code>parlor verify parlor-{id}.json</code>.
          {!hasScreen(game, rulesVersion) && (
            <>
              {' '}
              For a game that Parlor does not come with, name its module in <code>GAMES</code>.
            </>
          )}
        </p>
      )}
    </Panel>
  );
}
